"""The satire rubric."""
