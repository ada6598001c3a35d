"""Turns the links between imported articles into links between their cases.

An article may link to one that comes later, so this runs once all are stored. Their origins keep the text as the source
gave it, so the next import finds it unchanged.
"""

from helpdesk import imported
from helpdesk.store import cases, import_details, origins
from helpdesk.store.database import Connection
from helpdesk.transfer.readers.references import TO_AN_ARTICLE


def link_articles(connection: Connection, source: str, author: str, import_id: int | None) -> None:
    """In their answers, and in new text that waits for review."""
    known = {imported.digest(key): case_id for key, case_id in origins.cases_of(connection, source).items()}

    def linked(text: str) -> str:
        return TO_AN_ARTICLE.sub(
            lambda link: f"](/cases/{known[link[1]]}" if link[1] in known else link[0], text
        )

    ids = list(known.values())
    cases.rewrite_answers(connection, ids, linked, author, import_id)
    for case_id, details in import_details.of(connection, ids).items():
        if details.proposal and "answer" in details.proposal.fields:
            details.proposal.fields["answer"] = linked(details.proposal.fields["answer"])
            import_details.put(connection, {case_id: details})
