"""The page of a long list that a request asks for."""

from typing import NamedTuple

from flask import request


class Paging(NamedTuple):
    total: int
    size: int
    number: int
    pages: int

    @property
    def offset(self) -> int:
        return (self.number - 1) * self.size


def requested(total: int, size: int, name: str = "page") -> Paging:
    """Past the end it is the last page, as after its last row was dealt with."""
    pages = max(1, -(-total // size))
    return Paging(total, size, min(max(1, request.args.get(name, 1, type=int)), pages), pages)
