"""Turns the links between imported articles into links between their cases."""

from dataclasses import replace

from helpdesk import imported
from helpdesk.store import cases, origins
from helpdesk.store.database import Connection
from helpdesk.transfer.readers.records import Record
from helpdesk.transfer.readers.references import TO_AN_ARTICLE
from helpdesk.transfer.sources import Sources


class ArticleLinks:
    """An article may link to one that comes later, so what is left open is finished once all are stored."""

    def __init__(self, sources: Sources) -> None:
        self._names = sources
        self.sources: dict[
            str, dict[str, int]
        ] = {}  # in each that has links, the cases by the digests of their files' names

    def resolved(self, connection: Connection, record: Record) -> Record:
        if record.extras or not TO_AN_ARTICLE.search(record.content.answer):
            return record
        if (source := self._names.continued(record.source)[0]) not in self.sources:
            self.sources[source] = _cases_of(connection, source)
        return replace(
            record,
            content=replace(record.content, answer=_linked(record.content.answer, self.sources[source])),
        )

    def finish(self, connection: Connection, author: str, import_id: int | None) -> None:
        for source in self.sources:
            known = _cases_of(connection, source)
            answers = cases.column(connection, "answer", list(known.values()))
            edits = {
                id_: {"answer": new} for id_, old in answers.items() if (new := _linked(old, known)) != old
            }
            cases.change(connection, edits, author, imported.UPDATED, import_id)


def _cases_of(connection: Connection, source: str) -> dict[str, int]:
    return {imported.digest(key): case_id for key, case_id in origins.cases_of(connection, source).items()}


def _linked(text: str, known: dict[str, int]) -> str:
    return TO_AN_ARTICLE.sub(lambda link: f"](/cases/{known[link[1]]}" if link[1] in known else link[0], text)
