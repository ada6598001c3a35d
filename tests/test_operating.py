import csv
import io
import json
import logging
import os
import shutil
import subprocess
import sys
import threading
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from harness.kills import killed
from harness.load import under_load
from harness.serving import served
from helpdesk import Helpdesk
from helpdesk.errors import BadFile, Conflict
from helpdesk.resources import DATA
from helpdesk.store.database import FILE_NAME
from helpdesk.text.downloads import encoder_folder
from helpdesk.web import create_app

KETTLE = ("Kettle leaks", "Replace the seal.")


@pytest.fixture
def configured(desk):
    """A test client on the same base, with other settings."""
    opened = []

    def configured(**settings):
        opened.append(Helpdesk(desk.home, replace(desk.settings, **settings)))
        return create_app(opened[-1]).test_client()

    yield configured
    for other in opened:
        other.close()


def helpdesk(*arguments, prelude="", **environment):
    code = f"from helpdesk.cli import main\n{prelude}\nmain()"
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)


def test_a_backlog_is_answered_as_csv_or_json_lines(run, fill, write):
    fill(("Kettle leaks", "=Replace the seal."))
    path = write("Ticket ID;Subject;Status\n7;my kettle is leaking;Open\n8;banana bread;New\n")
    rows = list(csv.DictReader(io.StringIO(run("ask", "--from", path).stdout)))
    assert [(row["id"], row["summary"], row["cases"]) for row in rows] == [
        ("7", "'=Replace the seal.", "c0"),
        ("8", "", ""),
    ]
    result = run("ask", "--from", write("leaky kettle\n" + "x" * 50_001, "lines.txt"), "--json")
    first, second = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, len(first["groups"]), "limit" in second["error"]) == (1, 1, True)


def test_the_teams_name_logo_and_a_readable_accent(configured, write):
    client = configured(name="Acme <Care>", logo=str(write("<svg/>", "logo.svg")), accent="#ffee00")
    assert "Acme &lt;Care&gt;" in client.get("/").text
    assert client.get("/logo").text == "<svg/>"
    assert "--accent-dark: #ffee00" in client.get("/brand.css").text
    assert "--accent-light: #ffee00" not in client.get("/brand.css").text


def test_behind_a_proxy_with_a_prefix_and_a_clean_shutdown(desk, fill):
    fill(KETTLE)
    headers = {
        "X-Forwarded-Proto": "https",
        "X-Forwarded-Host": "acme.example",
        "Content-Type": "application/json",
    }
    with served(desk.home, prefix="/help", proxies="1") as server, ThreadPoolExecutor(13) as thread:
        assert b'href="/help/cases/1' in urllib.request.urlopen(f"{server.address}/?q=kettle+leaks").read()
        request = urllib.request.Request(
            f"{server.address}/api/v1/compare", b'{"question": "kettle leaks"}', headers
        )
        in_flight = thread.submit(lambda: json.load(urllib.request.urlopen(request)))
        body = json.dumps(
            {"documents": [f"Replace seal {number} of the lid." for number in range(100)]}
        ).encode()
        slow = urllib.request.Request(f"{server.address}/api/v1/summarize", body, headers)
        queued = [thread.submit(lambda: urllib.request.urlopen(slow).status) for _ in range(12)]
        time.sleep(0.3)
        server.process.terminate()
        assert [one.result() for one in queued] == [200] * 12
        page = in_flight.result()["answer"]["groups"][0]["cases"][0]["page"]
        assert page.startswith("https://acme.example/help/cases/1-")
        assert server.process.wait() == 0
    assert desk.insights.days()[-1].asked == 1


def test_monitoring_holds_no_customers_text(app, desk, caplog, monkeypatch):
    client = app.test_client()
    with caplog.at_level(logging.INFO):
        page = client.get("/?q=quokka")
        monkeypatch.setattr(desk, "explain", lambda text, method, **scope: int(text))
        assert client.get("/?q=quokka").status_code == 500
    metrics = client.get(
        "/metrics", headers={"Authorization": f"Bearer {desk.integrations.add_token('m')}"}
    ).text
    assert all(part in caplog.text for part in ("GET / 200", "ValueError"))
    assert 'helpdesk_answers_total{matched="no"}' in metrics
    assert "quokka" not in caplog.text + metrics
    assert client.get("/healthz").status_code == client.get("/readyz").status_code == 200
    assert page.headers["Content-Security-Policy"].startswith("default-src 'none'")


