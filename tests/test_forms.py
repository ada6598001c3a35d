"""The desk's forms lose nothing: with a second agent, when sent twice, and on many cases at once."""

import html
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpdesk import Content
from helpdesk.casebook.combining import combine
from helpdesk.cases import Filter, Status

BOTH_DATABASES = True
STEPS = Content(title="Kettle leaks", answer="Unplug it.\nOpen the lid.\nReplace the seal.", tags=("kettle",))


def typed(case, **changes):
    return case.texts() | {"version": case.version, "status": case.status, "warned": 1} | changes


def undo_address(client):
    return re.search(r'action="(/desk/cases/undo/[^"]+)"', client.get("/desk/cases").text)[1]


def test_two_agents_edits_are_merged_by_field_and_by_line(desk, visit):
    case = desk.editing.create(STEPS, status=Status.PUBLISHED)
    visit("ada").submit(
        "/desk/cases/1",
        **typed(case, answer=case.answer.replace("Unplug", "Empty"), status="archived", tags="kettle, a"),
    )
    mine = case.answer.replace("the seal", "the gasket").replace("\n", "\r\n")
    assert (
        visit("bo")
        .submit("/desk/cases/1", **typed(case, answer=mine, category="Kitchen", tags="b"))
        .status_code
        == 303
    )
    (saved,) = desk.cases("archived")
    assert (saved.answer, saved.category, saved.tags) == (
        "Empty it.\nOpen the lid.\nReplace the gasket.",
        "Kitchen",
        ("a", "b"),
    )


@pytest.mark.parametrize(("button", "wording"), [("", "ring"), ("theirs", "gasket")])
def test_only_an_overlap_is_asked_about(desk, visit, button, wording):
    case, bo = desk.editing.create(STEPS, status=Status.PUBLISHED), visit("bo")
    visit("ada").submit(
        "/desk/cases/1",
        **typed(case, answer=case.answer.replace("seal", "gasket"), title="Drips", status="archived"),
    )
    page = bo.submit(
        "/desk/cases/1", **typed(case, answer=case.answer.replace("seal", "ring").replace("Unplug", "Empty"))
    )
    assert (page.status_code, re.findall("<dt>(.*?)</dt>", page.text)) == (409, ["Answer"])
    fields = dict(re.findall(r'<input[^>]* name="([^"]+)" value="([^"]*)"', page.text))
    fields |= dict(re.findall(r'(?s)<textarea name="(\w+)"[^>]*>\n(.*?)</textarea>', page.text))
    fields = {name: html.unescape(value) for name, value in fields.items()}
    bo.submit(
        "/desk/cases/1", **fields, status=re.search(r'value="(\w+)" selected', page.text)[1], action=button
    )
    (saved,) = desk.cases("archived")
    assert (saved.title, saved.answer) == ("Drips", f"Empty it.\nOpen the lid.\nReplace the {wording}.")


lines = st.lists(st.sampled_from(["a", "b", "c", ""]), max_size=6).map("\n".join)


@given(lines, lines, lines)
def test_combining_keeps_a_lone_or_shared_edit_and_does_not_depend_on_who_saves_second(base, one, other):
    def combined(mine, theirs):
        return combine({"answer": base}, {"answer": mine}, {"answer": theirs})

    assert combined(one, base) == combined(one, one) == ({"answer": one}, {"answer": one})
    assert combined(one, other) == combined(other, one)[::-1]


def test_a_button_beside_the_editor_keeps_what_was_typed(desk, fill, visit):
    (case,) = fill({"title": "Kettle leaks", "answer": "We rang 020 7946 0111. Replace the seal."}).values()
    form = typed(case, answer=f"{case.answer} Then dry it.", editing=1)
    page = visit("ada").submit("/desk/cases/1/unmask?mask=0&version=1", True, **form)
    assert "We rang 020 7946 0111. Replace the seal. Then dry it.</textarea>" in page.text
    refused = visit("ada").submit("/desk/cases/1/unmask?mask=0&version=1", True, **form)
    assert all(part in refused.text for part in ("restored already", "Then dry it.</textarea>"))


