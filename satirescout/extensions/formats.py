"""Name the line-by-line JSON feed formats. The settings import this, so it imports nothing."""

JSONL_FORMATS = ("jsonl", "jsonlines", "jl", "ndjson")
