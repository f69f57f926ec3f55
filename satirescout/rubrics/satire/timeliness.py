"""Check `timeliness`: a piece's age when it was crawled."""

from collections import Counter

from satirescout.core.json_values import as_text
from satirescout.rubrics.model import Band, Fault, Skip, Verdict
from satirescout.rubrics.satire.piece import Piece
from satirescout.rubrics.satire.points import within_band
from satirescout.rubrics.values import as_date

_DAY = 86_400
# Older than this many days earns these points.
_AGES = ((365, 1), (270, 2), (180, 3), (135, 4), (90, 5), (60, 6), (30, 7), (14, 8), (7, 9))
_UNDATED_COST = 5


def check_age(piece: Piece) -> Verdict:
    verdict = _by_date(piece)
    if verdict and piece.stated.evergreen and piece.expected.evergreen is not False:
        return [Fault("`evergreen` exempts this piece, though its dates do not show it to be fresh")]
    return verdict


def _by_date(piece: Piece) -> Verdict:
    published = as_date(as_text(piece.source.get("published_at")))
    if published is None:
        return [Fault("`source.published_at` is missing or unreadable", _UNDATED_COST)]
    crawled = as_date(as_text(piece.source.get("crawl_time")))
    clock = piece.now if crawled is None else crawled
    if clock is None:
        return Skip("`source.crawl_time` is missing or unreadable, so the age is unknown")
    days = (clock - published) / _DAY
    # A day's slack, for a site that gives its local time as UTC.
    if days < -1:
        return [Fault("`source.published_at` is after the crawl, so it counts as undated", _UNDATED_COST)]
    for bound, points in _AGES:
        if days > bound:
            return [Fault(f"`source.published_at` is over {bound} days old", 10 - points)]
    return []


class AgeTally:
    def __init__(self) -> None:
        self._scores: Counter[float] = Counter()

    def see(self, piece: Piece) -> None:
        if not isinstance(verdict := check_age(piece), Skip):
            self._scores[10 - sum(fault.cost for fault in verdict)] += 1

    def _share_from(self, points: float) -> float:
        return sum(count for score, count in self._scores.items() if score >= points) / self._scores.total()

    def band(self) -> Band | None:
        if not (records := self._scores.total()):
            return None
        week, month, quarter = (self._share_from(points) for points in (10, 8, 6))
        reason = (
            f"`source.published_at` is within 7 days, or exempt, for {week:.0%} of {records} records; "
            f"within 30 for {month:.0%}; within 90 for {quarter:.0%}"
        )
        if week == 1:
            return Band(10, reason)
        if month >= 0.8:
            return Band(within_band(month, 0.8, 1, 8), reason)
        if quarter >= 0.6:
            return Band(within_band(quarter, 0.6, 1, 6), reason)
        return Band(min(5, sum(score * count for score, count in self._scores.items()) / records), reason)
