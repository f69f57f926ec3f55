"""Define today's tables. Any change here needs a migration. Times are seconds since 1970."""

from sqlalchemy import BigInteger, Column, Float, Index, Integer, LargeBinary, MetaData, Table, Text

metadata = MetaData()

RECORDS_LOCK = 0x5A70
"""Writers take turns, so that none deadlock and records become visible in the order of their numbers."""

# SQLite numbers rows by itself only for a plain INTEGER.
ROW_NUMBER = BigInteger().with_variant(Integer, "sqlite")

records = Table(
    "records",
    metadata,
    Column("number", ROW_NUMBER, primary_key=True),
    Column("key", Text, nullable=False, unique=True),
    Column("kind", Text, nullable=False),
    Column("run_id", Text, nullable=False),
    Column("crawled_at", BigInteger, nullable=False),
    # The day on which a scout first listed it, as a date's ordinal; 0 for never.
    Column("listed_on", Integer, nullable=False),
    Column("rules", Text, nullable=False, server_default=""),
    Column("field_times", Text),
    # From here to the document: drawn from it, to look stories up and rank them without reading it.
    Column("source", Text),
    Column("conflict", Text),
    Column("author", Text),
    Column("title_key", Text),
    Column("published_at", BigInteger),
    Column("flags", Text, nullable=False),  # Empty without flags, else see clearances.review_version.
    Column("eligible", Integer, nullable=False),
    Column("is_update", Integer, nullable=False),
    Column("story_value", Float, nullable=False),
    Column("drama", Float, nullable=False),
    Column("hook", Float, nullable=False),
    Column("sketch_value", Float, nullable=False),
    Column("document", Text, nullable=False),
    Index("records_by_kind", "kind", "run_id"),
    Index("records_for_ranking", "eligible", "published_at", "story_value", "drama", "hook", "sketch_value"),
    Index("records_by_author", "author"),
    Index("records_by_title", "title_key"),
    Index("records_by_flags", "flags"),
    Index("records_by_source", "source"),
    Index("records_by_conflict", "conflict"),
    sqlite_autoincrement=True,
)

# These two are derived from `records`, and are not exported. search/triggers.py adds the full-text index.
search_terms = Table(
    "search_terms",
    metadata,
    Column("number", ROW_NUMBER, primary_key=True, autoincrement=False),
    # The version that made `terms`. Any other than today's means that the story is queued.
    Column("rules", Text, nullable=False, server_default="", index=True),
    Column("changes", Integer, nullable=False, server_default="0"),
    Column("digest", Text, nullable=False, server_default=""),
    Column("has_vector", Integer, nullable=False, server_default="0", index=True),
    Column("title_length", Integer, nullable=False, server_default="0"),
    Column("terms", Text, nullable=False, server_default=""),
)

search_vectors = Table(
    "search_vectors",
    metadata,
    Column("serial", ROW_NUMBER, primary_key=True),
    Column("number", BigInteger, nullable=False, unique=True),
    Column("vector", LargeBinary, nullable=False),
    sqlite_autoincrement=True,
)

withdrawals = Table(
    "withdrawals",
    metadata,
    Column("key", Text, primary_key=True),
    Column("reason", Text, primary_key=True),
    Column("observed_at", BigInteger, nullable=False),
    Column("crawled_at", BigInteger, nullable=False),
    Column("was_stored", Integer, nullable=False),
)

marks = Table(
    "marks",
    metadata,
    Column("key", Text, primary_key=True),
    Column("verdict", Text),
    Column("cleared_flags", Text),
    Column("fingerprint", Text),
    Column("at", BigInteger, nullable=False),
    Column("cleared_passages", Text),
    # The values of records.flags that the clearance was last checked against, and found to cover.
    Column("checked_version", Text),
    Column("cleared_version", Text),
)

activity = Table(
    "activity",
    metadata,
    Column("number", ROW_NUMBER, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("key", Text, nullable=False, index=True),
    Column("action", Text, nullable=False, index=True),
    Column("value", Text, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("author", Text),
    Column("before", Text),
    Column("version", Text),
)

users = Table(
    "users",
    metadata,
    Column("login", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("password_hash", Text),
    Column("session_token", Text, nullable=False, unique=True),
)

runs = Table(
    "runs",
    metadata,
    Column("number", ROW_NUMBER, primary_key=True),
    Column("run_id", Text, nullable=False, unique=True),
    Column("spider", Text, nullable=False),
    Column("started_at", BigInteger, nullable=False),
    Column("document", Text, nullable=False),
)

observations = Table(
    "observations",
    metadata,
    Column("trend_id", Text, primary_key=True),
    Column("at", BigInteger, primary_key=True),
    Column("window_count", BigInteger),
    Column("lifetime_count", BigInteger),
)

spending = Table(
    "spending",
    metadata,
    Column("number", ROW_NUMBER, primary_key=True),
    Column("quota", Text, nullable=False, index=True),
    Column("item", Text),
    Column("at", BigInteger, nullable=False),
)

key_values = Table(
    "memory",
    metadata,
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

generated_texts = Table(
    "generated_texts",
    metadata,
    Column("key", Text, primary_key=True),
    Column("form", Text, primary_key=True),
    Column("lang", Text, primary_key=True),
    Column("sources", Text, nullable=False),  # The keys of the records that the model read, as JSON.
    Column("digest", Text, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("document", Text, nullable=False),
)
