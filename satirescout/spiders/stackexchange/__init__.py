"""Crawl Stack Exchange sites."""
