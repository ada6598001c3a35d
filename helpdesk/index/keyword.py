"""The keyword baseline: Whoosh's BM25F over the same three fields, stemmed, with words joined by OR."""

import shutil
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock

from helpdesk.cases import EVERYTHING, SEARCHED_FIELDS, Case, Scope
from helpdesk.errors import HelpdeskError, OutOfTime
from helpdesk.fields import Audience
from helpdesk.store import cases, changes, listing, metadata
from helpdesk.store.database import Connection, Database

with warnings.catch_warnings(action="ignore"):  # Whoosh's source predates Python's present syntax checks
    import whoosh.codec.whoosh3  # noqa: F401
    from whoosh import analysis, collectors, fields, highlight, index, query, searching

FOLDER = "keyword-index"
_ANALYZER = analysis.StemmingAnalyzer()
_SNIPPET, _SURROUND = 220, 70  # characters in all, and on each side of a matched word
_WRITER_MEGABYTES = 256  # more indexes faster


class Snippet(NamedTuple):
    field: str
    start: int
    end: int
    marks: list[tuple[int, int]]  # the matched words, as positions in the field


class KeywordIndex:
    """Of all the cases that an audience may see. It catches up with the change log before each search."""

    def __init__(self, database: Database, home: Path, audience: Audience) -> None:
        self._database, self._audience = database, audience
        self._folder = home / (FOLDER if audience is Audience.EVERYONE else f"{audience}-{FOLDER}")
        self._lock = FileLock(f"{self._folder}.lock")
        self._epoch = ""
        self._stamp = ""
        self._searcher: Any = None
        self._numbers: dict[int, int] = {}

    def search(
        self, text: str, limit: int, scope: Scope = EVERYTHING, seconds: float | None = None
    ) -> list[tuple[int, float]]:
        """Ids and scores. The query is built from the words, so no question is a syntax error."""
        wanted = query.Or(
            [query.Term(name, word) for word in sorted(words(text)) for name in SEARCHED_FIELDS]
        )
        with self._lock:
            try:
                return self._search(wanted, limit, scope, seconds)
            except HelpdeskError:
                raise
            except Exception:  # a damaged file can raise nearly anything in Whoosh
                self.discard()
                return self._search(wanted, limit, scope, seconds)

    def catch_up(self) -> None:
        self.search("", 1)

    def discard(self) -> None:
        with self._lock:
            self.close()
            shutil.rmtree(self._folder, ignore_errors=True)

    def close(self) -> None:
        if self._searcher is not None:
            self._searcher.close()
        self._searcher, self._stamp, self._numbers = None, "", {}

    def _search(
        self, wanted: Any, limit: int, scope: Scope, seconds: float | None
    ) -> list[tuple[int, float]]:
        with self._database.read() as connection:
            latest, self._epoch = changes.latest(connection), metadata.get(connection, metadata.EPOCH)
            if self._stamp != f"{self._epoch} {latest}":
                self.close()
                self._searcher = self._updated(connection, latest).searcher()
                self._stamp = f"{self._epoch} {latest}"
            allowed = self._documents(listing.ids_within(connection, scope)) if scope.is_narrowed else None
        if allowed is not None and not allowed:  # Whoosh would take an empty filter for none
            return []
        collector = self._searcher.collector(limit=limit)
        if seconds is not None:
            collector = collectors.TimeLimitCollector(collector, seconds, use_alarm=False)
        if allowed:  # outermost, since a wrapped filter is passed over
            collector = collectors.FilterCollector(collector, allowed)
        try:
            self._searcher.search_with_collector(wanted, collector)
        except searching.TimeLimit:
            raise OutOfTime from None
        return [(int(hit["id"]), hit.score) for hit in collector.results()]

    def _documents(self, ids: list[int]) -> set[int]:
        """Whoosh's own numbers for these cases."""
        self._numbers = self._numbers or {
            int(stored["id"]): number for number, stored in self._searcher.reader().iter_docs()
        }
        return {self._numbers[case_id] for case_id in ids if case_id in self._numbers}

    def _updated(self, connection: Connection, latest: int) -> Any:
        stamp = self._folder / "position"
        signature, _, position = (stamp.read_text(errors="replace") if stamp.exists() else "").rpartition(" ")
        if signature == self._signature() and position.isdigit() and int(position) <= latest:
            stored = index.open_dir(self._folder)
            if int(position) < latest:
                self._replay(stored, connection, changes.since(connection, int(position), latest))
        else:
            self.discard()
            self._folder.mkdir(0o700)
            text = {name: fields.TEXT(analyzer=_ANALYZER) for name in SEARCHED_FIELDS}
            stored = index.create_in(self._folder, fields.Schema(id=fields.ID(stored=True), **text))
            with stored.writer(limitmb=_WRITER_MEGABYTES) as writer:
                for case in cases.findable(connection, self._audience):
                    writer.add_document(**_document(case))
        stamp.write_text(f"{self._signature()} {latest}")
        return stored

    def _signature(self) -> str:
        """It differs for another base, and after a file was lost or a writer was killed halfway."""
        return f"{self._epoch} {sorted((path.name, path.stat().st_size) for path in self._folder.glob('*MAIN_*.*'))}"

    def _replay(self, stored: Any, connection: Connection, ids: list[int]) -> None:
        with stored.writer(limitmb=_WRITER_MEGABYTES) as writer, stored.searcher() as searcher:
            for case_id in ids:
                writer.delete_by_term("id", str(case_id), searcher)
            for case in cases.findable(connection, self._audience, ids):
                writer.add_document(**_document(case))


def words(text: str) -> set[str]:
    return {token.text for token in _ANALYZER(text)}


def snippet(case: Case, wanted: set[str]) -> Snippet:
    """The part of the case that holds most of the words, by Whoosh's own fragment scoring."""
    score, best = 0.0, Snippet("answer", 0, min(len(case.answer), _SNIPPET), [])
    fragmenter = highlight.ContextFragmenter(maxchars=_SNIPPET, surround=_SURROUND)
    for name in ("answer", "question"):
        text = getattr(case, name)
        tokens = _marked(_ANALYZER(text, chars=True, removestops=False), wanted)
        for fragment in fragmenter.fragment_tokens(text, tokens):
            if (worth := highlight.BasicFragmentScorer()(fragment)) > score:
                marks = [(token.startchar, token.endchar) for token in fragment.matches]
                score, best = worth, Snippet(name, fragment.startchar, fragment.endchar, marks)
    return best


def _marked(tokens: Iterator[Any], wanted: set[str]) -> Iterator[Any]:
    """A stop word is not in the index, so it is no match even where it equals a stem, as "on" does that of "one"."""
    for token in tokens:
        token.matched = token.text in wanted and not token.stopped
        yield token


def _document(case: Case) -> dict[str, str]:
    texts = {name: getattr(case, name) for name in SEARCHED_FIELDS}
    return texts | {"id": str(case.id), "question": f"{case.question}\n{case.merged_text}"}
