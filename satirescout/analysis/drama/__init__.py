"""Score a story's drama, tag its subject, and explain why it spreads."""

from satirescout.analysis.drama.conflict import possible_conflicts
from satirescout.analysis.drama.formula import DramaTerms, drama_terms
from satirescout.analysis.drama.scoring import score_drama
from satirescout.analysis.drama.tags import DRAMA_TAGS
from satirescout.analysis.drama.viral import VIRAL_ELEMENTS

__all__ = ["DRAMA_TAGS", "VIRAL_ELEMENTS", "DramaTerms", "drama_terms", "possible_conflicts", "score_drama"]
