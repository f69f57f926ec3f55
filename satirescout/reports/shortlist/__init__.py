"""Build the day's shortlist, and write it as documents."""
