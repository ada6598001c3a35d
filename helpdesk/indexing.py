"""Keeps what is derived from the cases up to date: their analyses, and through those the indexes."""

import logging
from collections.abc import Sequence

import numpy as np

from helpdesk import visibility
from helpdesk.algorithms.arrays import Integers, quantize
from helpdesk.cases import Case, Scope, Status
from helpdesk.context import Context, Curation
from helpdesk.fields import Audience
from helpdesk.progress import Progress, no_progress
from helpdesk.store import analyses, cases, imports, listing, replacements, synonyms, wordings
from helpdesk.store.database import in_batches
from helpdesk.text.analysis import Analysis, analyse
from helpdesk.text.cleaning import for_encoder
from helpdesk.text.messages import problem_text
from helpdesk.text.synonyms import Synonyms

_BATCH = 96  # cases in one transaction; more are quicker, and an interruption loses more
_RECENT_IMPORTS = 50
_KEPT_SCOPES = 32  # each takes 8 bytes a case
_REDONE_AT_ONCE = 2_000  # cases, about half a minute; the first question waits for that


def catch_up(context: Context, audience: Audience = Audience.AGENTS) -> None:
    """Brings the audience's index, the synonyms and the curation up to date with every committed change."""
    if context.position < 0:
        _reanalyse_if_model_changed(context)
    log_expired(context)
    position = context.index_for[audience].catch_up()
    if position != context.position:  # a change of synonyms is logged like any other
        with context.database.read() as connection:
            context.synonyms = Synonyms(list(synonyms.every(connection).values()))
            context.curation = Curation(
                replacements.shown_as(connection),
                frozenset(cases.approved_ids(connection)),
                {pin.id: pin.text for pin in wordings.pins(connection)},
            )
        context.position = position


def log_expired(context: Context) -> None:
    """Once a day. No answer shows an expired case before that either, but its words would still count."""
    if (day := visibility.today()) != context.day:
        with context.database.read() as connection:
            expired = cases.newly_expired(connection)
        if expired:
            with context.database.write() as connection:
                cases.log_expired(connection)
        context.day = day


def ids_within(context: Context, scope: Scope) -> Integers | None:
    """None for the whole base. A large category takes a while to list, so the last few are kept until a case changes."""
    if not scope.is_narrowed:
        return None
    position = context.position
    kept = {key: ids for key, ids in context.scopes.items() if key[0] == position}
    if (position, scope) not in kept:
        with context.database.read() as connection:
            kept[position, scope] = np.array(listing.ids_within(connection, scope), dtype=np.int64)
        context.scopes = dict(list(kept.items())[-_KEPT_SCOPES:])
    return kept[position, scope]


def shown_analyses(
    context: Context, audience: Audience, ids: Sequence[int]
) -> dict[int, tuple[Case, Analysis]]:
    """Those of the cases that the audience may see now, each with its analysis."""
    with context.database.read() as connection:
        stored = analyses.of_shown(connection, audience, ids, context.model)
    ready = [(case, analysis) for case, analysis in stored if analysis]
    # While an import runs, its cases are found by their words before their analysis is stored.
    late = _analysed(context, [case for case, analysis in stored if not analysis])
    return {case.id: (case, analysis) for case, analysis in ready + late}


def _analysed(context: Context, batch: Sequence[Case]) -> list[tuple[Case, Analysis]]:
    return list(zip(batch, analyse(batch, context.models), strict=True)) if batch else []


def analyse_cases(context: Context, ids: Sequence[int]) -> None:
    with context.database.read() as connection:
        batch = list(cases.get(connection, ids).values())
    done = _analysed(context, batch)
    with context.database.write() as connection:
        analyses.save(connection, done, context.model)


def analyse_pending(context: Context, progress: Progress = no_progress) -> None:
    """Each batch commits, so an interrupted run loses seconds."""
    encode_wordings(context)
    with context.database.read() as connection:
        total, done = analyses.count_pending(connection, context.model), 0
    while True:
        context.index.catch_up_fully()
        with context.database.write() as connection:
            ids = analyses.claim(connection, context.model, _BATCH)
        if not ids:
            return
        progress("Analysing", done, max(total, done + len(ids)))
        analyse_cases(context, ids)
        done += len(ids)
        progress("Analysing", done, max(total, done))


def _reanalyse_if_model_changed(context: Context) -> None:
    """After a change of model, a small base is analysed again at once. A large one is left to a worker."""
    with context.database.read() as connection:
        outdated = analyses.count_outdated(connection, context.model)
        unanalysed, jobs = (
            analyses.count_pending(connection, context.model),
            imports.newest(connection, _RECENT_IMPORTS),
        )
    if outdated > _REDONE_AT_ONCE:
        advice = "until `helpdesk serve` or `helpdesk worker` has analysed them with the present model"
        logging.getLogger("helpdesk").warning("%d cases are found by their words only, %s.", outdated, advice)
    elif outdated:
        analyse_pending(context)
    elif unanalysed and not any(job.is_active for job in jobs):
        advice = "since an import was interrupted. Run it again, or `helpdesk worker --until-idle`"
        logging.getLogger("helpdesk").warning(
            "%d cases are found by their words only, %s.", unanalysed, advice
        )


def reindex(context: Context, progress: Progress) -> None:
    """Each analysis stays in use until its new one is stored, so an interruption leaves the base whole."""
    encode_wordings(context)
    with context.database.read() as connection:
        ids = cases.ids(connection, list(Status))
    for number, batch in enumerate(in_batches(ids, _BATCH)):
        progress("Analysing", number * _BATCH, len(ids))
        analyse_cases(context, batch)
    context.index.rebuild()
    context.discard_index_files()
    progress("Indexing for keyword search", 0, None)
    context.keyword_indexes[Audience.EVERYONE].catch_up()


def has_pending(context: Context) -> bool:
    with context.database.read() as connection:
        stale = analyses.any_pending(connection, context.model) or wordings.of_other_models(
            connection, context.model
        )
    return bool(stale) or context.index.is_behind()


def question_vector(context: Context, text: str) -> bytes:
    return quantize(context.models.encoder.encode(for_encoder(problem_text(text)))).tobytes()


def encode_wordings(context: Context) -> None:
    with context.database.read() as connection:
        stale = wordings.of_other_models(connection, context.model)
    for batch in in_batches(stale, _BATCH):
        vectors = {wording.id: question_vector(context, wording.text) for wording in batch}
        with context.database.write() as connection:
            wordings.set_vectors(connection, vectors, context.model)
