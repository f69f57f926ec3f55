"""Scrapy commands. Scrapy imports all that is here on every run, so imports stay light."""
