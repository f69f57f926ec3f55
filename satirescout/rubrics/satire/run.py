"""Run the satire checks that span records. A dimension with no band is the records' mean."""

from collections.abc import Mapping

from satirescout.rubrics.model import Band, RunChecks, RunFacts, Verdict
from satirescout.rubrics.satire.absurdity import ClosenessTally
from satirescout.rubrics.satire.adaptability import AgreementTally
from satirescout.rubrics.satire.piece import Piece
from satirescout.rubrics.satire.source_quality import TierTally
from satirescout.rubrics.satire.timeliness import AgeTally


class SatireRun(RunChecks[Piece]):
    def __init__(self) -> None:
        self._closeness = ClosenessTally()
        self._banded: dict[str, TierTally | AgeTally | AgreementTally] = {
            "source_quality": TierTally(),
            "timeliness": AgeTally(),
            "adaptability": AgreementTally(),
        }

    def see_record(self, piece: Piece) -> None:
        self._closeness.see(piece)
        for tally in self._banded.values():
            tally.see(piece)

    def verdicts(self, run: RunFacts) -> Mapping[str, Verdict]:
        note = self._closeness.note()
        return {"score": [note]} if note else {}

    def bands(self) -> Mapping[str, Band]:
        return {name: band for name, tally in self._banded.items() if (band := tally.band())}
