"""The stories spider."""
