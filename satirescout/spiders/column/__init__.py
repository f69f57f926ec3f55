"""Crawl advice columns and other feeds of stories."""
