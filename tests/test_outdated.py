"""Cases that expire, are replaced, disagree, or are due for a look."""

from datetime import date, timedelta

import pytest

from helpdesk import visibility
from helpdesk.errors import InvalidInput, NotFound

BOTH_DATABASES = True

FILLING = [
    ("Kettle leaks", "Replace the seal."),
    ("Fan hums", "Tighten the cover."),
    ("Lamp flickers", "Change the bulb."),
]


def row(number, title, answer, **fields):
    return {"id": number, "title": title, "answer": answer, **fields}


def found(desk, question, **options):
    return [hit.case.source_id for hit in desk.rank(question, **options)]


def test_a_case_expires_while_the_process_runs(desk, fill, monkeypatch):
    today = visibility.today()
    case = fill(
        *FILLING, row("sale", "Voucher rejected", "Use the code zanzibarite.", valid_until=str(today))
    )["sale"]
    assert all("sale" in found(desk, "voucher", method=method) for method in ("semantic", "keyword"))
    assert desk.ask("zanzibarte").corrections
    for module in ("visibility", "store.cases"):
        monkeypatch.setattr(f"helpdesk.{module}.today", lambda: today + timedelta(days=1))
    for method in ("semantic", "paper", "keyword"):
        assert "sale" not in found(desk, "voucher", method=method, audience="agents")
    assert (desk.count_shown(), desk.ask("zanzibarte").corrections) == (3, {})
    with pytest.raises(NotFound):
        desk.shown_case(case.id)


def test_an_expiry_that_cannot_be_read_holds_its_row_back(desk, write):
    table = "Title,Answer,Valid until\nA,Do this.,31.12.2099\nB,Do that.,soon\nC,Do it.,\n"
    desk.import_file(write(table, "t.csv"), publish=True)
    assert [(case.status, case.valid_until) for case in desk.cases()] == [
        ("published", date(2099, 12, 31)),
        ("draft", None),
        ("published", None),
    ]


def test_a_chain_of_replacements_and_merges_leads_to_its_end(desk, fill):
    fill(*FILLING)
    desk.replacing.replace(1, 2)
    with pytest.raises(InvalidInput, match="replaced itself"):
        desk.replacing.replace(2, 1)
    desk.duplicates.merge(2, 3)
    assert (found(desk, "Kettle leaks"), desk.shown_case(1).id) == (["c2"], 3)
    desk.duplicates.unmerge(2)
    assert found(desk, "Kettle leaks")[0] == "c1"
    desk.replacing.give_back([1])
    assert found(desk, "Kettle leaks")[0] == "c0"


def test_old_advice_stays_hidden_when_its_replacement_goes(desk, fill, other_base, tmp_path):
    fill(*FILLING)
    desk.replacing.replace(1, 2)
    desk.editing.erase(2)
    desk.export(tmp_path / "all.jsonl")
    other_base.import_file(tmp_path / "all.jsonl")
    assert found(desk, "Kettle leaks") == found(other_base, "Kettle leaks") == ["c2"]


def test_only_a_case_that_the_same_people_find_can_replace_another(desk, fill):
    fill(*FILLING)
    desk.bulk.apply("for-agents", [2])
    with pytest.raises(InvalidInput, match="customers would find neither"):
        desk.replacing.replace(1, 2)


def test_opposite_and_overtaken_fixes_are_flagged(desk, fill):
    cases = fill(
        *FILLING,
        row(
            "on",
            "Video stutters in the player",
            "Turn on hardware acceleration in Settings.",
            created="2024-01-05",
        ),
        row(
            "off",
            "Video stutters in the player",
            "Turn off hardware acceleration in Settings.",
            created="2024-02-05",
        ),
        row(
            "old",
            "Cannot sign in to my mail account",
            "Allow less secure apps on the website.",
            created="2023-03-01",
        ),
        row(
            "new",
            "Cannot sign in to my mail account",
            "Set the authentication method to OAuth2.",
            created="2024-06-01",
        ),
        row(
            "new2",
            "Unable to sign in to my mail account",
            "Change the authentication method to OAuth2.",
            created="2024-07-01",
        ),
    )
    numbers = {case.id: number for number, case in cases.items()}
    flags = desk.outdated.disagreements()
    assert [(flag.kind, numbers[flag.older], numbers[flag.newer][:3]) for flag in flags] == [
        ("opposite", "on", "off"),
        ("overtaken", "old", "new"),
    ]
    desk.duplicates.keep_apart(flags[0].older, flags[0].newer)
    desk.replacing.replace(flags[1].older, flags[1].newer)
    assert desk.outdated.disagreements() == []


def test_the_most_shown_are_due_first_and_the_unseen_are_folded_away(desk, fill, visit):
    soon = str(visibility.today() + timedelta(days=5))
    fill(*(row(title, title, answer, created="2015-01-01") for title, answer in FILLING))
    fill(row("sale", "Voucher rejected", "Use the new code.", valid_until=soon))
    for question in ("my fan hums", "the fan is humming", "kettle leaks"):
        desk.feedback.log(desk.ask(question))
    desk.feedback.flush()
    agent = visit("ada")
    desk.bulk.apply("assign", [1], "ada")
    assert [(due.case_id, due.shown) for due in desk.outdated.due()] == [(2, 2), (1, 1), (4, 0), (3, 0)]
    assert [due.case_id for due in desk.outdated.due("ada")] == [1]
    assert ["Lamp" in agent.get(f"/desk/review{query}").text for query in ("", "?all=1")] == [False, True]
    desk.outdated.mark_reviewed(4)
    assert 4 not in [due.case_id for due in desk.outdated.due()]
