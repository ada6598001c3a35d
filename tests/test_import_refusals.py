"""A file that cannot be read is refused with its cause, and changes nothing."""

import gzip
import json

import pytest

from helpdesk.errors import BadFile
from tests.tickets import FIX, comment, zendesk, zipped

TICKET = zendesk(comment(2, FIX))
LINE = json.dumps(TICKET) + "\n"
REFUSED = {
    "JSON export": "Id,Requester,Subject,Status\n1,A,B,Solved\n",
    "nested deeper": "[" * 100_000,
    "cut off after record 1. Export or download it again": json.dumps([TICKET, TICKET])[:-50],
    "damaged": gzip.compress(LINE.encode())[:-20],
    "packed deeper": gzip.compress(gzip.compress(gzip.compress(LINE.encode()))),
    "not usable XML": '<?xml version="1.0"?><!DOCTYPE posts [<!ENTITY a "b">]><posts>&a;</posts>',
    "Columns found: x, y": '{"x": 1, "y": 2}\n',
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_clear_refusal(desk, write, message):
    with pytest.raises(BadFile, match=message):
        desk.import_file(write(REFUSED[message]))
    assert desk.cases() == desk.imports.newest() == []


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped({"a.csv": data})])
def test_a_file_that_unpacks_past_the_limit_is_refused(desk, write, monkeypatch, pack):
    monkeypatch.setattr("helpdesk.transfer.readers.archives.ANY_RATIO_UP_TO", 1 << 20)
    with pytest.raises(BadFile, match="unpacks past the limit"):
        desk.import_file(write(pack(bytes(8 << 20))))
