"""Add withdrawals, and give each record its rules version, its fields' times and the day it was first listed."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("records", sa.Column("rules", sa.Text, nullable=False, server_default=""))
    op.add_column("records", sa.Column("field_times", sa.Text))
    # SQLite before 3.35 cannot drop a column, so the unused one is renamed.
    op.execute("ALTER TABLE records RENAME COLUMN fullness TO listed_on")
    op.execute("UPDATE records SET listed_on = 0")
    op.create_table(
        "withdrawals",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("reason", sa.Text, primary_key=True),
        sa.Column("observed_at", sa.BigInteger, nullable=False),
        sa.Column("crawled_at", sa.BigInteger, nullable=False),
        sa.Column("was_stored", sa.Integer, nullable=False),
    )
