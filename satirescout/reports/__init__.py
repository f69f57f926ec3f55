"""Render records as documents: the shortlist, writers' packs and the trend report."""
