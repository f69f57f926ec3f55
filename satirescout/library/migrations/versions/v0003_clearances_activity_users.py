"""Bind clearances to the text that was reviewed, and add each story's activity and the board's users."""

import sqlalchemy as sa
from alembic import op

from satirescout.library.clearances import bind_old_clearances

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for name in ("cleared_passages", "cleared_version", "checked_version"):
        op.add_column("marks", sa.Column(name, sa.Text))
    op.create_table(
        "activity",
        sa.Column("number", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("id", sa.Text, nullable=False, unique=True),
        sa.Column("key", sa.Text, nullable=False, index=True),
        sa.Column("action", sa.Text, nullable=False, index=True),
        sa.Column("value", sa.Text, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("author", sa.Text),
        sa.Column("before", sa.Text),
        sa.Column("version", sa.Text),
    )
    op.create_table(
        "users",
        sa.Column("login", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("password_hash", sa.Text),
        sa.Column("session_token", sa.Text, nullable=False, unique=True),
    )
    bind_old_clearances(op.get_bind())