def test_the_rate_limit_counts_each_address_and_trusts_only_a_declared_proxy(configured):
    def codes(client, forwarded):
        options = {"headers": {"X-Forwarded-For": forwarded}, "environ_base": {"REMOTE_ADDR": "192.0.2.1"}}
        return [client.get("/", **options).status_code for _ in range(3)]

    direct, proxied = configured(rate_limit=2), configured(rate_limit=2, proxies=1)
    assert (
        codes(direct, "192.0.2.7")
        == codes(proxied, "192.0.2.8")
        == codes(proxied, "192.0.2.9")
        == [200, 200, 429]
    )
    assert codes(direct, "192.0.2.10") == [429] * 3


def test_compare_says_when_the_keyword_side_ran_out_of_time(configured, fill):
    fill(KETTLE)
    page = configured(keyword_seconds=0).get("/compare?q=kettle+leaks").text
    assert "ran out of time" in page
    assert "Replace the seal." in page


def test_a_pasted_email_of_ten_thousand_characters(sample):
    mail = (
        "Hello,\n\nMy printer will not print and the queue is stuck. "
        + "We have tried a lot since Monday. " * 300
    )
    assert "queue" in sample.ask(mail).groups[0].speaker.answer


@pytest.mark.parametrize(
    "database", ["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)], indirect=True
)
def test_restore_replaces_only_when_asked_and_running_processes_follow(desk, other_base, fill, tmp_path):
    fill(KETTLE)
    desk.accounts.add("ada", "a long password")
    desk.confirm("puddle on the worktop", 1)
    desk.back_up(tmp_path / "backup")
    fill(("Fan is loud", "Clean it."))
    with Helpdesk(desk.home) as running:
        assert len(running.rank("kettle")) == 2
        with pytest.raises(Conflict):
            desk.restore(tmp_path / "backup")
        saved = desk.restore(tmp_path / "backup", replace=True)
        assert (
            [hit.case.id for hit in running.rank("kettle fan")]
            == [hit.case.id for hit in running.rank("kettle fan", "keyword")]
            == [1]
        )
        assert running.ask("puddle on the worktop").groups
    assert fill(("No sound", "Unmute it."))["c1"].id == 3
    with other_base as other:
        other.restore(saved)
        assert (len(other.cases()), len(other.accounts.users())) == (2, 1)


@pytest.mark.parametrize("content", ["", "some text " * 100])
def test_a_bad_backup_changes_nothing(desk, fill, write, content):
    fill(KETTLE)
    with pytest.raises(BadFile):
        desk.restore(write(content), replace=True)
    assert len(desk.cases()) == 1


def test_restoring_over_a_damaged_database(run, write, tmp_path):
    run("import", write("title,answer\nA,B\n"))
    run("backup", tmp_path / "backup")
    assert run("backup", tmp_path / "backup").exit_code == 1
    (tmp_path / "home" / FILE_NAME).write_text("damaged " * 100)
    assert "--force" in run("restore", tmp_path / "backup").stderr
    assert run("restore", tmp_path / "backup", "--force").exit_code == 0
    assert "Wrote 1 cases" in run("export", tmp_path / "out.csv").stderr


@pytest.mark.parametrize(
    "damage", [lambda path: path.write_bytes(b"x" * path.stat().st_size), lambda path: path.unlink()]
)
def test_a_damaged_keyword_index_is_rebuilt(desk, fill, damage):
    fill(KETTLE)
    for path in (desk.home / "keyword-index").glob("*.seg"):
        damage(path)
    with Helpdesk(desk.home) as other:
        assert len(other.rank("kettle", "keyword")) == 1


def test_a_changed_model_is_followed_and_never_mixed(desk, fill, tmp_path):
    fill(KETTLE, ("Fan is loud", "Clean it."))
    desk.confirm("puddle on the worktop", 1)
    before = desk.ask("puddle on the worktop")
    folder = shutil.copytree(encoder_folder(desk.settings), tmp_path / "models" / "other")
    shutil.copytree(
        desk.settings.models / "en_core_web_sm-3.8.0", tmp_path / "models" / "en_core_web_sm-3.8.0"
    )
    with (folder / "onnx" / "model_quantized.onnx").open("ab") as weights:
        weights.write(b"\x32\x01x")  # a doc string: another file, the same network
    with Helpdesk(
        desk.home, replace(desk.settings, models=tmp_path / "models", encoder="other", offline=True)
    ) as changed:
        assert changed.ask("puddle on the worktop") == before
        assert desk.ask("puddle on the worktop").groups == []  # the old process leaves the new vectors alone


def test_a_full_disk_is_a_clear_error_and_loses_nothing(desk, fill):
    fill(KETTLE)
    no_room = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000))"
    result = helpdesk("--home", desk.home, "import", DATA / "sample-cases.jsonl", prelude=no_room)
    assert (result.returncode, "has room" in result.stderr, "Traceback" in result.stderr) == (1, True, False)
    assert desk.ask("kettle leaks").groups
    assert desk.import_file(DATA / "sample-cases.jsonl", dry_run=True).read == 215


