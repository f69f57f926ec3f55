"""The satire spider."""
