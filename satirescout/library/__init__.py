"""The database: records, trend history, runs, and what must outlive a run."""
