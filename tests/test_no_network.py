"""Once the models are there, nothing tries to connect anywhere: neither our code nor a library's."""

import json
import subprocess
import sys

import pytest

# It runs in a network namespace without any route, where the kernel counts every attempt to send.
USE_EVERYTHING = """
import json, re, socket, time
from pathlib import Path
from helpdesk import Helpdesk, group, summarize
from helpdesk.web import create_app

def attempts():
    names, counts = (line.split() for line in Path("/proc/net/snmp").read_text().splitlines()[:2])
    ipv6 = Path("/proc/net/snmp6")
    ipv6_counts = re.findall(r"Ip6OutNoRoutes\\s+(\\d+)", ipv6.read_text()) if ipv6.exists() else []
    return sum(map(int, [counts[names.index("OutNoRoutes")], *ipv6_counts]))

with Helpdesk("base") as desk:
    desk.warm_up()
    loaded = time.monotonic()
    Path("cases.csv").write_text("title,answer\\nKettle leaks,<p>Replace the seal.</p>\\n")
    desk.import_file("cases.csv", publish=True)
    desk.export("cases.xlsx")
    desk.import_file("cases.xlsx")
    client = create_app(desk).test_client()
    for page in ("/?q=kettle+leaks", "/compare?q=kettle+leaks", "/cases/1", "/api/v1/openapi.json"):
        assert client.get(page, follow_redirects=True).status_code == 200
    assert group(["It leaks.", "It is loud."]) and summarize(["Replace the seal."])
    time.sleep(max(0, loaded + 12 - time.monotonic()))  # onnxruntime would report after about nine seconds
by_helpdesk = attempts()
socket.socket().connect_ex(("127.0.0.1", 9))
print(json.dumps([by_helpdesk, attempts() - by_helpdesk]))
"""


@pytest.mark.namespace
def test_nothing_tries_to_connect_or_keeps_a_usage_record(models, desk, tmp_path):
    models.load()
    user = tmp_path / "user"
    user.mkdir()
    # Not this process's variables: they already switch the libraries' reports off.
    environment = [f"HOME={user}", f"HELPDESK_MODELS={desk.settings.models}"]
    command = ["unshare", "--map-root-user", "--net", "env", "-i", *environment, sys.executable]
    printed = subprocess.check_output([*command, "-c", USE_EVERYTHING], cwd=tmp_path)
    by_helpdesk, by_the_probe = json.loads(printed)
    assert by_helpdesk == 0
    assert by_the_probe > 0
    assert list(user.rglob("*")) == []
