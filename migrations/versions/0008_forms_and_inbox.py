"""A stash for forms; and a passed-on question is handled apart from its vote, and kept apart from its masked text."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "stash",
        sa.Column("key", sa.Text(), primary_key=True),
        sa.Column("value", sa.JSON()),
        sa.Column("expires", sa.DateTime(), nullable=False),
    )
    op.add_column(
        "questions", sa.Column("vote_handled", sa.Boolean(), server_default=sa.false(), nullable=False)
    )
    op.add_column("questions", sa.Column("closed_by", sa.Integer()))
    for name in ("message", "contact_digest"):
        op.add_column("questions", sa.Column(name, sa.Text(), server_default="", nullable=False))
    op.execute("UPDATE questions SET vote_handled = handled")
    # The question log fills in a masked text wherever there is only a message.
    op.execute("UPDATE questions SET message = text, text = '', model = '' WHERE passed_on")
