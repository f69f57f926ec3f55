"""Errors, config, dates, and the one reader and writer of users' files."""
