"""The satire sites: their addresses, and their feeds, API answers and pages as pieces or a refusal."""
