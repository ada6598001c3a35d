"""Under default settings nothing leaks, and no one input or failure stops the service."""

import signal
import sqlite3
import stat
import subprocess
import sys
import threading
import time
import urllib.request
from dataclasses import replace
from pathlib import Path

import numpy as np
import psutil
import pytest
from sqlalchemy import text

from harness.serving import served
from helpdesk import Content, Helpdesk, scratch
from helpdesk.cases import Status
from helpdesk.errors import ModelMissing
from helpdesk.store.database import FILE_NAME
from helpdesk.text import downloads
from helpdesk.web import create_app

KETTLE = ("Kettle leaks", "Replace the seal.")
on_postgres = pytest.mark.parametrize(
    "database", [pytest.param("postgres", marks=pytest.mark.postgres)], indirect=True
)


def test_the_database_is_its_owners_alone_in_any_folder(tmp_path):
    (home := tmp_path / "made beforehand").mkdir(0o755)
    with Helpdesk(home):
        assert {
            stat.S_IMODE(path.stat().st_mode) for path in home.glob(f"{FILE_NAME}*") if path.stat().st_size
        } == {0o600}
    (home / FILE_NAME).chmod(0o644)
    Helpdesk(home).close()
    assert stat.S_IMODE((home / FILE_NAME).stat().st_mode) == 0o600


def test_a_command_that_only_reads_makes_no_base_and_keeps_the_backup(run, write, tmp_path):
    backup = write("a good backup")
    assert "1 added" in run("import", write("title,answer\nA,B\n"), "--dry-run").stdout
    for words in (
        ("backup", backup, "--force"),
        ("export", tmp_path / "a.csv"),
        ("ask", "x"),
        ("users", "list"),
    ):
        assert "There is no case base" in run(*words).stderr
    assert (backup.read_text(), (tmp_path / "home").exists()) == ("a good backup", False)
    run("import", write("no,known,columns\n1,2,3\n"))
    assert "is empty, so it does not replace" in run("backup", backup, "--force").stderr


def test_a_database_that_was_cut_to_nothing_is_an_error(run, write, tmp_path):
    run("import", write("title,answer\nA,B\n"))
    (tmp_path / "home" / FILE_NAME).write_bytes(b"")
    assert "is empty. Restore a backup" in run("import", write("title,answer\nA,B\n")).stderr


def test_two_backups_to_one_name_leave_one_whole(desk, other_base, fill, tmp_path):
    fill(KETTLE)
    both = [threading.Thread(target=desk.back_up, args=[tmp_path / "nightly"]) for _ in range(2)]
    for act in (threading.Thread.start, threading.Thread.join):
        list(map(act, both))
    other_base.restore(tmp_path / "nightly")
    assert (len(other_base.cases()), list(tmp_path.glob(".*partial"))) == (1, [])


@pytest.mark.parametrize(
    "addresses",
    [
        ["192.0.2.1:1001", "192.0.2.1:1002", "::ffff:192.0.2.1"],
        ["2001:db8::1", "[2001:db8::2]:80", "9.9.9.9, 2001:db8::3"],
    ],
)
@pytest.mark.parametrize("proxies", [0, 1])
def test_one_customer_has_one_limit_behind_a_local_proxy_declared_or_not(desk, addresses, proxies):
    with Helpdesk(desk.home, replace(desk.settings, rate_limit=2, proxies=proxies)) as limited:
        client = create_app(limited).test_client()
        codes = [
            client.get("/", headers={"X-Forwarded-For": one}).status_code
            for one in (*addresses, "192.0.2.77")
        ]
    assert codes == [200, 200, 429, 200]


def test_strangers_cannot_lock_an_agent_out(visit):
    ada = visit("ada")
    ada.submit("/desk/sign-out")

    def guess(times):
        stranger = visit()
        return [
            stranger.submit("/desk/sign-in", name="ada", password="guess").status_code for _ in range(times)
        ][-1]

    assert guess(6) == 429
    visit("ada")
    assert [guess(5) for _ in range(10)][-1] == 429
    assert ada.submit("/desk/sign-in", name="ada", password="a long password").status_code == 303


