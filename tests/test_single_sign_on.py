"""OpenID Connect, against a real provider on loopback."""

from contextlib import ExitStack
from dataclasses import replace
from datetime import timedelta

import pytest
import requests
from oidc_provider_mock import run_server_in_thread

from helpdesk import Helpdesk
from helpdesk.errors import InvalidInput
from helpdesk.settings import Settings
from helpdesk.web import create_app
from tests.conftest import Browser

ADA = {"email": "Ada@acme.example", "email_verified": True, "groups": ["staff", "support"]}


class Site:
    def __init__(self, desk, issuer):
        self.desk, self.issuer, self.app = desk, issuer, create_app(desk)
        self.app.test_client_class = Browser

    def callback(self, client, claims, subject="1"):
        """Where the provider sends the browser once this person has signed in there."""
        requests.put(f"{self.issuer}/users/{subject}", json=claims).raise_for_status()
        address = client.get("/desk/sign-in/provider?next=/compare").location
        return requests.post(address, data={"sub": subject}, allow_redirects=False).headers["Location"]

    def sign_in(self, claims, subject="1"):
        client = self.app.test_client()
        return client, client.get(self.callback(client, claims, subject))

    def roles(self):
        return {user.name: user.role for user in self.desk.accounts.users()}


@pytest.fixture
def site(desk, monkeypatch):
    monkeypatch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")  # for the provider, which has no TLS
    with ExitStack() as stack:

        def site(lifetime=timedelta(hours=1), **changes):
            server = stack.enter_context(
                run_server_in_thread(require_nonce=True, access_token_max_age=lifetime)
            )
            issuer = f"http://localhost:{server.server_port}"
            given = {
                "oidc_issuer": issuer,
                "oidc_client_id": "helpdesk",
                "oidc_client_secret": "s",
                "oidc_domains": "acme.example",
            }
            return Site(
                stack.enter_context(Helpdesk(desk.home, replace(desk.settings, **given | changes))), issuer
            )

        yield site


def test_the_role_follows_the_claim(site):
    own = site(oidc_agents="support", oidc_admins="leads", require_sign_in=True)
    client, reply = own.sign_in(ADA)
    assert (reply.location, own.roles(), client.get("/desk/cases").status_code) == (
        "/compare",
        {"ada@acme.example": "agent"},
        200,
    )
    own.sign_in(ADA | {"groups": ["leads"]})
    assert client.get("/desk/users").status_code == 200
    own.sign_in(ADA | {"groups": ["staff"]})
    assert [client.get(address).status_code for address in ("/", "/desk/cases")] == [200, 403]


@pytest.mark.parametrize(
    ("claims", "reason"),
    [
        (ADA | {"email_verified": False}, "not verified"),
        ({"email": ADA["email"], "groups": ["staff"]}, "not verified"),
        (ADA | {"email": "ada@acme.example.org"}, "domain"),
        (ADA | {"email": "ada@notacme.example"}, "domain"),
        (ADA | {"groups": "staffing"}, "none of the groups"),
    ],
)
def test_others_are_refused_and_told_why(site, claims, reason):
    own = site(oidc_groups="staff")
    _, reply = own.sign_in(claims)
    assert (reply.status_code, reason in reply.text, own.roles()) == (403, True, {})


def test_a_wrong_state_another_browser_and_a_second_use_are_refused(site):
    own = site()
    client = own.app.test_client()
    address = own.callback(client, ADA)
    assert client.get(address.replace("state=", "state=x")).status_code == 401
    assert own.app.test_client().get(address).status_code == 401
    assert own.roles() == {}
    assert [client.get(address).status_code for _ in range(2)] == [303, 401]


def test_an_expired_token_is_refused(site, caplog):
    own = site(lifetime=timedelta(minutes=-5))
    assert (own.sign_in(ADA)[1].status_code, own.roles()) == (401, {})
    assert "Expired" in caplog.text


def test_an_address_that_passes_to_another_person_does_not_take_the_account(site, desk):
    desk.accounts.add("ada@acme.example", "a long password")
    own = site()
    assert own.sign_in(ADA)[0].get("/desk/users").status_code == 200
    assert own.sign_in(ADA, subject="2")[1].status_code == 403
    desk.accounts.change("ada@acme.example", unlink=True)
    assert own.sign_in(ADA, subject="2")[1].status_code == 303


def test_a_disabled_user_stays_out(site, desk):
    own = site()
    client, _ = own.sign_in(ADA)
    desk.accounts.change("ada@acme.example", disabled=True)
    assert (own.sign_in(ADA)[1].status_code, client.get("/desk/password").status_code) == (403, 302)


def test_passwords_can_be_switched_off(site, desk):
    desk.accounts.add("bo", "a long password")
    earlier = desk.accounts.sign_in("bo", "a long password")
    own = site(password_sign_in=False)
    assert 'type="password"' not in own.app.test_client().get("/desk/sign-in").text
    assert (
        own.app.test_client().submit("/desk/sign-in", name="bo", password="a long password").status_code
        == 403
    )
    assert (own.desk.accounts.signed_in(earlier), own.sign_in(ADA)[1].status_code) == (None, 303)


def test_a_reader_reaches_nothing_of_the_desk(app, desk, visit):
    desk.accounts.add("rea", "a long password", "reader")
    reader = visit("rea")
    rules = [
        rule for rule in app.url_map.iter_rules() if rule.rule.startswith("/desk") and not rule.arguments
    ]
    reached = {
        rule.rule for rule in rules if "GET" in rule.methods and reader.get(rule.rule).status_code == 200
    }
    assert reached == {"/desk/sign-in", "/desk/password"}
    assert reader.submit("/desk/cases/new", title="A", answer="B").status_code == 403


@pytest.mark.parametrize(
    "given",
    [
        {"password_sign_in": False},
        {"oidc_issuer": "https://id.example", "oidc_client_id": "x"},
        {"oidc_issuer": "http://id.example", "oidc_client_id": "x", "oidc_domains": "acme.example"},
    ],
)
def test_settings_that_would_lock_all_out_or_let_all_in_are_refused(given):
    with pytest.raises(InvalidInput, match="HELPDESK_OIDC"):
        Settings(**given)
