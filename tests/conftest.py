import html
import json
import re
from contextlib import nullcontext
from itertools import count

import pytest
from click.testing import CliRunner
from flask.testing import FlaskClient
from hypothesis import HealthCheck, settings

from harness.databases import new_database
from helpdesk import Helpdesk
from helpdesk.cli import commands
from helpdesk.resources import DATA
from helpdesk.settings import Settings
from helpdesk.text.models import Models
from helpdesk.web import create_app

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def models():
    return Models(Settings.from_environment())


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """The sample base, published. Tests leave its cases as they are."""
    with Helpdesk(tmp_path_factory.mktemp("sample"), Settings.from_environment().for_scratch_base()) as desk:
        desk.import_file(DATA / "sample-cases.jsonl", publish=True)
        yield desk


def pytest_generate_tests(metafunc):
    """The modules that say so run on both databases."""
    if getattr(metafunc.module, "BOTH_DATABASES", False) and "database" in metafunc.fixturenames:
        metafunc.parametrize(
            "database", ["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)], indirect=True
        )


@pytest.fixture
def database(request, monkeypatch):
    with new_database() if getattr(request, "param", "") == "postgres" else nullcontext("") as url:
        monkeypatch.setenv("HELPDESK_DATABASE_URL", url)
        yield url


@pytest.fixture
def other_base(tmp_path):
    with Helpdesk(tmp_path / "other", Settings.from_environment().for_scratch_base()) as desk:
        yield desk


@pytest.fixture
def desk(tmp_path, database):
    with Helpdesk(tmp_path / "home") as desk:
        yield desk


@pytest.fixture
def write(tmp_path):
    """Writes text, bytes, or a list of objects as JSON Lines, and returns the path."""
    numbers = count()

    def write(content, name=None):
        if isinstance(content, list):
            content = "".join(json.dumps(item) + "\n" for item in content)
        path = tmp_path / (name or f"file{next(numbers)}")
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def fill(desk, write):
    """Publishes cases given as (title, answer) or as objects, and returns all cases by source id."""

    def fill(*cases, publish=True):
        rows = [
            case if isinstance(case, dict) else {"id": f"c{at}", "title": case[0], "answer": case[1]}
            for at, case in enumerate(cases, len(desk.cases()))
        ]
        assert desk.import_file(write(rows), publish=publish).failed == 0
        return {case.source_id: case for case in desk.cases()}

    return fill


@pytest.fixture
def run(tmp_path):
    def run(*arguments, **options):
        words = ["--home", tmp_path / "home", *arguments]
        return CliRunner().invoke(commands, list(map(str, words)), catch_exceptions=False, **options)

    return run


@pytest.fixture
def app(desk):
    return create_app(desk)


class Browser(FlaskClient):
    """A test client that sends the CSRF token with its forms, as a browser would."""

    def submit(self, address, follow=False, **fields):
        token = re.search(r'name="csrf_token" value="([^"]+)"', self.get("/desk/sign-in").text)[1]
        return self.post(address, data={"csrf_token": token, **fields}, follow_redirects=follow)

    def read(self, address):
        """The page that a browser ends on."""
        return self.get(address, follow_redirects=True)

    def hidden_fields(self, address):
        """The first value of each hidden field of that page."""
        found = re.findall(r'<input type="hidden" name="([^"]+)" value="([^"]*)"', self.get(address).text)
        return {name: html.unescape(value) for name, value in reversed(found)}


@pytest.fixture
def visit(app, desk):
    """Returns a new visitor or, given a name, a signed-in user. The first user is an admin."""
    app.test_client_class = Browser

    def visit(name=None):
        client = app.test_client()
        if name:
            if name not in [user.name for user in desk.accounts.users()]:
                desk.accounts.add(name, "a long password")
            assert client.submit("/desk/sign-in", name=name, password="a long password").status_code == 303
        return client

    return visit
