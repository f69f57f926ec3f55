"""Check `metadata`: count the required and recommended fields that are missing."""

from satirescout.rubrics.model import Fault, Verdict
from satirescout.rubrics.satire.piece import Piece, named

REQUIRED = (
    *("headline", "absurd_premise", "satire_angle", "satire_type", "absurdity_score"),
    *("source.site", "source.url", "source.published_at"),
)
_NOTES = ("genre", "tone", "visual_elements", "dialogue_style", "estimated_duration")
RECOMMENDED = (
    *("absurd_elements", "dramatic_twist", "adaptation_value"),
    *(f"adaptation_notes.{key}" for key in _NOTES),
)


def check_metadata(piece: Piece) -> Verdict:
    required = [path for path in REQUIRED if piece.lacks(path)]
    recommended = [path for path in RECOMMENDED if piece.lacks(path)]
    faults = []
    if required:
        faults.append(Fault(f"Required, but missing: {named(required)}", 4 + min(len(required), 5)))
    if recommended:
        # A missing required field sets the band alone.
        cost = 0 if required else min(len(recommended), 4)
        faults.append(Fault(f"Recommended, but missing: {named(recommended)}", cost))
    return faults + [
        Fault(f"`{path}` {cause}, so it counts as missing") for path, cause in piece.unusable.items()
    ]
