"""The part of the API that needs a token."""

from typing import Any

from flask import g
from flask_smorest import Blueprint

from helpdesk.cases import Filter, Status
from helpdesk.errors import NotFound
from helpdesk.imported import Message
from helpdesk.transfer.readers import webhook
from helpdesk.web.api import schemas as s
from helpdesk.web.current import desk

routes = Blueprint("managing", __name__, url_prefix=s.PREFIX, description="Managing cases")


@routes.post("/confirm")
@routes.doc(security=s.NEEDS_TOKEN)
@routes.arguments(s.ConfirmSchema)
@routes.response(200, s.ConfirmationSchema)
def confirm(given: dict[str, Any]) -> Any:
    """Teach the ranker that a case solved a question"""
    return {"id": desk().confirm(given["question"], given["case_id"], _author())}


@routes.get("/cases")
@routes.doc(security=s.NEEDS_TOKEN)
@routes.arguments(s.CaseQuerySchema, location="query")
@routes.response(200, s.CasePageSchema)
def listing(given: dict[str, Any]) -> Any:
    """List cases, newest first, drafts too"""
    chosen = Filter(
        given["q"], given.get("status"), given["category"], given["tag"], source_id=given["source_id"]
    )
    return desk().editing.page(chosen, given["page"], given["per_page"])


@routes.post("/cases")
@routes.doc(security=s.NEEDS_TOKEN)
@routes.arguments(s.TicketSchema)
@routes.response(200, s.UpsertedSchema)
@routes.alt_response(201, schema=s.UpsertedSchema, description="Added", success=True)
def upsert(given: dict[str, Any]) -> Any:
    """Add a solved ticket as a draft, or update it by its source id; personal data is masked"""
    thread = [Message(**message) for message in given.pop("thread", [])]
    outcome, reason, case_id = desk().imports.upsert(
        webhook.ticket(given, thread), _author(), given["source"]
    )
    case = desk().editing.get([case_id])[0] if case_id else None
    return {"outcome": outcome, "reason": reason, "case": case}, 201 if outcome == "added" else 200


@routes.get("/cases/<int:case_id>")
@routes.doc(security=s.NEEDS_TOKEN)
@routes.response(200, s.ManagedCaseSchema)
def read(case_id: int) -> Any:
    """Read a case"""
    return desk().editing.details(case_id).case


@routes.patch("/cases/<int:case_id>")
@routes.doc(security=s.NEEDS_TOKEN)
@routes.arguments(s.EditSchema)
@routes.response(200, s.ManagedCaseSchema)
def edit(given: dict[str, Any], case_id: int) -> Any:
    """Change a case as an agent would: the text is stored as it is given"""
    details = desk().editing.details(case_id)
    version, notes = given.pop("version", details.case.version), given.pop("notes", details.notes)
    status = Status(given.pop("status", details.case.status))
    return desk().editing.save(case_id, version, details.case.with_changes(**given), notes, status, _author())


@routes.delete("/cases/<int:case_id>")
@routes.doc(security=s.NEEDS_TOKEN)
@routes.response(204)
def delete(case_id: int) -> None:
    """Delete a case; agents can bring it back"""
    if not desk().editing.apply("delete", [case_id], author=_author()):
        raise NotFound(f"There is no case {case_id} to delete.")


def _author() -> str:
    return f"API ({g.token_name})"
