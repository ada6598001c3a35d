"""Every case gets a named source, and new text can wait for review."""

import hashlib
import re
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_SYSTEMS = {
    "Zendesk tickets": "zendesk",
    "Zendesk articles": "zendesk articles",
    "Freshdesk tickets": "freshdesk",
    "Jira issues": "jira",
    "mail threads": "mail",
}
_REPOSITORY = re.compile(r"https://github\.com/([^/]+/[^/]+)/issues/(\d+)$")
_TEXTS = ("title", "question", "answer")
_BATCH = 2_000


def _table(name: str, plain: str, json: str) -> sa.TableClause:
    return sa.table(name, *map(sa.column, plain.split()), *(sa.column(one, sa.JSON) for one in json.split()))


cases = _table("cases", "id source_id", "")
revisions = _table("revisions", "case_id version action import_id", "fields")
origins = _table("origins", "id case_id key source", "digests")
details = _table("sources", "case_id hold", "details")
imports = _table("imports", "id name", "report")


def upgrade() -> None:
    op.add_column("origins", sa.Column("source", sa.Text(), server_default="", nullable=False))
    op.create_index("ix_origins_source", "origins", ["source"])
    op.add_column("sources", sa.Column("doubt", sa.Float(), server_default="0", nullable=False))
    op.add_column("sources", sa.Column("proposed", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.create_table(
        "before_imports",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column(
            "case_id", sa.Integer(), sa.ForeignKey("cases.id", ondelete="CASCADE"), nullable=False, index=True
        ),
        sa.Column("import_id", sa.Integer(), nullable=False, index=True),
        sa.Column("details", sa.JSON(), nullable=False),
        sa.Column("digests", sa.JSON(), nullable=False),
    )
    connection = op.get_bind()
    sources = _upgrade_imports(connection)
    ids = connection.scalars(sa.select(cases.c.id)).all()
    for at in range(0, len(ids), _BATCH):
        _upgrade_cases(connection, ids[at : at + _BATCH], sources)
    connection.execute(sa.update(origins).where(origins.c.source == "").values(source="erased cases"))


def _upgrade_imports(connection: sa.Connection) -> dict[int, str]:
    """Drops the cells of skipped rows from the reports, and returns the source of each import."""
    sources: dict[int, str] = {}
    for id_, name, report in connection.execute(sa.select(imports).order_by("id")).all():
        own = f"{name} ({id_})" if name in sources.values() else name
        sources[id_] = _SYSTEMS.get(report["format"], own) if report else own
        if report:
            report["problems"] = [
                [line, reason, outcome, list(cells.items()) if outcome == "failed" else []]
                for line, reason, outcome, cells in report["problems"]
            ]
            connection.execute(sa.update(imports).where(imports.c.id == id_).values(report=report))
    return sources


def _upgrade_cases(connection: sa.Connection, ids: Any, sources: dict[int, str]) -> None:
    def by_case(query: Any) -> dict[int, Any]:
        return {
            row.case_id: row
            for row in connection.execute(query.where(query.selected_columns.case_id.in_(ids)))
        }

    first = by_case(sa.select(revisions).where(revisions.c.version == 1))
    arrived = by_case(
        sa.select(revisions.c.case_id, revisions.c.import_id)
        .where(revisions.c.action == "imported")
        .order_by(revisions.c.version)
    )
    known, imported = by_case(sa.select(origins)), by_case(sa.select(details))
    new, changed = [], []
    for id_, source_id in connection.execute(sa.select(cases).where(cases.c.id.in_(ids))).all():
        source = sources.get(arrived[id_].import_id, "api") if id_ in arrived else "desk"
        if repository := _REPOSITORY.match(first[id_].fields.get("url", "")):
            source = f"github:{repository[1]}" if repository[2] == source_id else source
        texts = {name: first[id_].fields[name] for name in _TEXTS}
        if id_ not in known:
            digests = {name: _digest(text) for name, text in texts.items()}
            new.append({"case_id": id_, "key": source_id, "source": source, "digests": digests})
            continue
        key = known[id_].key
        if id_ in imported and key == _digest(texts["title"]) + _digest(texts["question"]):
            key = _unmasked_key(texts, imported[id_].details[1]) or key
        changed.append({"origin": known[id_].id, "key": key, "source": source})
    named = [
        {
            "case": id_,
            "details": dict(zip(("thread", "masks", "names"), row.details, strict=True), hold=row.hold),
        }
        for id_, row in imported.items()
    ]
    for statement, rows in (
        (sa.insert(origins), new),
        (sa.update(origins).where(origins.c.id == sa.bindparam("origin")), changed),
        (sa.update(details).where(details.c.case_id == sa.bindparam("case")), named),
    ):
        if rows:
            connection.execute(statement, rows)


def _unmasked_key(texts: dict[str, str], masks: list[list[str]]) -> str:
    """A row without an id is known by its text before masking, so that better masking does not make it a new row."""
    for field, kind, text, _, after in masks:
        if f"[{kind}]{after}" not in texts[field]:
            return ""  # the masks are of a later text
        texts = texts | {field: texts[field].replace(f"[{kind}]", text, 1)}
    return _digest(texts["title"]) + _digest(texts["question"])


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=6).hexdigest() if text else ""
