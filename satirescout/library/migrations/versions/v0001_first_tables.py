"""Records, marks, runs, trend history, quotas and memory."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _number() -> sa.Column[int]:
    return sa.Column("number", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True)


def upgrade() -> None:
    op.create_table(
        "records",
        _number(),
        sa.Column("key", sa.Text, nullable=False, unique=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("run_id", sa.Text, nullable=False),
        sa.Column("crawled_at", sa.BigInteger, nullable=False),
        sa.Column("fullness", sa.Integer, nullable=False),
        sa.Column("source", sa.Text),
        sa.Column("conflict", sa.Text),
        sa.Column("author", sa.Text),
        sa.Column("title_key", sa.Text),
        sa.Column("published_at", sa.BigInteger),
        sa.Column("flags", sa.Text, nullable=False),
        sa.Column("eligible", sa.Integer, nullable=False),
        sa.Column("is_update", sa.Integer, nullable=False),
        sa.Column("story_value", sa.Float, nullable=False),
        sa.Column("drama", sa.Float, nullable=False),
        sa.Column("hook", sa.Float, nullable=False),
        sa.Column("sketch_value", sa.Float, nullable=False),
        sa.Column("document", sa.Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("records_by_kind", "records", ["kind", "run_id"])
    op.create_index(
        "records_for_ranking",
        "records",
        ["eligible", "published_at", "story_value", "drama", "hook", "sketch_value"],
    )
    op.create_index("records_by_author", "records", ["author"])
    op.create_index("records_by_title", "records", ["title_key"])
    op.create_index("records_by_flags", "records", ["flags"])
    op.create_index("records_by_source", "records", ["source"])
    op.create_index("records_by_conflict", "records", ["conflict"])
    op.create_table(
        "marks",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("verdict", sa.Text),
        sa.Column("cleared_flags", sa.Text),
        sa.Column("fingerprint", sa.Text),
        sa.Column("at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "runs",
        _number(),
        sa.Column("run_id", sa.Text, nullable=False, unique=True),
        sa.Column("spider", sa.Text, nullable=False),
        sa.Column("started_at", sa.BigInteger, nullable=False),
        sa.Column("document", sa.Text, nullable=False),
    )
    op.create_table(
        "observations",
        sa.Column("trend_id", sa.Text, primary_key=True),
        sa.Column("at", sa.BigInteger, primary_key=True),
        sa.Column("window_count", sa.BigInteger),
        sa.Column("lifetime_count", sa.BigInteger),
    )
    op.create_table(
        "spending",
        _number(),
        sa.Column("quota", sa.Text, nullable=False, index=True),
        sa.Column("item", sa.Text),
        sa.Column("at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "memory", sa.Column("key", sa.Text, primary_key=True), sa.Column("value", sa.Text, nullable=False)
    )
