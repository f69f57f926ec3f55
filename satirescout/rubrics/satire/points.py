"""Work out the satire rubric's points. Training applies the same rules to dev rows to make a card."""

from collections.abc import Iterable

ADAPTATION_VALUES = ("A", "B", "C", "D")
# What `absurdity` earns when satire is taken for real news, or the reverse.
MISTAKEN_POINTS = 1.0
_GAP_BANDS = ((0.5, 10.0), (1.0, 9.0), (2.0, 7.0), (2.5, 5.0))


def score_gap(score: float, reference_score: float) -> float:
    # In binary, 8.3 - 7.8 is a hair over 0.5.
    return round(abs(score - reference_score), 6)


def gap_points(gap: float) -> float:
    return next((points for widest, points in _GAP_BANDS if gap <= widest), 3.0)


def absurdity_points(
    score: float, elements: Iterable[str], reference_score: float, reference_elements: Iterable[str]
) -> float:
    """Score absurdity, for a text whose `is_satire` is right. Two empty lists of elements agree."""
    points = gap_points(score_gap(score, reference_score))
    stated, expected = set(elements), set(reference_elements)
    if stated != expected and (points == 10 or stated.isdisjoint(expected)):
        return points - 1
    return points


def grades_apart(value: str, reference_value: str) -> int:
    return abs(ADAPTATION_VALUES.index(value) - ADAPTATION_VALUES.index(reference_value))


def adaptation_points(value: str, reference_value: str) -> float:
    return (10.0, 6.0, 2.0, 2.0)[grades_apart(value, reference_value)]


def within_band(share: float, least_share: float, most_share: float, least_points: float) -> float:
    """Interpolate within a band, which is one point wide, between its two shares."""
    return least_points + min(1, (share - least_share) / (most_share - least_share))


def five_point(score: float) -> int:
    """Put a score out of 10 on the scale of 1 to 5, by lower bounds."""
    return 1 + sum(score >= bound for bound in (4, 6, 8, 10))