def test_a_form_that_is_sent_twice_acts_once_and_answers_alike(desk, visit):
    ada = visit("ada")
    fields = ada.hidden_fields("/desk/cases/new") | {"title": "Kettle leaks", "answer": "Replace the seal."}
    cookie = ada.get_cookie(ada.application.config["SESSION_COOKIE_NAME"])

    def send(_):
        client = visit()
        client.set_cookie(cookie.key, cookie.value)
        return client.post("/desk/cases/new", data=fields, follow_redirects=True)

    with ThreadPoolExecutor(2) as threads:
        pages = list(threads.map(send, range(2)))
    assert [(page.request.path, "Saved." in page.text) for page in pages] == [("/desk/cases/1", True)] * 2
    assert len(desk.cases()) == 1
    ada.post("/desk/cases/new", data=fields | {"title": "Fan is loud"})
    assert len(desk.cases()) == 2


def test_all_that_were_found_are_those_that_were_shown_and_the_action_can_be_undone(desk, fill, visit):
    fill(("Kettle leaks", "Seal it."), ("Kettle rattles", "Descale it."), publish=False)
    ada, address = visit("ada"), "/desk/cases?q=kettle"
    shown = ada.hidden_fields(address)
    fill(("Kettle is secret", "Hush."), publish=False)
    ada.post(address, data=shown | {"action": "publish", "all": 1})
    assert [case.id for case in desk.cases("published")] == [1, 2]
    undo = undo_address(ada)
    desk.editing.apply("tag", [2], "a, b")
    ada.submit(undo)
    assert [(case.id, case.tags) for case in desk.cases("published")] == [(2, ("a", "b"))]


def test_a_large_action_asks_first_and_an_empty_category_is_refused(desk, fill, visit):
    fill(*({"title": f"Fault {n}", "answer": "Restart it.", "category": "Kitchen"} for n in range(25)))
    ada = visit("ada")
    assert "Name the category" in ada.submit("/desk/cases", True, action="categorise", id=[1]).text
    question = ada.post(
        "/desk/cases", data=ada.hidden_fields("/desk/cases") | {"action": "delete", "all": 1}
    ).location
    assert ("Delete 25 cases?" in ada.get(question).text, len(desk.cases())) == (True, 25)
    ada.submit(question)
    assert desk.cases() == []
    ada.submit(undo_address(ada))
    assert [(case.status, case.category) for case in desk.cases()] == [("published", "Kitchen")] * 25


def test_the_list_finds_small_words_as_written_and_word_beginnings(desk, fill):
    fill(("Ask IT", "Ring them."), ("How to print", "Press it."), ("Wrong configuration", "Reset."))
    found = {
        words: desk.editing.ids(Filter(words))
        for words in ("IT", "how to", "configura", "configura wrong", "?(")
    }
    assert found == {"IT": [1], "how to": [2], "configura": [3], "configura wrong": [3], "?(": []}


def test_an_answer_may_start_with_indented_code(desk, visit):
    visit("ada").submit(
        "/desk/cases/new", title="T", answer="\r\n    rm a\r\n    rm b\r\n", status="published"
    )
    assert "<pre><code>rm a\nrm b" in visit().read("/cases/1").text


def test_a_case_without_a_number_never_shares_one_with_an_imported_case(desk, fill):
    desk.editing.create(STEPS, status=Status.PUBLISHED)
    fill({"id": "1", "title": "Fan", "answer": "Oil it."}, {"id": "4", "title": "Oven", "answer": "Heat it."})
    desk.editing.create(STEPS)
    assert [case.source_id for case in desk.cases()] == ["H1", "1", "4", "H4"]
    assert desk.ask("case H1").groups[0].cases[0].id == 1


def test_every_number_in_a_chain_of_merges_finds_the_last_case(desk, fill, visit):
    fill(*[("Kettle leaks", f"Replace seal {name}.") for name in "abc"])
    assert f"{len(desk.duplicates.likely())} pairs" in visit("ada").get("/desk/duplicates").text
    assert visit("ada").get("/desk/cases/1/merge?into=c1").location == "/desk/duplicates?id=2&id=1"
    desk.duplicates.merge(1, 2)
    desk.duplicates.merge(2, 3)
    assert [desk.ask(f"case {number}").groups[0].cases[0].id for number in ("c0", "c1")] == [3, 3]
