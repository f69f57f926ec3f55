"""Crawl Lemmy and PieFed communities."""
