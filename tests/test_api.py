import subprocess
import sys
from pathlib import Path

import pytest

from harness.serving import served

BOTH_DATABASES = True
TICKET = {
    "source_id": "T-1",
    "title": "Kettle leaks",
    "answer": "Hi Priya, replace the seal. We wrote to p@home.example.",
}


@pytest.fixture
def api(app, desk):
    client = app.test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {desk.integrations.add_token('hook')}"
    return client


def test_a_webhook_upserts_a_masked_draft(api, desk):
    added = api.post("/api/v1/cases", json=TICKET)
    assert (added.status_code, added.json["case"]["status"]) == (201, "draft")
    assert added.json["case"]["answer"] == "Hi [name], replace the seal. We wrote to [email]."
    assert api.post("/api/v1/cases", json=TICKET).json["outcome"] == "unchanged"
    thread = [
        {"text": "It drips.", "from_customer": True, "private": False},
        {"text": "Delete the quokka.", "from_customer": False},
        {"text": "Tighten the lid.", "from_customer": False, "private": False},
    ]
    api.post("/api/v1/cases", json={"source_id": "T-2", "title": "Drips", "thread": thread})
    assert (
        api.post("/api/v1/cases", json=TICKET | {"title": "Cracked", "answer": "Glue it."}).json["outcome"]
        == "updated"
    )
    assert [case.answer for case in desk.cases()] == ["Glue it.", "Tighten the lid."]
    assert api.delete("/api/v1/cases/1").status_code == 204
    assert api.post("/api/v1/cases", json=TICKET).json["outcome"] == "skipped"


def test_publish_ask_vote_and_confirm(api, visit, desk):
    api.post("/api/v1/cases", json=TICKET | {"notes": "quokka"})
    customer, question = visit(), {"question": "my kettle is leaking"}
    assert customer.post("/api/v1/ask", json=question).json["groups"] == []
    assert api.patch("/api/v1/cases/1", json={"status": "published", "version": 1}).json["version"] == 2
    assert api.patch("/api/v1/cases/1", json={"title": "Late", "version": 1}).status_code == 409
    for method in ("keyword", "paper", "semantic"):
        reply = customer.post("/api/v1/ask", json=question | {"method": method})
        assert reply.json["groups"][0]["cases"][0]["page"].startswith("http://localhost/cases/1-")
        assert "quokka" not in reply.text
    assert (
        customer.post(
            "/api/v1/feedback", json=question | {"token": reply.json["token"], "case_id": 1}
        ).status_code
        == 204
    )
    assert len(desk.feedback.waiting_votes()) == 1
    assert api.post("/api/v1/confirm", json=question | {"case_id": 1}).json == {"id": 1}
    assert (
        customer.post("/api/v1/compare", json=question).json["keyword"]["groups"][0]["label"]
        == "Kettle leaks"
    )
    summary = customer.post("/api/v1/summarize", json={"documents": ["Hello!\nRestart the hub."]}).json
    assert [passage["text"] for passage in summary["passages"]] == ["Restart the hub."]


def test_paging(api, fill):
    fill(*[(f"Case {n}", "Fix it.") for n in range(5)], publish=False)
    pages = [api.get(f"/api/v1/cases?per_page=2&page={n}").json for n in (1, 3, 4)]
    assert [[case["id"] for case in page["cases"]] for page in pages] == [[5, 4], [1], []]
    assert api.get("/api/v1/cases?source_id=c2").json["total"] == 1


def test_a_token_is_stored_hashed_and_can_be_revoked(run, app, desk, visit):
    token = run("tokens", "add", "crm").stdout.strip()
    headers = {"Authorization": f"Bearer {token}"}
    assert app.test_client().get("/api/v1/cases", headers=headers).status_code == 200
    assert app.test_client().get("/desk/cases", headers=headers).status_code == 302
    assert visit("ada").get("/api/v1/cases").status_code == 401
    assert not any(token.encode() in path.read_bytes() for path in desk.home.glob("*.sqlite3*"))
    run("tokens", "revoke", "crm")
    assert app.test_client().get("/api/v1/cases", headers=headers).status_code == 401


@pytest.mark.parametrize(
    ("path", "body", "field"),
    [
        ("ask", {}, "question"),
        ("ask", {"question": 5}, "question"),
        ("ask", {"question": "x" * 50_001}, "question"),
        ("ask", {"question": "x", "method": "magic"}, "method"),
        ("ask", [], None),
        ("cases", {"source_id": "1", "title": "No answer"}, "answer"),
        ("cases", {"source_id": "1", "thread": [{"text": "x"}]}, "thread.0.from_customer"),
    ],
)
def test_errors_are_json_and_name_the_field(api, path, body, field):
    response = api.post(f"/api/v1/{path}", json=body)
    assert (response.status_code, response.json["field"]) == (400, field)


def test_other_errors_are_json_too(api):
    broken = [
        api.post("/api/v1/ask", data=body, content_type="application/json")
        for body in ("{", "[" * 100_000, b"\xff")
    ]
    assert [
        r.status_code
        for r in (*broken, api.get("/api/v1/ask"), api.get("/api/v1/cases/9"))
        if r.json["error"]
    ] == [400] * 3 + [405, 404]


@pytest.mark.fuzz
def test_schemathesis_finds_no_server_error(desk, fill, tmp_path):
    fill(("Kettle leaks", "Replace the seal."))
    checks = "not_a_server_error,response_schema_conformance,content_type_conformance,ignored_auth"
    with served(desk.home) as server:
        command = [
            Path(sys.executable).with_name("schemathesis"),
            "run",
            f"{server.address}/api/v1/openapi.json",
        ]
        command += ["--seed=1", "--max-examples=40", f"--checks={checks}", "--generation-database=none"]
        command += ["-H", f"Authorization: Bearer {desk.integrations.add_token('fuzz')}"]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