def test_customers_see_only_links_that_are_known_to_be_public(desk, fill, visit):
    links = [
        "https://acme.zendesk.com/agent/tickets/7",
        "https://superuser.com/questions/1",
        "https://docs.acme.example/a",
    ]
    fill(
        *(
            {"title": "Kettle leaks", "answer": "Replace the seal.", "url": url}
            for url in [*links, "https://docs.acme.example.evil/"]
        )
    )
    with Helpdesk(desk.home, replace(desk.settings, public_links="https://docs.acme.example")) as configured:
        client = create_app(configured).test_client()
        assert [
            "Original" in client.get(f"/cases/{n}", follow_redirects=True).text for n in (1, 2, 3, 4)
        ] == [
            False,
            True,
            True,
            False,
        ]
        assert "agent/tickets" not in client.post("/api/v1/compare", json={"question": "kettle leaks"}).text
    assert links[0] in visit("ada").get("/desk/cases/1").text


def test_a_killed_process_leaves_no_unmasked_file_behind():
    code = "import os\nfrom helpdesk import scratch\nwith scratch.folder() as f:\n print(f, flush=True); os._exit(0)"
    with scratch.folder() as in_use:
        left = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.strip()
        scratch.remove_abandoned()
        assert (bool(left), Path(left).exists(), in_use.exists()) == (True, False, True)


def test_erasing_does_not_wait_for_a_reader_and_the_log_is_emptied_later(desk, fill):
    fill(("Quokka bites", "Feed it."), KETTLE)
    reader = sqlite3.connect(desk.home / FILE_NAME, isolation_level=None)
    reader.execute("BEGIN")
    reader.execute("SELECT * FROM cases").fetchall()
    desk.editing.erase(1)
    assert desk.editing.apply("archive", [2]) == 1
    reader.close()
    desk.tidy()
    assert not any(b"uokka" in path.read_bytes() for path in desk.home.glob(f"{FILE_NAME}*"))


def test_an_interrupted_reindex_leaves_every_vector_in_use(desk, fill):
    fill(KETTLE)
    before = desk.rank("water drips from my boiler")

    def die(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        desk.reindex(die)
    with Helpdesk(desk.home) as later:
        assert later.rank("water drips from my boiler") == before != []


def test_a_stalled_or_altered_download_is_an_error(desk, tmp_path, monkeypatch):
    settings, released = replace(desk.settings, models=tmp_path / "models"), threading.Event()

    def altered(_, name, local_dir, **options):
        (local_dir / name).parent.mkdir(parents=True)
        (local_dir / name).write_text("altered")

    monkeypatch.setattr(downloads, "_STALLED_SECONDS", 1)
    for download, reason in (
        (altered, "wrong checksum"),
        (lambda *_, **__: released.wait(), "nothing arrived"),
    ):
        monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
        with pytest.raises(ModelMissing, match=reason):
            downloads.encoder_folder(settings)
    released.set()


def test_a_killed_serving_process_is_replaced(desk):
    with served(desk.home, "--processes", "2") as server:

        def sibling(other_than=None):
            for _ in range(600):
                for child in psutil.Process(server.process.pid).children():
                    if child != other_than and "helpdesk.web.server" in child.cmdline():
                        return child
                time.sleep(0.1)
            pytest.fail("No further serving process is running.")

        (killed := sibling()).send_signal(signal.SIGKILL)
        assert sibling(other_than=killed).is_running()
        assert urllib.request.urlopen(f"{server.address}/healthz").status == 200


@on_postgres
def test_a_huge_log_does_not_break_the_index(desk):
    log = " ".join(f"x{number:x}q{number}" for number in range(10**6, 10**6 + 65_000))
    desk.editing.create(Content(title=KETTLE[0], question=log, answer=KETTLE[1]), status=Status.PUBLISHED)
    assert [hit.case.id for hit in desk.rank("kettle leaks", "paper")] == [1]


@on_postgres
def test_the_first_question_after_the_database_ended_its_connections_is_answered(desk, fill):
    fill(KETTLE)
    with Helpdesk(desk.home) as other, other._context.database.read() as connection:
        others = "datname = current_database() AND pid <> pg_backend_pid()"
        connection.execute(
            text(f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE {others}")
        )
    assert desk.ask("kettle leaks").groups


@on_postgres
def test_the_vector_search_goes_on_past_deleted_cases(desk, fill):
    fill(KETTLE)
    desk.ask("kettle leaks")
    with desk._context.database.read() as connection:
        desk._context.index_for["everyone"]._tables.by_vector(
            connection, "cases", np.ones(384, np.int8), 1, None
        )
        assert connection.scalar(text("SHOW hnsw.iterative_scan")) == "relaxed_order"