def test_a_read_only_home_is_a_clear_error(tmp_path_factory):
    home = tmp_path_factory.mktemp("read-only")
    Helpdesk(home).close()
    for path in (*home.iterdir(), home):
        path.chmod(0o555)
    as_nobody = f"import os, helpdesk; helpdesk.Helpdesk({str(home) + '-warm'!r}); "
    as_nobody += f"os.chdir({str(home)!r}); os.getuid() or os.setuid(65534)"
    result = helpdesk("--home", ".", "tokens", "add", "x", prelude=as_nobody)
    assert (result.returncode, "may be written to" in result.stderr, "Traceback" in result.stderr) == (
        1,
        True,
        False,
    )


def test_a_broken_download_is_a_clear_error_and_leaves_nothing(tmp_path):
    class Refusing(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_error(403)

    Helpdesk(tmp_path).close()
    with ThreadingHTTPServer(("127.0.0.1", 0), Refusing) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{hub.server_port}"
        result = helpdesk(
            "--home", tmp_path, "ask", "x", HF_ENDPOINT=address, HELPDESK_MODELS=str(tmp_path / "models")
        )
        hub.shutdown()
    assert (result.returncode, "could not be downloaded" in result.stderr, "Traceback" in result.stderr) == (
        1,
        True,
        False,
    )
    assert list((tmp_path / "models").iterdir()) == []


def test_kills_lose_no_acknowledged_change(tmp_path):
    assert [(acknowledged > 0, lost, same) for acknowledged, lost, same in killed(tmp_path, 2)] == [
        (True, 0, True)
    ] * 2


def test_asking_while_agents_edit_and_an_import_runs(desk, fill):
    fill(KETTLE)
    figures = under_load(
        desk.home, ["printer will not print", "kettle leaks"] * 2, DATA / "sample-cases.jsonl", 4, 6
    )
    assert figures["answers"] > 0
    assert [
        figures[name] for name in ("not 200", "showing a deleted case", "drafts shown", "import's exit code")
    ] == [0] * 4


@pytest.mark.parametrize("damage", [None, b"x" * 999])
def test_a_start_from_the_snapshot_equals_one_from_the_store(desk, fill, monkeypatch, damage):
    monkeypatch.setattr("helpdesk.index.memory._MANY", 3)
    monkeypatch.setattr("helpdesk.index.postings._MERGE_AT", 10)
    fill(KETTLE, ("Fan is loud", "Clean it."), ("Quokka is loud", "Feed it."))
    path = desk.home / "index.npz"
    assert b"quokka" in path.read_bytes()
    path.write_bytes(damage or path.read_bytes())
    desk.editing.apply("delete", [1])
    fill(("Loud kettle", "Descale it."))
    with Helpdesk(desk.home) as started:
        assert started.rank("loud kettle") == desk.rank("loud kettle")
    desk.editing.erase(3)
    assert not path.exists()
