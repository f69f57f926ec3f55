"""Declare the satire sites, and parse their feeds, API responses and pages into pieces."""
