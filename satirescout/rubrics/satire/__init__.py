"""Define the satire rubric's weights and letters. Each dimension is one check, from 1 to 10."""

from satirescout.rubrics.model import Dimension, Part, Rubric
from satirescout.rubrics.satire.absurdity import check_absurdity
from satirescout.rubrics.satire.adaptability import check_adaptability
from satirescout.rubrics.satire.format import check_format
from satirescout.rubrics.satire.metadata import check_metadata
from satirescout.rubrics.satire.piece import Piece
from satirescout.rubrics.satire.run import SatireRun
from satirescout.rubrics.satire.source_quality import check_source
from satirescout.rubrics.satire.timeliness import check_age

SATIRE: Rubric[Piece] = Rubric(
    name="satire",
    target=8.5,
    letters=(("S", 9), ("A", 8), ("B", 7), ("C", 6), ("D", 5), ("F", 0)),
    lowest=1,
    view=Piece,
    run_checks=SatireRun,
    dimensions=(
        Dimension("absurdity", 0.25, (Part("score", 10, check_absurdity),)),
        Dimension("source_quality", 0.20, (Part("tier", 10, check_source),)),
        Dimension("metadata", 0.15, (Part("fields", 10, check_metadata),)),
        Dimension("timeliness", 0.15, (Part("age", 10, check_age),)),
        Dimension("adaptability", 0.15, (Part("value", 10, check_adaptability),)),
        Dimension("format", 0.10, (Part("form", 10, check_format),)),
    ),
    milestones=(7.5, 8.5, 9.0),
    reference_scores={
        "total": (7.0, 8.5),
        "absurdity": (6.5, 8.5),
        "source_quality": (7.0, 9.0),
        "metadata": (7.5, 8.5),
        "timeliness": (7.0, 8.0),
        "adaptability": (6.0, 8.0),
        "format": (8.0, 9.0),
    },
    checklist=(
        "`absurd_premise` gives the whole joke in brief",
        "`satire_angle` names who or what is really being mocked",
        "`dramatic_twist` turns the situation around",
        "A small crew could film the `adaptation_notes.visual_elements`",
        "`satire_type`, `absurdity_score`, `adaptation_value` and `adaptation_notes.tone` suit the piece",
    ),
)
