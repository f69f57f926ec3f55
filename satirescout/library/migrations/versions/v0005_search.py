"""Add the search index, and queue every stored story for it."""

import sqlalchemy as sa
from alembic import op

from satirescout.library.search.triggers import create_search_index

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    row_number = sa.BigInteger().with_variant(sa.Integer, "sqlite")
    op.create_table(
        "search_terms",
        sa.Column("number", row_number, primary_key=True, autoincrement=False),
        sa.Column("rules", sa.Text, nullable=False, server_default="", index=True),
        sa.Column("changes", sa.Integer, nullable=False, server_default="0"),
        sa.Column("digest", sa.Text, nullable=False, server_default=""),
        sa.Column("has_vector", sa.Integer, nullable=False, server_default="0", index=True),
        sa.Column("title_length", sa.Integer, nullable=False, server_default="0"),
        sa.Column("terms", sa.Text, nullable=False, server_default=""),
    )
    op.create_table(
        "search_vectors",
        sa.Column("serial", row_number, primary_key=True),
        sa.Column("number", sa.BigInteger, nullable=False, unique=True),
        sa.Column("vector", sa.LargeBinary, nullable=False),
        sqlite_autoincrement=True,
    )
    create_search_index(op.get_bind())
