"""What can be found: within a category or a tag, deep in an article, and from an awkward question."""

import json

import pytest

from helpdesk.search.methods import ANSWERING

BOTH_DATABASES = True
UPKEEP = "\n\n".join(
    f"## The {part}\n\nWipe the {part} with a damp cloth every week, and let it dry before you put it back. "
    f"A clean {part} lasts for years, and spare ones are sold in the shop. Never put the {part} in a dishwasher."
    for part in ("tank", "tray", "spout", "filter", "grinder", "jug", "lid", "basket", "hopper", "stand")
)
CHILD_LOCK = "Hold both cup buttons for five seconds to lock the panel, so that children cannot start it."


@pytest.mark.parametrize("method", ANSWERING)
def test_a_category_or_a_tag_narrows_the_cases(desk, fill, method):
    fill(
        {"id": "a", "title": "Battery drains", "answer": "Dim the screen.", "category": "Phones"},
        {"id": "b", "title": "Battery drains fast", "answer": "Replace the pack.", "tags": ["drill"]},
    )
    for scope, expected in (({"category": "phones"}, ["a"]), ({"tag": "drill"}, ["b"]), ({"tag": "no"}, [])):
        assert [hit.case.source_id for hit in desk.rank("battery drains", method, **scope)] == expected
        groups = desk.ask("battery drains", method, **scope).groups
        assert [case.source_id for group in groups for case in group.cases] == expected


def test_the_api_takes_a_category(desk, fill, visit):
    fill({"id": "a", "title": "Battery drains", "answer": "Dim the screen.", "category": "Phones"})
    for category, cards in (("Phones", 1), ("Drills", 0)):
        answer = visit().post("/api/v1/ask", json={"question": "battery drains", "category": category}).json
        assert (len(answer["groups"]), answer["doubtful"]) == (cards, not cards)


def test_the_end_of_a_long_article_is_found_by_meaning_and_quoted(desk, fill):
    fill(
        ("Owner's guide", f"{UPKEEP}\n\n## Child lock\n\n{CHILD_LOCK}"),
        ("Machine does not start", "Plug it into another socket."),
        ("Coffee tastes sour", "Choose a finer grind."),
    )
    (passage,) = desk.ask("how do I keep my kids from operating it").groups[0].summary
    assert CHILD_LOCK in passage.text
    assert "dishwasher" not in passage.text


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("My phone case 13 pro is cracked", "cover"),
        ("see case 13", "13"),
        ("404", "missing"),
        ("wont opne, it crashs", "crash"),
        ("Hi Notes keeps crashing! It started today", "crash"),
        ("convert MP3 to WAV", "to-wav"),
        ("convert WAV to MP3", "to-mp3"),
    ],
)
def test_a_question_is_read_whole(desk, fill, question, expected):
    rows = [
        ("13", "Invoice is wrong", "Download the corrected invoice."),
        ("404", "Parcel is late", "Track the parcel in your account."),
        ("cover", "Phone case is cracked", "Order a new cover under warranty."),
        ("missing", "Page shows error 404", "Clear the cache and reload the page."),
        ("crash", "Notes won't open and crashes", "Reinstall the app."),
        ("to-wav", "Converting MP3 files to WAV", "Choose Decode in the File menu."),
        ("to-mp3", "Converting WAV files to MP3", "Choose Encode in the File menu."),
    ]
    fill(*(dict(zip(("id", "title", "answer"), row, strict=True)) for row in rows))
    assert desk.ask(question).groups[0].speaker.source_id == expected


def test_the_replay_asks_only_older_cases(desk, fill, run):
    seal, fuse = "Replace the rubber seal under the lid.", "Change the fuse in the plug."
    rows = [
        ("Kettle leaks", seal),
        ("Kettle is leaking", seal),
        ("Lamp is dead", fuse),  # the same fix came only later
        ("Lamp does not light", fuse),
    ]
    cases = fill(
        *(
            {"id": f"c{day}", "title": title, "answer": answer, "created": f"2024-05-0{day}"}
            for day, (title, answer) in enumerate(rows, 1)
        )
    )
    assert [any(desk.replay(case).values()) for case in cases.values()] == [False, True, False, True]
    assert "needs 20 published cases" in run("evaluate").stderr
    fill(
        *(
            {"id": f"k{n}", "title": f"Kettle {n} leaks", "answer": seal, "created": f"2024-06-{n}"}
            for n in range(10, 30)
        )
    )
    results = json.loads(run("evaluate", "--newest", "2", "--json").stdout)
    assert [result["system"] for result in results] == list(ANSWERING)
    assert results[0]["within_three"] == 1
