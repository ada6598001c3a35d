"""What several machines share: claims on analyses, and rate counters."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "counters",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("count", sa.Integer(), nullable=False),
        sa.Column("expires", sa.Float(), nullable=False),
        sa.PrimaryKeyConstraint("key"),
    )
    op.add_column("features", sa.Column("claimed", sa.Float(), server_default="0", nullable=False))
    op.drop_index(op.f("ix_features_model"), table_name="features")
    op.create_index("ix_features_waiting", "features", ["model", "claimed"], unique=False)
