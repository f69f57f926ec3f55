"""Fits the bundled models and writes their cards. Run it with `make train`."""
