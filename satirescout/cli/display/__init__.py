"""Print progress and summaries to the terminal, for Scrapy commands and the satirescout command."""
