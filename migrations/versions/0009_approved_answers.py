"""Approval, audience, expiry, replacement and owner of a case; doubtful answers in the log; single sign-on."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("cases", sa.Column("approved", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("cases", sa.Column("audience", sa.Text(), server_default="everyone", nullable=False))
    op.add_column("cases", sa.Column("valid_until", sa.Date()))
    op.add_column("cases", sa.Column("replaced_by", sa.Integer()))
    op.add_column("cases", sa.Column("shown_as", sa.Integer()))
    op.add_column("cases", sa.Column("owner", sa.Text(), server_default="", nullable=False))
    for name in ("approved", "valid_until", "replaced_by", "shown_as", "owner"):
        op.create_index(f"ix_cases_{name}", "cases", [name])
    op.create_index(
        "ix_cases_shown", "cases", ["status", "audience", "valid_until", "replaced_by", "shown_as", "created"]
    )
    op.create_table(
        "covered_cases",
        sa.Column("answer_id", sa.Integer(), sa.ForeignKey("cases.id", ondelete="CASCADE"), primary_key=True),
        sa.Column(
            "case_id",
            sa.Integer(),
            sa.ForeignKey("cases.id", ondelete="CASCADE"),
            primary_key=True,
            index=True,
        ),
    )
    op.add_column("questions", sa.Column("doubtful", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("questions", sa.Column("right_case", sa.Integer()))
    op.create_index("ix_wordings_kind", "wordings", ["kind"])
    for name in ("subject", "full_name"):
        op.add_column("users", sa.Column(name, sa.Text(), server_default="", nullable=False))
