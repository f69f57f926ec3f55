"""Parse arguments, send requests, page and fall back. Parsing is in `sources`, and scoring in `analysis`."""
