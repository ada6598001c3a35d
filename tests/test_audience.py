"""A case for agents only reaches no visitor by any route."""

import pytest

from helpdesk.errors import InvalidInput

BOTH_DATABASES = True

PUBLIC = [
    {
        "id": "p1",
        "title": "Refund has not arrived",
        "answer": "Wait five working days, then check your card.",
    },
    {"id": "p2", "title": "Kettle leaks", "answer": "Replace the seal."},
]
SECRET = {
    "id": "s1",
    "title": "Refund override zanzibarite",
    "answer": "Open the quillfeather console and force the refund.",
    "category": "Backstage",
    "audience": "agents",
}
QUESTIONS = ("force a refund", "zanzibarte", "quillfeather", "case s1")
METHODS = ("semantic", "paper", "keyword")


def all_that_a_visitor_gets(desk, client):
    pages = [
        client.read(address).text for address in ("/", "/cases", "/cases/1", "/?q=refund&category=Backstage")
    ]
    asked = [
        client.post("/api/v1/ask", json={"question": question, "method": method, "log": False}).json
        for question in QUESTIONS
        for method in METHODS
    ]
    scores = [
        [hit.score for hit in desk.rank(question, method)] for question in QUESTIONS for method in METHODS[:2]
    ]
    return (
        [page.partition('name="token"')[0] for page in pages],
        asked,
        scores,
        client.get("/cases/3").status_code,
    )


def test_customers_get_exactly_what_they_would_without_it(desk, fill, visit):
    fill(*PUBLIC)
    before = all_that_a_visitor_gets(desk, visit())
    assert fill(SECRET)["s1"].status == "published"
    desk.confirm("force a refund", 3)
    assert all_that_a_visitor_gets(desk, visit()) == before


@pytest.mark.parametrize("method", METHODS)
def test_agents_find_it_beside_the_public_cases(desk, fill, method):
    fill(*PUBLIC, SECRET)
    assert {hit.case.source_id for hit in desk.rank("refund", method, 2, audience="agents")} == {"p1", "s1"}
    assert (
        desk.ask("quillfeather", method, audience="agents", category="backstage").groups[0].speaker.source_id
        == "s1"
    )
    with pytest.raises(InvalidInput, match="everyone or agents"):
        desk.ask("refund", audience="all")


def test_over_http_it_takes_an_agent_or_a_token(desk, fill, visit):
    fill(*PUBLIC, SECRET)
    agent = visit("ada")
    desk.accounts.add("rea", "a long password", "reader")
    bearer = {"Authorization": f"Bearer {desk.integrations.add_token('crm')}"}
    body, address = {"question": "force a refund", "audience": "agents"}, "/?q=force a refund&audience=agents"
    for client, statuses in (
        (visit(), [302, 401, 404]),
        (visit("rea"), [403, 403, 404]),
        (agent, [200, 200, 200]),
    ):
        replies = [client.get(address), client.post("/api/v1/ask", json=body), client.read("/cases/3")]
        assert [reply.status_code for reply in replies] == statuses
        assert ["quillfeather" in reply.text for reply in replies] == [client is agent] * 3
    assert "Agents only" in agent.get(address).text
    assert "quillfeather" in visit().post("/api/v1/ask", json=body, headers=bearer).text
    assert "quillfeather" not in agent.get("/?q=force a refund").text
    assert desk.insights.days()[-1].asked == 0


def test_a_public_answer_stands_for_it_by_meaning_alone(desk, fill, visit):
    fill(*PUBLIC, SECRET)
    desk.replacing.replace(3, 2)
    assert desk.rank("force a refund override in the console")[0].case.id in (1, 2)
    assert 2 in [hit.case.id for hit in desk.rank("Refund override", limit=2)]
    assert (desk.ask("zanzibarte").corrections, desk.rank("quillfeather", "keyword")) == ({}, [])
    assert visit().get("/cases/3").status_code == 404


def test_an_import_for_agents_holds_only_what_is_unfinished(desk, write, visit):
    table = "id,title,answer,Internal,Status\n1,Override,Force it.,yes,Solved\n2,Idea,Try it.,no,In review\n"
    desk.import_file(write(table, "t.csv"), publish=True, audience="agents")
    assert [(case.status, case.audience) for case in desk.cases()] == [
        ("published", "agents"),
        ("draft", "agents"),
    ]


def test_a_later_file_closes_a_case_at_once_and_opens_none_by_silence(desk, fill):
    fill(*PUBLIC, SECRET)
    quiet = {name: value for name, value in SECRET.items() if name != "audience"}
    cases = fill(PUBLIC[0] | {"audience": "Internal"}, PUBLIC[1], publish=False) | fill(*PUBLIC, quiet)
    assert [case.audience for case in cases.values()] == ["agents", "everyone", "agents"]


def test_no_other_edit_opens_it(desk, fill, visit):
    fill(*PUBLIC)
    desk.bulk.apply("for-agents", [1])
    desk.editing.restore(1, 1, 2)
    saved = visit("ada").submit(
        "/desk/cases/1", version=2, title=PUBLIC[0]["title"], answer="Wait.", status="published"
    )
    assert (saved.status_code, desk.cases()[0].answer, desk.cases()[0].audience) == (303, "Wait.", "agents")


def test_opening_all_passes_over_what_may_be_personal(desk, write):
    comments = [
        {"author_id": 1, "body": "My kettle leaks.", "public": True},
        {"author_id": 2, "body": "Replace the seal under the lid of the kettle today.", "public": False},
        {"author_id": 2, "body": "Replace the seal under the lid of the kettle today.", "public": True},
    ]
    ticket = {"id": 7, "subject": "Leak", "status": "solved", "requester_id": 1, "comments": comments}
    desk.import_file(write([ticket]), publish=True, audience="agents")
    assert (desk.count_shown("agents"), desk.bulk.apply("for-everyone", [1], unread=True).held) == (1, 1)
    assert desk.count_shown() == 0
