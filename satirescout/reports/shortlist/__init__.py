"""The morning shortlist."""
