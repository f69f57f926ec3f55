"""Crawl Reddit by its API, its logged-out pages or the archive."""
