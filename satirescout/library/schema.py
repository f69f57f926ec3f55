"""The tables as they are today. Any change here needs a migration. Times are seconds since 1970."""

from sqlalchemy import BigInteger, Column, Index, Integer, MetaData, Table, Text

metadata = MetaData()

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
    Column("fullness", Integer, nullable=False),
    Column("document", Text, nullable=False),
    Index("records_by_kind", "kind", "run_id"),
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

memory = Table(
    "memory",
    metadata,
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
