"""The column spider."""
