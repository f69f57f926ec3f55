"""The stackexchange spider."""
