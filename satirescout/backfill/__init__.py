"""Dumps through the same pipelines as a crawl, on cores or on a cluster."""
