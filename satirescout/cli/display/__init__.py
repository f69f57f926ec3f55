"""What the terminal shows. Scrapy commands and the satirescout command share it."""
