"""Merging one case into another, and undoing it."""

from helpdesk.cases import LIVE, Case, Status
from helpdesk.context import Context
from helpdesk.errors import Conflict, InvalidInput
from helpdesk.fields import Audience
from helpdesk.indexing import analyse_cases, encode_wordings
from helpdesk.store import cases, revisions, wordings
from helpdesk.store.database import Connection
from helpdesk.store.wordings import Kind
from helpdesk.visibility import is_public, is_shown, why_hidden


def merge(context: Context, duplicate_id: int, kept_id: int, author: str) -> None:
    with context.database.write() as connection:
        duplicate, kept = cases.one(connection, duplicate_id), cases.one(connection, kept_id)
        if duplicate.id == kept.id:
            raise InvalidInput("A case cannot be merged into itself.")
        if gone := [case for case in (duplicate, kept) if case.status not in LIVE]:
            raise Conflict(f"Case {gone[0].source_id} is {gone[0].status} already.")
        if duplicate.approved and not kept.approved:
            raise InvalidInput(
                f"Case {duplicate.source_id} is approved. Keep that one, or approve case {kept.source_id} first."
            )
        check_can_take_over(kept, duplicate)
        merge_into(connection, duplicate, kept, author)
    encode_wordings(context)
    analyse_cases(context, [kept.id])


def check_can_take_over(kept: Case, other: Case) -> None:
    """Whoever finds the other case today has to find this one afterwards."""
    if kept.replaced_by:
        raise InvalidInput(f"Case {kept.source_id} is replaced itself. Choose the case that replaces it.")
    for audience in Audience:
        if is_shown(other, audience) and not is_shown(kept, audience):
            who = "customers" if audience is Audience.EVERYONE else "agents"
            raise InvalidInput(
                f"Publish case {kept.source_id} for {audience} first ({why_hidden(kept)} now), or {who} would find neither."
            )


def merge_into(
    connection: Connection, duplicate: Case, kept: Case, author: str, import_id: int | None = None
) -> None:
    kind = Kind.MERGED if is_public(duplicate) else Kind.MERGED_UNPUBLISHED
    wordings.add(
        connection,
        duplicate.id,
        kind,
        f"{duplicate.title}\n{duplicate.question}".strip(),
        author,
        "",
        b"",
        duplicate.updated,
    )
    edit = {"status": Status.MERGED, "merged_into": kept.id}
    cases.change(connection, {duplicate.id: edit}, author, f"merged into case {kept.source_id}", import_id)
    redirect_wordings(connection, kept.id)


def unmerge(context: Context, case_id: int, author: str) -> None:
    with context.database.write() as connection:
        survivor = cases.follow_merges(connection, case_id).id
        if survivor == case_id:
            raise Conflict("This case is not merged into another.")
        status = revisions.last_live_status(revisions.of(connection, [case_id])[case_id])
        cases.change(connection, {case_id: {"status": status, "merged_into": None}}, author, "unmerged")
        wordings.remove_merged(connection, case_id)
        redirect_wordings(connection, case_id)
        redirect_wordings(connection, survivor)
    analyse_cases(context, [case_id, survivor])


def family(connection: Connection, case_id: int) -> list[int]:
    """The case and all that were merged into it, directly or not."""
    members = [case_id]
    for member in members:
        members += cases.merged_into(connection, member)
    return members


def redirect_wordings(connection: Connection, case_id: int) -> None:
    """Makes every wording of the family find the case at its head."""
    moved = wordings.move(connection, family(connection, case_id), case_id)
    public = cases.get(connection, [wording.given_to for wording in moved if wording.kind == Kind.MERGED])
    merged_text = (
        f"#{case.source_id} {case.title}\n{case.question}\n{case.answer}"
        for _, case in sorted(public.items())
    )
    cases.set_merged_text(connection, case_id, "\n".join(merged_text))
