"""Define errors, config and dates, and read and write users' files."""
