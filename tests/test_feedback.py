"""Votes, passed-on questions and gaps: each counts once, and none is lost or leaks."""

import html
import re
from datetime import timedelta

import pytest
from sqlalchemy import inspect, text

from helpdesk import Content
from helpdesk.cases import Status
from helpdesk.store.database import now

BOTH_DATABASES = True


@pytest.fixture(autouse=True)
def cases(fill):
    fill(("Kettle leaks", "Replace the seal."), ("Fan is loud", "Clean the fan."))


def ask(client, question):
    return {
        "q": question,
        "token": re.search(
            'name="token" value="([^"]+)"', client.get("/", query_string={"q": question}).text
        )[1],
    }


def test_a_token_is_good_only_for_its_own_question(desk, visit):
    customer = visit()
    real = ask(customer, "kettle leaks")
    for forged in (
        real | {"token": "a" * 22},
        real | {"q": "spam"},
        real | {"token": real["token"].replace(".1.", ".2.")},
    ):
        assert customer.post("/feedback", data=forged | {"contact": "x"}).status_code == 400
    assert desk.feedback.count_waiting() == (0, 0)


def test_a_reload_is_no_new_question_and_an_agents_vote_is_none(desk, visit):
    customer, ada = visit(), visit("ada")
    for client in (customer, customer, visit()):
        ask(client, "kettle leaks")
    ada.post("/feedback", data=ask(ada, "kettle leaks") | {"solved": 1})
    assert (desk.insights.days()[-1][1:], desk.feedback.waiting_votes()) == ((2, 2, 0, 0, 0, 0), [])


def test_each_accepted_vote_counts_once(desk, visit):
    for customer in (visit(), visit(), visit()):
        assert (
            customer.post("/feedback", data=ask(customer, "kettle leaks") | {"solved": 1}).status_code == 303
        )
    for vote in desk.feedback.waiting_votes() * 2:
        desk.confirmations.accept_vote(vote.id)
    assert [(case.id, count) for case, count in desk.insights.most_reused()] == [(1, 3)]


def test_a_passed_on_question_waits_once_until_it_is_done_and_then_leaves_nothing_personal(desk, visit):
    customer, question = visit(), "My name is Priya Raman, ring 020 7946 0111. How do I feed a llama?"

    def pass_on():
        customer.post("/feedback", data=ask(customer, question) | {"contact": "p@home.example"})

    pass_on()
    pass_on()
    customer.post("/feedback", data=ask(customer, question) | {"solved": 1})
    customer.post("/feedback", data=ask(customer, question))
    (waiting,) = desk.feedback.passed_on()
    assert (waiting.message, waiting.contact) == (question, "p@home.example")
    visit("ada").submit(f"/desk/inbox/{waiting.id}/dismiss")
    pass_on()
    assert desk.feedback.passed_on() == []
    left = repr(desk.insights.gaps())
    assert ("llama" in left, re.findall("Priya|7946|home.example", left)) == (True, [])


def test_the_inbox_counts_all_and_starts_with_the_oldest(desk, visit):
    for number in range(52):
        answer = desk.ask(f"llama {number}", "paper")
        desk.feedback.pass_on(desk.feedback.log(answer), answer.question)
    ada = visit("ada")
    assert all(part in ada.get("/desk/inbox").text for part in ("52 waiting", ">llama 0<"))
    assert re.findall(r">llama (\d+)<", ada.get("/desk/inbox?page=2").text) == ["50", "51"]


def test_a_tag_closes_no_gap_but_a_new_answer_does_until_its_case_is_archived(desk, visit):
    customer = visit()
    customer.post("/feedback", data=ask(customer, "kettle leaks"))
    desk.editing.apply("tag", [1], "kitchen")
    assert len(desk.insights.gaps()) == 1
    desk.editing.save(1, 2, Content(title="Kettle leaks", answer="Replace the lid."), "", Status.PUBLISHED)
    assert desk.insights.gaps() == []
    desk.editing.apply("archive", [1])
    assert len(desk.insights.gaps()) == 1


def test_a_case_closes_only_the_questions_that_it_answers(desk, visit):
    questions = ["how do I get a copy of my invoice", "the VAT number on my invoice is wrong"]
    for question in questions:
        ask(visit(), question)
    desk.insights.gaps()
    content = Content(title="Getting a copy of an invoice", answer="Download the invoice under Billing.")
    desk.editing.create(content, status=Status.PUBLISHED)
    assert [gap.wordings for gap in desk.insights.gaps()] == [questions[1:]]


def test_a_case_from_a_pasted_mail_is_titled_with_the_problem(desk, visit):
    ask(visit(), "Hi,\n\nMy llama will not eat.\nIt began on Monday.\n\nThanks,\nJo")
    page = visit("ada").get(f"/desk/cases/new?question={desk.insights.gaps()[0].questions[0].id}").text
    assert html.unescape(re.search(r'name="title" value="([^"]*)"', page)[1]) == "My llama will not eat."


def test_questions_expire_although_nobody_asks(desk, visit, monkeypatch):
    ask(visit(), "how to feed a llama")
    desk.feedback.flush()
    monkeypatch.setattr("helpdesk.feedback.question_log.now", lambda: now() + timedelta(days=91))
    desk.tidy()
    assert desk.feedback.question(1) is None


def test_erasing_leaves_the_cases_words_in_no_table(desk, fill, visit):
    fill(("Quokka bites", "Feed the quokka."))
    customer = visit()
    customer.post("/feedback", data=ask(customer, "my quokka bites") | {"solved": 3})
    ask(visit(), "quokka bites me")
    visit("ada").submit("/desk/answer", q="quokka bites")
    desk.editing.erase(3)
    with desk._context.database.read() as connection:
        tables = {
            name: connection.execute(text(f"SELECT * FROM {name}")).all()
            for name in inspect(connection).get_table_names()
        }
    assert [
        name for name, rows in tables.items() if "quokka" in repr([tuple(row) for row in rows]).lower()
    ] == []
    assert desk.insights.days()[-1].asked == 2
