"""What a released version stored opens whole. The files in released/ were written by that version."""

import shutil
from datetime import date
from pathlib import Path

import pytest

from helpdesk import Helpdesk
from helpdesk.store.database import FILE_NAME

RELEASED = Path(__file__).parent / "released"


def check_the_cases(desk):
    cases = {case.source_id: case for case in desk.cases()}
    assert {number: case.status for number, case in cases.items()} == {
        "K1": "published",
        "F1": "published",
        "T1": "draft",
        "77": "published",
    }
    kettle = desk.editing.details(cases["K1"].id)
    assert (kettle.case.tags, kettle.case.created) == (("kettle", "leak"), date(2024, 3, 25))
    assert (kettle.notes, [case.source_id for case in kettle.merged]) == ("Batch 7 is affected.", ["K2"])
    assert kettle.history[0].fields["answer"] == "Replace the seal under the lid."
    assert [mask.text for mask in desk.editing.details(cases["F1"].id).imported.masks] == ["jo@example.com"]
    assert [message.private for message in desk.editing.details(cases["77"].id).imported.thread] == [
        False,
        True,
        False,
    ]
    assert desk.ask("my worktop is wet every morning").groups[0].cases[0].source_id == "K1"
    assert "T1" not in [hit.case.source_id for hit in desk.rank("Toaster trips the fuse")]


@pytest.mark.parametrize("path", sorted(RELEASED.glob("database-*")), ids=lambda path: path.stem)
def test_a_released_database_opens_whole(path, tmp_path):
    shutil.copyfile(path, tmp_path / FILE_NAME)
    with Helpdesk(tmp_path) as desk:
        check_the_cases(desk)
        assert [case.source_id for case in desk.cases("deleted")] == ["L1"]
        assert desk.accounts.sign_in("ada", "a long password")
        assert [token.name for token in desk.integrations.tokens()] == ["hook"]
        assert [question.contact for question in desk.feedback.passed_on()] == ["jo@example.com"]
        assert desk.rank("ventilator")[0].case.source_id == "F1"


@pytest.mark.parametrize("path", sorted(RELEASED.glob("export-*")), ids=lambda path: path.stem)
def test_a_released_export_imports_whole(path, desk):
    assert desk.import_file(path).failed == 0
    check_the_cases(desk)
