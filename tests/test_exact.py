"""Codes, typos, other scripts and reversals, each among the sample's other cases."""

import json

import pytest

from helpdesk import Helpdesk, similarity
from helpdesk.resources import DATA

WANTED = {
    "0x8024402C": "Update fails with 0x8024402c",
    "error 8024402f": "Update fails with 0x8024402F",
    "2.10.4": "Firmware 2.10.4 reboots the hub",
    "2.4.10": "Firmware 2.4.10 reboots the hub",
    "ZR550GRY": "Filter for the ZR550-GRY",
    "zr560": "Filter for the ZR560-GRY",
    "ＺＲ５５０": "Filter for the ZR550-GRY",
    "C++": "Samples in C++ fail to link",
    "F#": "Samples in F# fail to link",
    "francois": "François appears as Fran?ois",
    "ebook refund": "Refund for an e-book",
    "蓝牙": "蓝牙耳机没有声音",
    "thermostat calibraton": "Calibration of the thermostat",
    "hygrometer": "What does the hygrometer measure?",
    "copy contacts from my tablet to my watch": "Copy contacts from tablet to watch",
    "copy contacts from my watch to my tablet": "Copy contacts from watch to tablet",
    "I can upload videos but not download them": "Can upload but cannot download",
    "uploading works, downloading does not": "Can upload but cannot download",
    "I can download videos but not upload them": "Can download but cannot upload",
}


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exact")
    rows = [
        {"id": f"T-{4500 + at}", "title": t, "answer": "Contact us."}
        for at, t in enumerate(dict.fromkeys(WANTED.values()))
    ]
    rows += [
        {"id": f"p{n}", "title": f"Forgot the password of account {n}", "answer": "Reset it."}
        for n in range(10)
    ]
    rows.append({"id": "p10", "title": "Forgot the pasword", "answer": "Reset it."})
    others = (DATA / "sample-cases.jsonl").read_text().splitlines()[:80]
    (folder / "cases").write_text("\n".join([*map(json.dumps, rows), *others]))
    with Helpdesk(folder) as desk:
        desk.import_file(folder / "cases", publish=True)
        yield desk


@pytest.mark.parametrize("question", WANTED)
def test_its_case_comes_first(base, question):
    assert base.ask(question).groups[0].cases[0].title == WANTED[question]


@pytest.mark.parametrize("question", ["4507", "T-4507", "#4507", "what happened to ticket 4507?"])
def test_a_case_number_finds_its_case(base, question):
    assert base.ask(question).groups[0].cases[0].source_id == "T-4507"


@pytest.mark.parametrize("question", ["password", "pasword"])
def test_a_typo_in_one_case_hides_none(base, question):
    found = {case.source_id for group in base.ask(question).groups for case in group.cases}
    assert found >= {f"p{n}" for n in range(11)}


@pytest.mark.parametrize("size", [1, 10])
def test_no_match_on_a_tiny_base(desk, fill, size):
    lines = (DATA / "sample-cases.jsonl").read_text().splitlines()[: size - 1]
    fill({"title": "My kettle leaks", "answer": "Replace the seal under the lid."}, *map(json.loads, lines))
    assert desk.ask("water drips out of the kettle").groups[0].cases[0].title == "My kettle leaks"
    assert desk.ask("banana bread recipe").groups == desk.ask("how do I file my taxes").groups == []


@pytest.mark.parametrize(
    "sentences",
    [
        [
            "Move files from server to desktop",
            "Transfer documents from a server to a desktop",
            "Move files from desktop to server",
        ],
        ["How can I enable the alarm?", "Switch the alarm on", "How can I disable the alarm?"],
        ["The scanner jams the feeder", "The feeder is jammed by the scanner", "The feeder jams the scanner"],
    ],
)
def test_a_paraphrase_is_closer_than_a_reversal(sentences):
    matrix = similarity(sentences)
    assert matrix[0, 1] > matrix[0, 2]
