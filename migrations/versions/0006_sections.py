"""Vectors for the sections of long cases."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("features", sa.Column("sections", sa.LargeBinary))
