"""The trends spider."""
