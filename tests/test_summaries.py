import pytest

from helpdesk import group, similarity, summarize
from helpdesk.errors import InvalidInput
from helpdesk.text.passages import passage_spans

STEPS = (
    "Warning: this erases your saved networks.\n\n1. Hold the reset pin for ten seconds.\n2. Run `hubctl init --force`.\n"
    "3. Open C:\\Hub\\config.ini and set the channel."
)
REPLY = (
    f"Hi Sam,\n\nThanks for writing. I understand your hub keeps going offline.\n\n{STEPS}\n\n"
    "That should do it. Could you post a screenshot of the status page?\n\nBest regards,\nThe team"
)
METHODS = ["semantic", "paper", "rutgers"]


def test_a_summary_is_the_fix_with_its_warning_and_nothing_else(desk, fill):
    fill(("Hub keeps going offline", REPLY))
    assert [passage.text for passage in desk.ask("my hub goes offline").groups[0].summary] == [STEPS]


@pytest.mark.parametrize(
    "passage",
    [
        "If the light is amber, the battery is flat. Charge it for an hour.",
        "Open Settings. Tap Storage. Then clear the cache.",
        "Run this:\n```\nhubctl init\n\nhubctl start\n```",
        "Try this: - exit the app - delete the cache. Keep the rest - start it again",
        "## Only on the X100\n\n1. Hold Reset.\n2. Log in.",
        "**Model X200**\n\nReplace the cable.",
        "Click Delete account.\n\nYour invoices go with it, and we cannot bring them back.",
        "Delete the profile. This erases all of your mail.",
        "1. Unplug it.\nThe light fades slowly.\n2. Plug it in.",
    ],
)
def test_what_belongs_together_is_one_passage(passage):
    text = f"Hello!\n\n{passage}\n\nThanks."
    assert [text[piece.start : piece.end] for piece in passage_spans(text) if not piece.filler] == [passage]


@pytest.mark.parametrize("answer", ["Monday to Friday, 9am to 5pm.", "Port 993 with SSL."])
def test_a_bare_fact_is_quoted(desk, fill, answer):
    fill(("What do I need to know?", answer))
    assert desk.ask("what do I need to know").groups[0].summary[0].text == answer


def test_opposite_problems_share_no_group(desk, fill):
    fill(
        ("Turn on dark mode", "Open Display and select Dark."),
        ("Turn off dark mode", "Open Display and select Light."),
    )
    assert [len(found.cases) for found in desk.ask("dark mode").groups] == [1, 1]


def test_a_case_without_a_fix_gets_no_card(desk, fill):
    fill(
        ("Speaker crackles", "Please post a screenshot. Which model do you have?"),
        ("Crackling noise from the left speaker", "Update the audio driver and restart the laptop."),
    )
    (first,) = desk.ask("Speaker crackles").groups
    assert [passage.text for passage in first.summary] == ["Update the audio driver and restart the laptop."]


def test_groups_follow_the_fix_and_agreement_counts_cases(desk, fill):
    cable = [
        "Replace the USB cable with a new one.",
        "Swap the USB cable for another.",
        "Try a different USB cable.",
    ]
    lint = [
        "Clean the lint out of the port with a toothpick.",
        "Use a toothpick to remove lint from the port.",
    ]
    titles = ["Phone won't charge", "Phone is not charging", "My phone does not charge"]
    fill(*zip(titles, cable, strict=True), *zip(titles, lint, strict=False))
    groups = desk.ask("phone not charging").groups
    assert {frozenset(case.answer for case in g.cases) for g in groups} == {frozenset(cable), frozenset(lint)}
    assert sorted([passage.support for passage in g.summary] for g in groups) == [[2], [3]]


@pytest.fixture(scope="module")
def documents(sample):
    return [case.answer for case in sample.cases()[:70]]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("words", [50, 100, 200, 400])
def test_summaries_are_verbatim_and_fill_their_limit(documents, method, words):
    passages = summarize(documents, words=words, method=method)
    assert words / 2 < sum(len(passage.text.split()) for passage in passages) <= words
    assert all(documents[p.document][p.start : p.end] == p.text for p in passages)


@pytest.mark.parametrize("method", METHODS)
def test_few_sentences_and_repeats(method):
    twice = ["Restart the router to fix the connection."] * 2
    assert [passage.text for passage in summarize(twice, sentences=3, method=method)] == twice[:1]
    assert summarize([], method=method) == summarize([" "], method=method) == []


def test_the_question_steers_the_summary(documents):
    for question, word in (("the printer does not print", "print"), ("my battery drains", "battery")):
        assert word in " ".join(passage.text for passage in summarize(documents, question, sentences=2))


def test_rutgers_takes_one_sentence_from_each_topic_in_turn():
    cats = "The cat purrs on the warm sofa. A cat purrs on any warm sofa. That cat purrs on a warm sofa too."
    ships = "Cargo ships leave the harbour at dawn. Most cargo ships leave the harbour early. Too short."
    assert [passage.document for passage in summarize([ships, cats], sentences=4, method="rutgers")] == [
        1,
        0,
        1,
        0,
    ]


@pytest.mark.parametrize("method", ["semantic", "paper"])
def test_group_and_similarity(method):
    cards = ["I lost my card", "My card is lost", "Lost card, please block it", "Report a lost card"]
    rates = [
        "What is the exchange rate?",
        "The exchange rate is wrong",
        "Exchange rate for euros",
        "Bad exchange rate",
    ]
    assert group(cards + rates, method) == [0] * 4 + [1] * 4
    assert (group([], method), group(["one"], method), group(["", ""], method)[0]) == ([], [0], 0)
    matrix = similarity([*cards, "", "?"], method)
    assert (matrix == matrix.T).all()
    assert 0 <= matrix.min() < matrix.max() == 1


def test_limits_are_checked():
    with pytest.raises(InvalidInput, match="at least 1"):
        summarize(["a"], words=0)
    with pytest.raises(InvalidInput, match="5,000"):
        similarity(["a"] * 5_001)
