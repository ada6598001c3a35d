"""Two web processes and two workers, each with a home of its own, on one PostgreSQL database."""

import io
import os
import re
import subprocess
import sys
import time
from contextlib import ExitStack
from dataclasses import replace
from datetime import timedelta

import pytest
import requests

from harness.serving import served
from helpdesk import Helpdesk
from helpdesk.errors import Conflict
from helpdesk.resources import DATA
from helpdesk.store import imports
from helpdesk.transfer.importing import ImportOptions

pytestmark = [pytest.mark.postgres, pytest.mark.parametrize("database", ["postgres"], indirect=True)]


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def sign_in(client, server, password):
    token = re.search('name="csrf_token" value="([^"]+)"', client.get(f"{server.address}/desk/sign-in").text)[
        1
    ]
    return client.post(
        f"{server.address}/desk/sign-in",
        {"csrf_token": token, "name": "ada", "password": password},
        headers={"X-Forwarded-For": "192.0.2.10"},  # as the balancer in front of both would say
    )


def test_edits_sign_ins_and_limits_hold_across_web_processes(desk, tmp_path):
    desk.accounts.add("ada", "a long password")
    api = {"headers": {"Authorization": f"Bearer {desk.integrations.add_token('t')}"}}
    with served(tmp_path / "one") as one, served(tmp_path / "two") as two, requests.Session() as client:
        requests.post(
            f"{one.address}/api/v1/cases",
            json={"source_id": "1", "title": "Kettle leaks", "answer": "x"},
            **api,
        )
        for writer, reader, answer in [(one, two, "Replace the seal."), (two, one, "Replace the lid.")]:
            requests.patch(
                f"{writer.address}/api/v1/cases/1", json={"answer": answer, "status": "published"}, **api
            )
            assert answer in requests.get(f"{reader.address}/?q=leaking+kettle").text
        sign_in(client, one, "a long password")
        codes = [sign_in(requests.Session(), server, "guess").status_code for server in (one, two) * 3]
        assert codes == [401] * 5 + [429]
        one.process.kill()
        assert "Replace the lid." in client.get(f"{two.address}/desk/cases/1").text


def test_a_dead_workers_import_is_finished_by_another(desk, tmp_path, monkeypatch):
    monkeypatch.setattr(desk.imports, "_wake_worker", lambda: None)
    number = desk.imports.upload("cases.jsonl", io.BytesIO((DATA / "sample-cases.jsonl").read_bytes()), "ada")
    desk.imports.start(number, ImportOptions(publish=True))
    with ExitStack() as stack:

        def worker(name):
            process = subprocess.Popen(
                [sys.executable, "-m", "helpdesk", "--home", tmp_path / name, "worker"], env=os.environ
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        first = worker("one")
        until(lambda: desk.counts()["published"] == 215)
        first.kill()
        first.wait()
        assert desk.imports.get(number)[0].state == "running"
        earlier = imports.now() - imports.SILENT_FOR - timedelta(seconds=1)
        with monkeypatch.context() as clock, desk._context.database.write() as connection:
            clock.setattr(imports, "now", lambda: earlier)
            imports.change(connection, number)  # as if its last heartbeat were a minute old
        worker("two"), worker("three")
        until(lambda: desk.imports.get(number)[0].state == "done")
    assert len(desk.cases()) == 215
    assert not desk.imports.work()
    assert len(desk.ask("printer won't print").groups) >= 3


def test_a_base_moves_over_whole_and_answers_alike(sample, desk, run, tmp_path):
    sample.back_up(tmp_path / "backup")
    with Helpdesk(desk.home, replace(desk.settings, database_url="")) as local:
        local.restore(tmp_path / "backup")
        local.accounts.add("ada", "a long password")
        local.confirm("puddle on the worktop", 7)
        assert run("move-to-postgres").exit_code == 0
        assert desk.cases() == local.cases()
        assert desk.accounts.sign_in("ada", "a long password")
        for each in (desk, local):
            each.editing.apply("delete", range(20, 60))
            each.duplicates.merge(3, 4)
        for question in ("printer won't print", "puddle on the worktop", "batery drains", "1100"):
            for method in ("semantic", "paper"):
                assert [h.case.id for h in desk.rank(question, method, 5)] == [
                    h.case.id for h in local.rank(question, method, 5)
                ]
        with pytest.raises(Conflict):
            desk.move_here_from_sqlite()
    assert desk.editing.create(desk.cases()[0].with_changes()).id == 216
    desk.reindex()
    assert desk.rank("puddle on the worktop")[0].case.id == 7
