"""The time of every other feature, through the interface that people use, on a small and a large base."""

import re
import shutil
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks import scale
from benchmarks.shared import SETTINGS, arguments, print_table
from helpdesk import Helpdesk, group, summarize
from helpdesk.search.methods import SUMMARIZING_TEXTS
from helpdesk.text.sentences import sentences
from helpdesk.web import create_app


def features(desk: Helpdesk, data: Path, scratch: Path) -> Iterator[tuple[str, Callable[[], object]]]:
    client = create_app(desk).test_client()
    desk.accounts.add("bench", "a long password")
    token = {
        "csrf_token": re.findall('name="csrf_token" value="([^"]+)"', client.get("/desk/sign-in").text)[0]
    }
    client.post("/desk/sign-in", data=token | {"name": "bench", "password": "a long password"})
    bearer = {"Authorization": f"Bearer {desk.integrations.add_token('bench')}"}
    for question in scale.questions(data, "short")[:300]:
        desk.feedback.unsolved(desk.feedback.log(desk.ask(question)), question)

    def request(method: str, address: str, **options: Any) -> Callable[[], object]:
        def send() -> None:
            assert client.open(address, method=method, **options).status_code < 400, address

        return send

    ticket = {"source_id": "new", "title": "Tabs crash", "answer": "Turn off hardware acceleration."}
    request("POST", "/api/v1/cases", json=ticket | {"source_id": "warm"}, headers=bearer)()
    yield "Start page", request("GET", "/")
    yield "Start page again", request("GET", "/")
    yield "Browse, page 900", request("GET", "/cases?page=900")
    yield "Suggestions", request("POST", "/suggestions", data={"q": "bookmarks are go"})
    desk.site.change({"offer_to_search_engines": "all"})
    yield "Sitemap of every case, first part", request("GET", "/sitemap-1.xml")
    yield "Case page, with related cases", request("GET", "/cases/500", follow_redirects=True)
    yield "API: ask", request("POST", "/api/v1/ask", json={"question": "bookmarks are gone"})
    yield "API: upsert a ticket", request("POST", "/api/v1/cases", json=ticket, headers=bearer)
    yield "Desk: list", request("GET", "/desk/cases?page=7")
    yield "Desk: search", request("GET", "/desk/cases?q=bookmarks+lost")
    yield "Desk: editor", request("GET", "/desk/cases/500")
    yield "Desk: due for review", request("GET", "/desk/review")
    yield "Desk: common fixes, first look", request("GET", "/desk/fixes")
    yield "Desk: common fixes again", request("GET", "/desk/fixes")
    largest = desk.common_fixes.every()[0].case_ids[0]
    yield "Desk: draft the largest fix", request("POST", "/desk/fixes", data=token | {"case": largest})
    draft = desk.common_fixes.draft(largest).answer.id
    desk.bulk.apply("publish", [draft])
    yield "Desk: approve it", request("POST", "/desk/cases", data=token | {"action": "approve", "id": draft})
    yield "The answer after approving", request("GET", "/?q=bookmarks+are+gone")
    yield "Desk: outdated, first look", request("GET", "/desk/outdated")
    yield "Desk: outdated again", request("GET", "/desk/outdated")
    yield "Desk: answer a ticket", request("GET", "/desk/answer?q=bookmarks+are+gone")
    yield "Desk: write the reply", request("GET", f"/desk/answer/reply?q=bookmarks+are+gone&use={draft}")
    yield "Desk: questions", request("GET", "/desk/insights/questions")
    yield "Desk: duplicates", request("GET", "/desk/duplicates")
    yield "Desk: merge", request("POST", "/desk/cases/2/merge", data=token | {"into": 1})
    yield "Desk: insights, first look at 300 gaps", request("GET", "/desk/insights")
    yield "Desk: insights again", request("GET", "/desk/insights")
    for suffix in ("jsonl", "csv", "xlsx"):
        yield f"Export to {suffix}", partial(desk.export, scratch / f"out.{suffix}")
    yield "Backup", partial(desk.back_up, scratch / "backup")
    desk.editing.apply("unpublish", [case.id for case in desk.cases()])
    yield "Desk: review queue", request("GET", "/desk/drafts")
    yield "Desk: publish all", request("POST", "/desk/cases", data=token | {"action": "publish", "all": 1})
    yield "The answer after that", request("GET", "/?q=bookmarks+are+gone")


def timed(data: Path, size: int) -> dict[str, str]:
    with scale.base(data, size) as kept, tempfile.TemporaryDirectory() as scratch:
        home = shutil.copytree(kept.home, Path(scratch) / "home", ignore=shutil.ignore_patterns("keyword*"))
        with Helpdesk(home, SETTINGS) as desk:
            return {
                name: f"{1000 * scale.seconds(act):,.0f}" for name, act in features(desk, data, Path(scratch))
            }


def main() -> None:
    data = arguments(__doc__).parse_args().data
    small, large = timed(data, 1_000), timed(data, 100_000)
    print_table(["ms", "1,000 cases", "100,000 cases"], ([name, small[name], large[name]] for name in small))
    every = [sentence for text in scale.questions(data, "long") for sentence in sentences(text)]
    acts: dict[str, Callable[[list[str]], object]] = {
        f"`summarize`, `{m}`": partial(summarize, words=200, method=m) for m in SUMMARIZING_TEXTS
    }
    rows = (
        [name, *(f"{1000 * scale.seconds(partial(act, every[:n])):,.0f}" for n in (50, 5_000))]
        for name, act in (acts | {"`group`": group}).items()
    )
    print_table(["ms", "50 sentences", "5,000 sentences"], rows)


if __name__ == "__main__":
    main()
