"""Build the bundled sample recording. Run it with `make sample`."""
