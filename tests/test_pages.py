import re
from html import unescape

import pytest

from helpdesk.web import create_app
from helpdesk.web.markup import render


@pytest.fixture(scope="module")
def client(sample):
    return create_app(sample).test_client()


def test_a_passage_links_to_its_highlighted_place(client, sample):
    passage = sample.ask("printer won't print").groups[0].summary[0]
    page = client.get("/", query_string={"q": "printer won't print"}).text
    assert "Things to try, likeliest first" in page
    link = unescape(re.search(r'href="(/cases/[^"]+)#quote"', page)[1])
    marked = " ".join(re.findall(r"<mark[^>]*>(.*?)</mark>", client.get(link).text))
    assert re.findall("[a-z]+", unescape(marked)) == re.findall("[a-z]+", passage.text)


def test_customers_see_no_scores_outside_the_explanation(client):
    shown, _, folded = client.post("/", data={"q": "my laptop is slow"}).text.partition('class="explanation"')
    assert not re.search(r"SNMF|SLSS|\b0\.\d\d", shown)
    assert all(part in folded for part in ("A1", "WordNet", "Meaning", "<svg"))


def test_no_match_says_what_to_do(client):
    assert "Try other words" in client.get("/?q=banana+bread+recipe").text


@pytest.mark.parametrize("method", ["semantic", "paper"])
def test_compare_marks_what_one_side_found(client, method):
    page = client.get("/compare", query_string={"q": "my phone will not charge", "method": method}).text
    assert all(part in page for part in ("Only here", "<mark>", " ms for Whoosh"))


def test_a_draft_has_no_page(desk, fill):
    case = fill(("Secret", "Plan"), publish=False)["c0"]
    client = create_app(desk).test_client()
    assert client.get(f"/cases/{case.id}").status_code == client.get(f"/cases/{10**30}").status_code == 404


def test_an_overlong_question_is_refused_and_kept(client):
    response = client.post("/", data={"q": "word " * 11_000})
    assert response.status_code == 400
    assert "limit is 50,000" in response.text
    assert "word word" in response.text


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("1. a\n2. `b`", "<ol>\n<li>a</li>\n<li><code>b</code></li>\n</ol>"),
        ("see https://example.com/a_b.", '<a href="https://example.com/a_b" rel="nofollow noreferrer">'),
        (r"c:\users\<you>\*.msf and __init__", r"c:\users\&lt;you&gt;\*.msf and __init__"),
        ("[x](javascript:alert(1)) <script>", "[x](javascript:alert(1)) &lt;script&gt;"),
    ],
)
def test_markdown(text, html):
    assert html in render(text)
