"""Store records, trend history, runs and marks in SQLite or PostgreSQL."""
