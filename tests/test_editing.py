import subprocess
import sys
import tempfile
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpdesk import Content, Helpdesk
from helpdesk.cases import Filter, Status
from helpdesk.errors import Conflict, HelpdeskError, NotFound

BOTH_DATABASES = True
KETTLE = Content(title="The kettle leaks", answer="Replace the seal.")
METHODS = ["semantic", "paper", "keyword"]
PUBLISHED = Status.PUBLISHED


def found(desk, text, method="semantic"):
    return [case.id for group in desk.ask(text, method).groups for case in group.cases]


def test_revisions_diff_and_restore(desk, visit):
    ada = visit("ada")
    ada.submit("/desk/cases/new", title="Kettle leaks", answer="Replace the seal.", status="published")
    visit("bo").submit(
        "/desk/cases/1", version=1, title="Kettle leaks", answer="Replace the lid.", status="published"
    )
    history = ada.get("/desk/cases/1/history").text
    assert all(part in history for part in ("by ada", "by bo", "<del> seal.</del>", "<ins> lid.</ins>"))
    ada.submit("/desk/cases/1/restore", to=1, version=2)
    assert desk.ask("kettle leaks").groups[0].summary[0].text == "Replace the seal."
    assert desk.cases()[0].version == 3


def test_two_agents_never_overwrite_each_other_and_typing_is_kept(desk, visit):
    case, bo = desk.editing.create(KETTLE), visit("bo")
    desk.editing.save(case.id, 1, replace(KETTLE, answer="First edit."), "", case.status, "ada")
    response = bo.submit("/desk/cases/1", version=1, title=KETTLE.title, answer="Second edit.")
    assert response.status_code == 409
    assert all(
        part in response.text for part in ("edited by ada", "Second edit.</textarea>", "<del>First</del>")
    )
    response = bo.submit("/desk/cases/1", version=2, title=KETTLE.title, answer="Long text.", created="soon")
    assert (response.status_code, "Long text.</textarea>" in response.text) == (400, True)
    assert "Unsaved text." in visit().post("/desk/cases/1", data={"answer": "Unsaved text."}).text
    assert desk.cases()[0].answer == "First edit."


def test_the_editor_warns_of_similar_cases_before_saving(desk, visit):
    desk.editing.create(KETTLE, status=PUBLISHED)
    ada, fields = visit("ada"), {"title": "My kettle leaks", "answer": "Buy a seal."}
    assert "The kettle leaks" in ada.submit("/desk/cases/new", **fields).text
    assert len(desk.cases()) == 1
    assert ada.submit("/desk/cases/new", **fields, warned=1).status_code == 303


def test_internal_notes_stay_internal(desk, visit):
    desk.editing.create(KETTLE, "supplier quokka", PUBLISHED)
    for address in ("/cases/1", "/?q=kettle", "/compare?q=kettle", "/?q=quokkka"):
        assert "quokka" not in visit().read(address).text
    assert all(found(desk, "quokka", method) == [] for method in METHODS)
    assert "quokka" in visit("ada").get("/desk/cases/1").text


def test_the_list_searches_drafts_filters_and_changes_in_bulk(desk, fill, visit):
    fill(
        *[(f"Printer fault {n}", "Restart it.") for n in range(60)],
        ("Kettle leaks", "Seal 100%."),
        publish=False,
    )
    ada, ids = visit("ada"), desk.editing.ids
    assert ids(Filter("leaking kett")) == ids(Filter("c60")) == [61]
    assert ada.get("/desk/cases?q=printer&page=2").text.count('name="id"') == 10
    ada.submit(ada.submit("/desk/cases?q=printer", action="publish", all=1).location)
    ada.submit("/desk/cases", action="tag", value="50%_é", id=[1, 61])
    ada.submit("/desk/cases", action="categorise", value="Kitchen", id=[61])
    assert ids(Filter(status=Status.DRAFT)) == ids(Filter(category="Kitchen")) == [61]
    assert (ids(Filter(tag="50%_é")), ids(Filter(tag="50"))) == ([61, 1], [])


@pytest.mark.parametrize("method", METHODS)
def test_a_deletion_by_another_process_shows_at_once_and_can_be_undone(desk, fill, method):
    fill(("Kettle leaks", "Seal it."), ("Kettle rattles", "Descale it."))
    assert len(desk.rank("kettle", method)) == 2
    code = "import sys, helpdesk; helpdesk.Helpdesk(sys.argv[1]).editing.apply('delete', [1])"
    subprocess.run([sys.executable, "-c", code, desk.home], check=True)
    assert [hit.case.id for hit in desk.rank("kettle", method)] == [2]
    desk.editing.apply("undelete", [1])
    assert len(desk.rank("kettle", method)) == 2


