"""What a visitor and a search engine find without asking a question."""

import re
from xml.etree import ElementTree

import pytest

from helpdesk.search.browsing import PAGE
from helpdesk.web import crawling

BOTH_DATABASES = True


@pytest.fixture(autouse=True)
def base(fill):
    kitchen = {"answer": "Replace the seal.", "category": "Kitchen"}
    fill(
        kitchen | {"id": "guide/leak.md", "title": "Kettle leaks", "approved": True, "tags": ["water"]},
        kitchen | {"id": "2", "title": "Dishwasher drips", "category": "kitchen"},
        {"id": "3", "title": "Mower stalls", "answer": "Clean the filter.", "category": "Garden"},
        kitchen | {"id": "4", "title": "Kettle quokka", "status": "draft", "category": "Quokka"},
        kitchen | {"id": "5", "title": "Kettle quokka refund", "audience": "agents", "tags": ["water"]},
    )


def listed(client, address):
    return [int(number) for number in re.findall(r'href="/cases/(\d+)-', client.get(address).text)]


def addresses_in(client, address):
    return [loc.text for loc in ElementTree.fromstring(client.get(address).data).iterfind(".//{*}loc")]


def test_lists_hold_public_cases_with_approved_ones_first(desk, visit):
    client = visit()
    assert desk.browsing.categories() == {"Garden": 1, "Kitchen": 2}
    assert listed(client, "/") == listed(client, "/cases?tag=water") == [1]
    assert listed(client, "/cases?category=KITCHEN") == [1, 2]
    assert listed(client, "/cases?category=Quokka") == []
    assert not any("quokka" in client.get(address).text.lower() for address in ("/", "/cases"))


def test_pages_of_a_list_hold_each_case_once(fill, visit):
    fill(*((f"Lamp {number} flickers", "Change the bulb.") for number in range(PAGE)))
    first, second = listed(visit(), "/cases"), listed(visit(), "/cases?page=2")
    assert (len(first), len(second), len({*first, *second})) == (PAGE, 3, PAGE + 3)


def test_old_addresses_lead_to_the_readable_one_but_name_no_hidden_case(visit):
    for address in ("/cases/1", "/cases/1-an-older-title"):
        reply = visit().get(address)
        assert (reply.status_code, reply.location) == (301, "/cases/1-kettle-leaks")
    assert [visit().get(f"/cases/{number}").status_code for number in (4, 5)] == [404, 404]
    assert not any("leak.md" in visit().read(address).text for address in ("/cases/1", "/?q=kettle leaks"))


def test_suggestions_finish_the_last_word(visit):
    found = visit().post("/suggestions", data={"q": "kett"}).json["cases"]
    assert found[0] == {"title": "Kettle leaks", "page": "/cases/1-kettle-leaks"}
    assert "quokka" not in str(found)


@pytest.mark.parametrize(("offer", "offered"), [("approved", [1]), ("all", [1, 2, 3]), ("none", [])])
def test_search_engines_are_offered_what_the_team_chose(desk, visit, offer, offered):
    desk.site.change({"offer_to_search_engines": offer, "url": "https://help.acme.example"})
    client = visit()
    in_sitemap = re.findall(r"acme.example/cases/(\d+)-", " ".join(addresses_in(client, "/sitemap.xml")))
    assert sorted(map(int, in_sitemap)) == offered
    assert [
        number for number in (1, 2, 3) if "noindex" not in client.read(f"/cases/{number}").text
    ] == offered
    assert all("noindex" in client.get(address).text for address in ("/?q=kettle", "/compare?q=kettle"))
    assert "Sitemap: https://help.acme.example/sitemap.xml" in client.get("/robots.txt").text


def test_a_large_sitemap_is_split(desk, visit, monkeypatch):
    desk.site.change({"offer_to_search_engines": "all"})
    whole = addresses_in(visit(), "/sitemap.xml")
    monkeypatch.setattr(crawling, "MOST_ADDRESSES", 3)
    parts = [addresses_in(visit(), part) for part in addresses_in(visit(), "/sitemap.xml")]
    assert parts == [whole[:3], whole[3:]]


def test_the_compare_tab_can_be_hidden(desk, visit):
    assert "/compare" in visit().get("/").text
    desk.site.change({"show_compare": "false"})
    assert "/compare" not in visit().get("/").text
    assert visit().get("/compare").status_code == 404
