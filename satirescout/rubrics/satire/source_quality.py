"""Check `source_quality`: the tier of the site that published a piece."""

import re
from collections import Counter
from typing import NamedTuple

from satirescout.core.json_values import as_text
from satirescout.rubrics.model import Band, Fault, Verdict
from satirescout.rubrics.satire.piece import Piece
from satirescout.rubrics.satire.points import within_band

_FLOORS = {"A": 8, "B": 6, "C": 4}
_LOCAL_OPENING = re.compile(r"(?:local|area)\b", re.IGNORECASE)


class SourceTier(NamedTuple):
    tier: str
    points: float
    cause: str


def source_tier(piece: Piece) -> SourceTier:
    if piece.stated.is_satire is False:
        return SourceTier("D", 2, "`is_satire` is false")
    if piece.expected.is_satire is False:
        return SourceTier("D", 2, "`is_satire` is false in the reference")
    if piece.is_gibberish:
        return SourceTier("D", 2, "`headline` is not language, so the piece is not satire")
    if (site := piece.site) is None:
        return SourceTier("C", _FLOORS["C"], "`source.url` is not on a known satire site")
    points = _FLOORS[site.tier] if site.points is None else site.points
    if site.key != "onion":
        return SourceTier(site.tier, points, f"`source.site` is {site.name}")
    if _is_local(piece):
        return SourceTier("S", 10, f"`source.section` is the Local section of {site.name}")
    return SourceTier(site.tier, points, f"`source.section` is not the Local section of {site.name}")


def _is_local(piece: Piece) -> bool:
    if section := as_text(piece.source.get("section")):
        return section.casefold() == "local"
    return bool(_LOCAL_OPENING.match(piece.headline or ""))


def check_source(piece: Piece) -> Verdict:
    tier, points, cause = source_tier(piece)
    return [Fault(f"{cause}: tier {tier}", 10 - points)] if points < 10 else []


class TierTally:
    def __init__(self) -> None:
        self._tiers: Counter[str] = Counter()
        self._points = 0.0

    def see(self, piece: Piece) -> None:
        tier, points, _ = source_tier(piece)
        self._tiers[tier] += 1
        self._points += points

    def band(self) -> Band | None:
        if not (records := self._tiers.total()):
            return None
        best = (self._tiers["S"] + self._tiers["A"]) / records
        reason = f"`source.site` is of tier S or A for {best:.0%} of {records} records"
        if best == 1:
            return Band(10, reason)
        if best >= 0.8:
            score = within_band(best, 0.8, 1, 8)
        elif best >= 0.6:
            score = within_band(best, 0.6, 0.8, 6)
        else:
            score = min(6, self._points / records)
        if not (news := self._tiers["D"]):
            return Band(score, reason)
        most = 1 if news / records > 0.5 else 3 if news / records >= 0.25 else 5
        return Band(min(score, most), f"{reason}; tier D (not satire) for {news} allows {most} at most")
