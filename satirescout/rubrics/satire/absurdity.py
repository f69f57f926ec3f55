"""Check `absurdity` against a reference label, or estimate it from the model card."""

from satirescout.rubrics.model import Fault, Skip, Verdict, estimated
from satirescout.rubrics.satire.piece import Labels, Piece
from satirescout.rubrics.satire.points import MISTAKEN_POINTS, absurdity_points, gap_points, score_gap

_UNUSABLE = Fault("`absurdity_score` is missing, or not a number from 1 to 10", 9)
_GAP_WORDS = {9: "over 0.5", 7: "over 1", 5: "over 2", 3: "over 2.5"}
_CLOSE = 1.5


def check_absurdity(piece: Piece) -> Verdict:
    stated, expected = piece.stated, piece.expected
    has_reference = expected.score is not None or expected.is_satire is not None
    # A record that does not say is offered as satire.
    if has_reference and (stated.is_satire is False) != (expected.is_satire is False):
        mistake = "satire for real news" if stated.is_satire is False else "real news for satire"
        return [Fault(f"`is_satire` takes {mistake}", 10 - MISTAKEN_POINTS)]
    if expected.score is None:
        return _estimate(piece)
    if stated.score is None:
        return [_UNUSABLE]
    return _compare(stated, stated.score, expected, expected.score)


def _compare(stated: Labels, score: float, expected: Labels, reference_score: float) -> Verdict:
    faults = []
    points = gap_points(score_gap(score, reference_score))
    if points < 10:
        faults.append(Fault(f"`absurdity_score` is {_GAP_WORDS[int(points)]} off the reference", 10 - points))
    earned = absurdity_points(score, stated.elements, reference_score, expected.elements)
    if expected.lists_elements and earned < points:
        cause = "differ from" if stated.elements & expected.elements else "have nothing in common with"
        faults.append(Fault(f"`absurd_elements` {cause} the reference", points - earned))
    return faults


def _estimate(piece: Piece) -> Verdict:
    site_settles = piece.site is not None and piece.stated.is_satire is True
    figure = piece.figure("absurdity_points_site_known") if site_settles else None
    figure = figure or piece.figure("absurdity_points")
    if figure is None:
        return Skip(piece.why_unscored("absurdity_score"))
    if piece.stated.score is None:
        return [_UNUSABLE]
    points = min(10, max(1, figure.value))
    faults = [estimated("absurdity_score", "the engine earns", figure, 10 - points)]
    if not piece.stated.elements and piece.stated.is_satire is not False:
        faults.append(Fault("`absurd_elements` is empty, so no element can be right", min(1, points - 1)))
    return faults


class ClosenessTally:
    """The share of scores within 1.5 of the reference, which is reported and not scored."""

    def __init__(self) -> None:
        self._records = self._estimated = 0
        self._close = 0.0

    def see(self, piece: Piece) -> None:
        score, expected = piece.stated.score, piece.expected.score
        if expected is not None:
            self._records += 1
            self._close += score is not None and score_gap(score, expected) <= _CLOSE
        elif piece.figure("absurdity_points") and (figure := piece.figure("absurdity_within_1_5")):
            self._records += 1
            self._estimated += 1
            self._close += 0 if score is None else figure.value

    def note(self) -> Fault | None:
        if not self._records:
            return None
        basis = f", an estimate from the engine's card for {self._estimated}" if self._estimated else ""
        return Fault(
            f"`absurdity_score` is within {_CLOSE} of the reference "
            f"for {self._close / self._records:.0%} of {self._records} records{basis}"
        )
