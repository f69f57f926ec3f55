"""Measure speed and scale, each beside its baseline: `make bench`."""
