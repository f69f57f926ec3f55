"""Read stories from a table or JSON file that a user brings."""
