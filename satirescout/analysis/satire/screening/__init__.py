"""Screen a piece before analysis: its language, and whether it is explicit or sensitive."""

from satirescout.analysis.satire.screening.explicit import is_nsfw
from satirescout.analysis.satire.screening.language import foreign_language
from satirescout.analysis.satire.screening.sensitive import assess_piece

__all__ = ["assess_piece", "foreign_language", "is_nsfw"]