def test_erasure_reaches_revisions_and_indexes(desk, fill):
    fill(("Quokka leaks", "Seal the quokka."), ("Kettle leaks", "Seal it."))
    desk.editing.save(1, 1, Content(title="Wombat leaks", answer="Seal the wombat."), "numbat", PUBLISHED)
    desk.confirm("my bilby drips", 1)
    desk.duplicates.merge(1, 2)
    assert found(desk, "wombat", "keyword") == [2]
    desk.editing.erase(1)
    on_disk = b"".join(path.read_bytes() for path in desk.home.rglob("*") if path.is_file()).lower()
    assert not any(word in on_disk for word in (b"quokka", b"wombat", b"numbat", b"bilby"))
    assert all(found(desk, "wombat", method) == [] for method in METHODS)
    with pytest.raises(NotFound):
        desk.editing.details(1)


def test_a_merge_keeps_the_wording_redirects_and_can_be_undone(desk, fill, visit):
    fill(
        ("My kettle leaks", "Replace the seal."),
        ("My kettle leaks aquavit", "Replace the seal."),
        ("Fan", "Oil it."),
    )
    assert [(a.id, b.id) for a, b in desk.duplicates.likely()] == [(1, 2)]
    desk.confirm("puddle on the worktop", 2)
    desk.duplicates.merge(2, 1)
    assert all(found(desk, "aquavit", method) == [1] for method in METHODS)
    assert found(desk, "puddle on the worktop") == found(desk, "c1") == [1]
    assert visit().get("/cases/2").location.startswith("/cases/1-")
    with pytest.raises(Conflict):
        desk.duplicates.merge(1, 2)
    desk.duplicates.unmerge(2)
    assert found(desk, "aquavit", "keyword") == [2]
    assert found(desk, "puddle on the worktop")[0] == 2
    desk.duplicates.keep_apart(2, 1)
    assert desk.duplicates.likely() == []


def test_a_merged_drafts_words_stay_private(desk):
    kept, draft = (
        desk.editing.create(KETTLE, status=PUBLISHED),
        desk.editing.create(replace(KETTLE, title="Quokka")),
    )
    desk.duplicates.merge(draft.id, kept.id)
    assert "quokka" not in repr(desk.ask("kettle quokkka")).lower()


TITLES = ["Kettle leaks", "Kettle is loud", "Fan is loud", "Screen flickers", "No sound"]
steps = st.tuples(
    st.sampled_from(
        ["create", "edit", "publish", "archive", "delete", "undelete", "merge", "unmerge", "confirm", "erase"]
    ),
    st.integers(1, 4),
    st.integers(1, 4),
)


@settings(max_examples=15)
@given(st.lists(steps, min_size=4, max_size=12))
def test_any_series_of_edits_leaves_the_answers_of_a_rebuild(series):
    with tempfile.TemporaryDirectory() as home, Helpdesk(home) as desk:
        for step, one, other in [("create", 0, n) for n in range(3)] + series:
            content = Content(title=TITLES[other], answer=f"Replace part {one}.")
            acts = {
                "create": (desk.editing.create, content, "", PUBLISHED),
                "edit": (
                    desk.editing.save,
                    one,
                    sum(c.version for c in desk.editing.get([one])),
                    content,
                    "",
                    PUBLISHED,
                ),
                "merge": (desk.duplicates.merge, one, other),
                "unmerge": (desk.duplicates.unmerge, one),
                "confirm": (desk.confirm, "noisy " + TITLES[other], one),
                "erase": (desk.editing.erase, one),
            }
            act, *arguments = acts.get(step, (desk.editing.apply, step, [one]))
            with suppress(HelpdeskError):
                act(*arguments)
            desk.rank("loud kettle", "keyword")
            desk.ask("loud kettle")
        with Helpdesk(home) as rebuilt:
            for question in ("loud kettle", "noisy fan", "part 2"):
                assert desk.rank(question) == rebuilt.rank(question)
                assert desk.ask(question, "paper") == rebuilt.ask(question, "paper")
        live = {case.id for case in desk.cases("published")}
        assert {hit.case.id for hit in desk.rank("replace", "keyword", 50)} == live


def test_both_cases_of_a_merge_open_in_the_editor(desk, fill, visit):
    fill(("Kettle leaks", "Replace the seal."), ("Kettle drips", "Fit a new seal."))
    desk.duplicates.merge(2, 1)
    agent = visit("ada")
    assert "Kettle drips" in agent.get("/desk/cases/1").text
    assert "Undo the merge" in agent.get("/desk/cases/2").text
