"""Crawl the trend platforms."""
