"""Works off the cases that have no analysis by the present model."""

import logging
from collections.abc import Callable, Sequence

from helpdesk.algorithms.arrays import quantize
from helpdesk.cases import Case
from helpdesk.service.base import Base
from helpdesk.store import analyses, cases, wordings
from helpdesk.store.database import in_batches
from helpdesk.text.analysis import Analysis, analyse
from helpdesk.text.cleaning import for_encoder, gist

Progress = Callable[[str, int, int | None], None]  # stage, done, total if known
_BATCH = 96
_REDONE_AT_ONCE = 2_000


def unobserved(stage: str, done: int, total: int | None) -> None:
    """The `Progress` of a caller that does not watch."""


def analysed(base: Base, batch: Sequence[Case]) -> list[tuple[Case, Analysis]]:
    return list(zip(batch, analyse(batch, base.models), strict=True)) if batch else []


def analyse_cases(base: Base, ids: Sequence[int]) -> None:
    with base.database.read() as connection:
        batch = list(cases.get(connection, ids).values())
    done = analysed(base, batch)
    with base.database.write() as connection:
        analyses.save(connection, done, base.model)


def analyse_waiting(base: Base, progress: Progress = unobserved) -> None:
    """Each batch commits, so an interrupted run loses seconds."""
    encode_wordings(base)
    with base.database.read() as connection:
        total, done = analyses.count_waiting(connection, base.model), 0
    while True:
        base.settle()
        with base.database.write() as connection:
            ids = analyses.claim(connection, base.model, _BATCH)
        if not ids:
            return
        progress("Analysing", done, max(total, done + len(ids)))
        analyse_cases(base, ids)
        done += len(ids)
        progress("Analysing", done, max(total, done))


def follow_model(base: Base) -> None:
    """After a change of model, a small base is analysed again at once. A large one is left to a worker."""
    with base.database.read() as connection:
        outdated = analyses.count_outdated(connection, base.model)
    if outdated > _REDONE_AT_ONCE:
        advice = "until `helpdesk serve` or `helpdesk worker` has analysed them with the present model"
        logging.getLogger("helpdesk").warning("%d cases are found by their words only, %s.", outdated, advice)
    elif outdated:
        analyse_waiting(base)


def reindex(base: Base, progress: Progress) -> None:
    with base.database.write() as connection:
        analyses.discard_all(connection)
    analyse_waiting(base, progress)
    if base.shared_index:
        base.shared_index.rebuild()
    base.discard_index_files()
    progress("Indexing for keyword search", 0, None)
    base.keywords.catch_up()


def has_waiting(base: Base) -> bool:
    with base.database.read() as connection:
        stale = analyses.any_waiting(connection, base.model) or wordings.of_other_models(
            connection, base.model
        )
    return bool(stale) or (base.shared_index is not None and base.shared_index.is_behind())


def question_vector(base: Base, text: str) -> bytes:
    return quantize(base.models.encoder.encode(for_encoder(gist(text)))).tobytes()


def encode_wordings(base: Base) -> None:
    with base.database.read() as connection:
        stale = wordings.of_other_models(connection, base.model)
    for batch in in_batches(stale, _BATCH):
        vectors = {wording.id: question_vector(base, wording.text) for wording in batch}
        with base.database.write() as connection:
            wordings.set_vectors(connection, vectors, base.model)
