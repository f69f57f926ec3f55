"""Capture, record and replay traffic as HAR."""
