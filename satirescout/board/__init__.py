"""Serve the review board: server-rendered pages over the library."""
