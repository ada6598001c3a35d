"""Pictures, votes on a case's page, and the outbox."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def _case_id() -> sa.Column[int]:
    return sa.Column("case_id", sa.Integer(), sa.ForeignKey("cases.id", ondelete="CASCADE"), primary_key=True)


def upgrade() -> None:
    op.create_table(
        "images",
        sa.Column("key", sa.Text(), primary_key=True),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
    )
    op.create_table(
        "case_images",
        _case_id(),
        sa.Column("key", sa.Text(), primary_key=True, index=True),
        sa.Column("in_text", sa.Boolean(), nullable=False),
    )
    op.create_table(
        "case_votes",
        _case_id(),
        sa.Column("voter", sa.Text(), primary_key=True),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("helped", sa.Boolean(), nullable=False),
    )
    op.create_table(
        "outbox",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("channel", sa.Text(), server_default="", nullable=False),
        sa.Column("error", sa.Text(), server_default="", nullable=False),
        sa.Column("question_id", sa.Integer(), nullable=False),
        sa.Column("handoff", sa.JSON(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("due", sa.DateTime(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.drop_index("ix_cases_shown", "cases")
    shown = [
        "status",
        "audience",
        "valid_until",
        "replaced_by",
        "shown_as",
        "created",
        "category",
        "approved",
    ]
    op.create_index("ix_cases_shown", "cases", shown)
