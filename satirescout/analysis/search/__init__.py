"""Turn stories and queries into search terms, and score how well they match."""
