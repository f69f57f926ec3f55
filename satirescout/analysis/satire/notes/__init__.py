"""Write a satire piece's premise, angle, twist and staging notes: fixed sentences around its own words."""

from satirescout.analysis.satire.notes.writer import write_notes

__all__ = ["write_notes"]
