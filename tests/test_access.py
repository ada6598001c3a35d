import re
from dataclasses import replace

import pytest

from helpdesk import Helpdesk
from helpdesk.errors import InvalidInput
from helpdesk.store.database import FILE_NAME
from helpdesk.web import create_app

FOR_ANYONE = {
    "/static/1",
    "/desk/sign-in",
    "/desk/sign-in/provider",
    "/desk/sign-in/callback",
    "/desk/setup/1",
    "/logo",
    "/robots.txt",
    "/brand.css",
    "/healthz",
    "/readyz",
    "/api/v1/openapi.json",
}
FOR_CUSTOMERS = {
    *("/", "/compare", "/suggestions", "/feedback", "/contact", "/sitemap.xml", "/sitemap-1.xml"),
    *("/cases", "/cases/1", "/cases/1-1", "/cases/1/helped", "/images/1"),
    *(f"/api/v1/{name}" for name in ("ask", "compare", "summarize", "feedback")),
}


def routes(app):
    for rule in app.url_map.iter_rules():
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            yield method, re.sub(r"<[^>]+>", "1", rule.rule)


def refuses(response):
    return response.status_code == 401 or "/desk/sign-in" in (response.location or "")


@pytest.mark.parametrize("internal", [False, True])
def test_every_route_outside_the_public_list_refuses_a_visitor(desk, internal):
    with Helpdesk(desk.home, replace(desk.settings, require_sign_in=internal)) as served:
        app = create_app(served)
        reached = {
            path for method, path in routes(app) if not refuses(app.test_client().open(path, method=method))
        }
    assert reached == FOR_ANYONE | (set() if internal else FOR_CUSTOMERS)


def test_every_form_of_the_desk_needs_its_csrf_token(app, visit):
    admin = visit("ada")
    posts = [path for method, path in routes(app) if method == "POST" and path.startswith("/desk")]
    assert len(posts) > 15
    assert all("CSRF" in admin.post(path).text for path in posts)


def test_agents_cannot_do_what_admins_can(visit, fill):
    fill(("A", "B"))
    admin, agent = visit("ada"), visit("bo")
    assert (
        agent.get("/desk/users").status_code == agent.submit("/desk/cases/1/erase", sure=1).status_code == 403
    )
    assert admin.submit("/desk/users", name="bo", role="admin").status_code == 303
    assert agent.get("/desk/users").status_code == 200


@pytest.mark.parametrize("change", [{"disabled": True}, {"password": "another password"}])
def test_disabling_or_a_new_password_ends_sign_ins(desk, visit, change):
    admin, agent = visit("ada"), visit("bo")
    desk.accounts.change("bo", **change)
    assert refuses(agent.get("/desk/cases"))
    assert not refuses(admin.get("/desk/cases"))


def test_a_copied_cookie_dies_with_the_sign_out(app, visit):
    admin, thief = visit("ada"), visit()
    cookie = admin.get_cookie(app.config["SESSION_COOKIE_NAME"])
    assert (cookie.http_only, cookie.same_site) == (True, "Lax")
    thief.set_cookie(cookie.key, cookie.value)
    admin.submit("/desk/sign-out")
    assert refuses(thief.get("/desk/cases"))
    assert "Secure" in visit().get("https://localhost/desk/sign-in").headers["Set-Cookie"]


def test_wrong_passwords_are_throttled(visit):
    visit("ada")
    guesser = visit()
    codes = [guesser.submit("/desk/sign-in", name="Ada", password="guess").status_code for _ in range(6)]
    assert codes == [401] * 5 + [429]
    assert guesser.submit("/desk/sign-in", name="ada", password="a long password").status_code == 429
    assert not refuses(visit("bo").get("/desk/cases"))


@pytest.mark.parametrize(
    "target", ["//example.com", "https://example.com", "/\\example.com", "/\t/example.com"]
)
def test_signing_in_never_leads_to_another_site(visit, target):
    visit("ada")
    response = visit().submit(
        "/desk/sign-in?next=" + target.replace("\t", "%09"), name="ada", password="a long password"
    )
    assert response.location == "/desk/cases"


def test_the_setup_link_works_once(desk, visit):
    link = f"/desk/setup/{desk.accounts.new_setup_token()}"
    assert visit().submit(link + "x", name="eve", password="a long password").status_code == 404
    assert visit().submit(link, name="ada", password="a long password").status_code == 303
    assert visit().submit(link, name="eve", password="a long password").status_code == 404
    assert [(user.name, user.role) for user in desk.accounts.users()] == [("ada", "admin")]
    assert desk.accounts.new_setup_token() is None
    with pytest.raises(InvalidInput, match="only admin"):
        desk.accounts.change("ada", disabled=True)


def test_users_from_the_command_line(run, desk, tmp_path):
    assert run("users", "add", "ada", input="short\n").exit_code == 1
    run("users", "add", "ada", input="a long password\n")
    assert run("users", "list").stdout == "ada\tadmin\tactive\n"
    assert desk.accounts.sign_in("ada", "a long password")
    assert not any(b"a long password" in path.read_bytes() for path in desk.home.glob(FILE_NAME + "*"))
    with Helpdesk(tmp_path / "other") as other:
        assert other.accounts.secret_key() != desk.accounts.secret_key()
