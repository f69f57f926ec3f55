"""Pick the passage of a story that best matches a query, and mark the matching words in it."""

from bisect import bisect_left
from typing import NamedTuple

from satirescout.analysis.normalisation import NormalisedText
from satirescout.analysis.search.query import Query
from satirescout.analysis.search.terms import Term, term_spans

_LEAD_IN, _LONGEST_WORD = 50, 20
_MOST_MATCHES = 200


class Excerpt(NamedTuple):
    pieces: list[tuple[str, bool]]
    """An exact slice of the text, in pieces, each with whether it matches."""
    is_cut_before: bool
    is_cut_after: bool

    @property
    def text(self) -> str:
        return "".join(piece for piece, _ in self.pieces)


def excerpt(text: str, query: Query | None, length: int = 240, *, from_start: bool = False) -> Excerpt:
    """Pick the best-matching passage, or the opening where nothing matches."""
    matches = _matches(text, query) if query else []
    start = 0
    if query and matches and len(text) > length and not from_start:
        starts = [each.start for each in matches]
        windows = (
            matches[at : bisect_left(starts, first + length - _LEAD_IN - _LONGEST_WORD)]
            for at, first in enumerate(starts[:_MOST_MATCHES])
        )
        first = max(windows, key=lambda window: _worth(window, query))[0].start
        if first > _LEAD_IN:
            start = text.find(" ", first - _LEAD_IN, first) + 1 or first - _LEAD_IN
    end = min(len(text), start + length)
    if end < len(text):
        end = max(text.rfind(" ", end - _LONGEST_WORD, end), 0) or end
    pieces, done = [], start
    for match in matches:
        if start <= match.start and done < match.end <= end:
            pieces += [(text[done : match.start], False), (text[max(done, match.start) : match.end], True)]
            done = match.end
    pieces.append((text[done:end], False))
    return Excerpt([piece for piece in pieces if piece[0]], start > 0, end < len(text))


def _matches(text: str, query: Query) -> list[Term]:
    plain = NormalisedText(text)
    found = term_spans(plain.text, query.clear_signs)
    return [Term(each.term, *plain.source_span(each.start, each.end)) for each in found]


def _worth(window: list[Term], query: Query) -> float:
    best: dict[int, float] = {}
    for match in window:
        for position, weight in query.signs[match.term]:
            best[position] = max(best.get(position, 0), weight)
    return sum(best.values())
