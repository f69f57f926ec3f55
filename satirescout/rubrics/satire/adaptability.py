"""Check `adaptability`: the sketch value, the staging notes and the safety flag."""

from satirescout.analysis.model_cards import Figure
from satirescout.analysis.satire.screening import assess_piece
from satirescout.rubrics.model import Band, Fault, Skip, Verdict, estimated
from satirescout.rubrics.satire.piece import Piece
from satirescout.rubrics.satire.points import adaptation_points, grades_apart, within_band

_STAGING = ("visual_elements", "estimated_duration", "dialogue_style")
_UNFLAGGED_COST = 3
_MOST_LOST = 9.0
# Two labellers who each deal out A to D at random, in the shares that the vocabulary aims for.
_CHANCE = sum(share**2 for share in (0.20, 0.40, 0.25, 0.15))


def check_adaptability(piece: Piece) -> Verdict:
    value = _value_faults(piece)
    others = [
        Fault(f"`adaptation_notes.{key}` is missing", 1)
        for key in _STAGING
        if piece.lacks(f"adaptation_notes.{key}")
    ]
    unflagged = _unflagged(piece)
    if value is None:
        return Skip(
            "; ".join([piece.why_unscored("adaptation_value"), *(each.message for each in unflagged)])
        )
    faults, left = [], _MOST_LOST
    for fault in (*value, *unflagged, *others):
        faults.append(fault._replace(cost=min(fault.cost, left)))
        left -= faults[-1].cost
    return faults


def _card_points(piece: Piece) -> Figure | None:
    # Without the exact agreement a run could not be banded.
    return piece.figure("adaptation_points") if piece.figure("adaptation_exact") else None


def _value_faults(piece: Piece) -> list[Fault] | None:
    """None when there is nothing to judge the value by."""
    value, expected = piece.stated.value, piece.expected.value
    missing = [Fault("`adaptation_value` is missing, or not one of A to D", _MOST_LOST)]
    if expected is not None:
        if value is None:
            return missing
        distance = "one grade" if grades_apart(value, expected) == 1 else "more than one grade"
        cost = 10 - adaptation_points(value, expected)
        return [Fault(f"`adaptation_value` is {distance} off the reference", cost)] if cost else []
    if (figure := _card_points(piece)) is None:
        return None
    cost = 10 - min(10, max(1, figure.value))
    return missing if value is None else [estimated("adaptation_value", "the engine earns", figure, cost)]


def _unflagged(piece: Piece) -> list[Fault]:
    if piece.get("safety.needs_review") is True or not (piece.headline or piece.body):
        return []
    categories = sorted({flag.category for flag in assess_piece(piece.headline or "", piece.body).flags})
    message = f"`safety.needs_review` is not true, though the text reads as {', '.join(categories)}"
    return [Fault(message, _UNFLAGGED_COST)] if categories else []


class AgreementTally:
    """A record with a reference counts as a hit or a miss; one without counts as its card's shares."""

    def __init__(self) -> None:
        self._records = self._estimated = 0
        self._exact = self._chance = 0.0
        self._any_far = False

    def see(self, piece: Piece) -> None:
        value, expected = piece.stated.value, piece.expected.value
        if expected is not None:
            self._chance += _CHANCE
            if value is not None:
                self._exact += value == expected
                self._any_far |= grades_apart(value, expected) > 1
        elif _card_points(piece):
            self._estimated += 1
            self._chance += _share(piece, "adaptation_chance", _CHANCE)
            if value is not None:
                self._exact += _share(piece, "adaptation_exact", 0)
                self._any_far |= _share(piece, "adaptation_within_one", 0) < 1
        else:
            return
        self._records += 1
        self._any_far |= value is None

    def band(self) -> Band | None:
        if not self._records:
            return None
        exact, chance = (round(total / self._records, 6) for total in (self._exact, self._chance))
        reason = f"`adaptation_value` agrees exactly for {exact:.0%} of {self._records} records"
        if self._estimated:
            reason += f", an estimate from the engine's card for {self._estimated}"
        if exact >= 1:
            return Band(10, reason)
        if exact <= chance:
            return Band(1, f"{reason}: no better than chance")
        if exact >= 0.8 and self._any_far:
            return Band(5, f"{reason}, but some are missing or more than one grade off")
        for least, most, points in ((0.9, 1.0, 8), (0.8, 0.9, 6), (0.6, 0.8, 4)):
            if exact >= least:
                return Band(within_band(exact, least, most, points), reason)
        return Band(within_band(exact, chance, 0.6, 2), reason)


def _share(piece: Piece, name: str, otherwise: float) -> float:
    figure = piece.figure(name)
    return figure.value if figure else otherwise
