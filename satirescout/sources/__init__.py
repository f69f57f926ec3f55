"""Build each outside service's requests, and parse its responses into records or a refusal."""
