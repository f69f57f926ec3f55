"""The lemmy spider."""
