"""Arguments, requests, paging and fallback. Parsing is in `sources`, and scoring in `analysis`."""
