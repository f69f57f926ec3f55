"""Crawl satire sites."""
