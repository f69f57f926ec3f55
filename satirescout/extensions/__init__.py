"""Scrapy extensions that export feeds, write to the library, record traffic and grade the run."""
