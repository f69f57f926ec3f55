"""Writes a satire piece's premise, angle, twist and staging notes from its own words."""

from satirescout.analysis.satire.notes.composer import WriteUp, write_up

__all__ = ["WriteUp", "write_up"]
