"""Questions and pages in other languages."""

import re

import pytest
from babel.messages.pofile import read_po
from babel.support import Translations

from helpdesk.resources import TRANSLATIONS
from helpdesk.search import query
from helpdesk.text import models as models_module
from helpdesk.web import create_app
from helpdesk.web.languages import LANGUAGES

DUTCH = "Mijn printer drukt helemaal niets meer af sinds gisteren"


@pytest.mark.languages
@pytest.mark.parametrize(
    ("question", "language", "category"),
    [
        (DUTCH, "nl", "Printers"),
        ("Mon imprimante refuse de imprimer mes documents", "fr", "Printers"),
        ("La batteria del mio telefono si scarica troppo in fretta", "it", "Phones"),
        ("Mi portátil no se enciende cuando pulso el botón", "es", "Laptops"),
    ],
)
def test_a_foreign_question_finds_english_cases(sample, question, language, category):
    answer = sample.ask(question)
    assert (answer.language, answer.translated) == (language, True)
    assert sample.rank(question)[0].case.category == category


@pytest.mark.languages
def test_an_off_topic_question_is_still_refused(sample):
    assert not sample.ask("Hoe lang moeten aardappelen koken voor een stamppot?").groups


@pytest.mark.parametrize(
    "question",
    ["my pritner wont prnit anythign", "error 0x80070005", "wifi", "iPhone AirPrint", "for ethical haking"],
)
def test_typos_and_names_are_english(sample, question):
    assert sample.ask(question).language == ""


@pytest.mark.languages
def test_a_question_of_short_words_alone_is_carried_by_its_meaning(sample):
    assert sample.ask("我的 电脑 坏了").translated


def test_without_the_extra_a_visitor_is_told(fill, visit, monkeypatch):
    for module in (models_module, query):
        monkeypatch.setattr(module, "has_languages", lambda: False)
    fill(("Printer prints nothing", "Clear the queue."))
    assert "searches in English" in visit().get("/", query_string={"q": DUTCH}).text
    assert "searches in English" not in visit().get("/?q=printer prints nothing").text


def test_the_browser_chooses_the_language_of_customers_pages(sample):
    client, asked = create_app(sample).test_client(), {"Accept-Language": "ja, de-CH;q=0.8, en;q=0.5"}
    page = client.get("/", headers=asked)
    assert 'lang="de"' in page.text and "Wie können wir helfen?" in page.text
    assert "Accept-Language" in page.vary
    assert 'lang="en"' in client.get("/desk/sign-in", headers=asked).text


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_message_is_translated_with_its_blanks_and_compiled(language):
    compiled, blanks = Translations.load(TRANSLATIONS, language), re.compile(r"%\(\w+\)\w")
    with (TRANSLATIONS / language / "LC_MESSAGES" / "messages.po").open("rb") as file:
        messages = [message for message in read_po(file) if message.id]
    assert len(messages) > 50
    for message in messages:
        if message.pluralizable:
            english, own, served = message.id[1], message.string[1], compiled.ngettext(*message.id, 5)
        else:
            english, own, served = message.id, message.string, compiled.gettext(message.id)
        assert own == served and sorted(blanks.findall(own)) == sorted(blanks.findall(english)), english
