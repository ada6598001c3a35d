import re
from dataclasses import replace
from datetime import timedelta

import numpy as np
import pytest

from helpdesk import Content, Helpdesk
from helpdesk.algorithms.arrays import quantize, unit
from helpdesk.algorithms.neighbours import close_pairs
from helpdesk.cases import Status
from helpdesk.evaluation.confirmed import on_confirmations
from helpdesk.store.database import now

BOTH_DATABASES = True
SLANG = "the thingamajig has gone bananas"


@pytest.fixture
def base(desk, fill):
    fill(
        ("Kettle leaks", "Replace the seal."),
        ("Banana peeler is stuck", "Oil the peeler."),
        {
            "id": "old",
            "title": "Thunderbird will not start",
            "answer": "Reinstall it.",
            "created": "2011-01-01",
        },
    )
    return desk


def ask(client, question):
    return {
        "q": question,
        "token": re.search('name="token" value="([^"]+)"', client.post("/", data={"q": question}).text)[1],
    }


def test_a_confirmation_teaches_a_wording_until_it_is_undone(base):
    before = base.rank(SLANG)
    confirmation = base.confirm(SLANG, 1)
    assert base.confirm(SLANG, 1) == confirmation
    assert base.ask("my thingamajig went bananas").groups[0].cases[0].id == 1 != before[0].case.id
    assert [hit.case for hit in base.confirmations.rank_as_unconfirmed(SLANG)] == [hit.case for hit in before]
    assert on_confirmations(base)[0].precision[0] == 0
    base.confirmations.undo(confirmation)
    assert base.rank(SLANG) == before


def test_a_vote_counts_only_once_accepted_and_no_customer_sees_it(base, visit):
    before, customer = base.rank(SLANG), visit()
    customer.post("/feedback", data={**ask(customer, SLANG), "solved": 1})
    assert base.rank(SLANG) == before
    (vote,) = base.feedback.waiting_votes()
    visit("ada").submit(f"/desk/inbox/{vote.id}/accept")
    assert base.rank(SLANG)[0].case.id == 1
    for address in ("/", "/cases/1", "/?q=kettle", "/?q=thingamajog", "/compare?q=kettle"):
        assert "thingamajig" not in visit().read(address).text


def test_a_question_can_be_passed_to_the_team_or_its_ticket_system(base, visit):
    from helpdesk.web import create_app

    customer = visit()
    customer.post("/feedback", data={**ask(customer, "how to feed a llama"), "contact": "me@example.com"})
    assert "me@example.com" in visit("ada").get("/desk/inbox").text
    with Helpdesk(base.home, replace(base.settings, ticket_url="https://example.com/new")) as linked:
        assert 'href="https://example.com/new"' in create_app(linked).test_client().get("/?q=llama").text


def test_gaps_are_grouped_largest_first_and_close_when_answered(base, visit):
    invoices = [
        "where is my invoice",
        "I need a copy of my invoice",
        "download an invoice",
        "where is my invoice",
    ]
    for question in ["cancel my subscription", *invoices, "how do I cancel the subscription", "kettle leaks"]:
        ask(visit(), question)
    gaps = base.insights.gaps()
    assert sorted(q.text for q in gaps[0].questions) == sorted(invoices)
    assert [len(gap.questions) for gap in gaps] == [4, 2]
    assert base.insights.days()[-1][1:] == (7, 1, 0, 6, 0, 0)
    case = base.editing.create(
        Content(title="Getting a copy of an invoice", answer="Download the invoice under Billing.")
    )
    assert len(base.insights.gaps()) == 2
    base.editing.apply("publish", [case.id])
    assert [len(gap.questions) for gap in base.insights.gaps()] == [2]


def test_old_and_often_unhelpful_cases_come_up_for_review(base, visit):
    for _ in range(3):
        visit().post("/feedback", data=ask(visit(), "kettle leaks"))
    assert [(due.case_id, due.unhelpful) for due in base.outdated.due()] == [(1, 3), (3, 0)]
    assert [len(gap.questions) for gap in base.insights.gaps()] == [3]
    base.outdated.mark_reviewed(1)
    base.outdated.mark_reviewed(3)
    assert base.outdated.due() == []


def test_logged_questions_expire(base, visit, monkeypatch):
    ask(visit(), "how to feed a llama")
    assert base.insights.gaps()
    monkeypatch.setattr("helpdesk.feedback.question_log.now", lambda: now() + timedelta(days=91))
    assert base.insights.gaps() == []


@pytest.mark.parametrize("method", ["semantic", "paper"])
def test_synonyms_apply_at_once_in_every_process(base, method):
    with Helpdesk(base.home) as other:
        assert other.ask("TB", method).groups == []
        base.synonyms.add('"TB" = Thunderbird')
        assert other.ask("TB", method).groups[0].cases[0].source_id == "old"
        base.synonyms.remove(1)
        assert other.ask("TB", method).groups == []


def test_an_agent_makes_one_case_from_a_group(desk, fill, visit):
    fill(
        ("Kettle leaks", "Replace the rubber seal."),
        ("The kettle drips", "Replace the rubber seal of the lid."),
    )
    ada = visit("ada")
    assert ada.submit("/desk/answer/one-case", q="leaky kettle", lead=1).location == "/desk/cases/3"
    folder = desk.editing.details(3)
    assert (folder.case.status, "rubber seal" in folder.case.answer) == (Status.DRAFT, True)
    assert folder.notes.count("http://localhost/cases/") == 2
    assert desk.replacing.stands_for(3).waiting == [2, 1]


def test_close_pairs_finds_planted_twins_in_a_set_too_large_to_compare_in_full():
    random = np.random.default_rng(0)
    vectors = unit(random.normal(size=(6_000, 64)))
    vectors[5_900:] = unit(vectors[:100] + 0.03 * random.normal(size=(100, 64)))
    pairs = close_pairs(quantize(vectors), 0.9)
    assert len(pairs) >= 95
    assert pairs.keys() <= {(n, 5_900 + n) for n in range(100)}
