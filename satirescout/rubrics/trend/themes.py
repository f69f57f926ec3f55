"""Check `themes`: exact names, complete hashtags, and the right story tropes."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from urllib.parse import unquote

from satirescout.analysis.privacy import mask
from satirescout.core.json_values import as_array, as_text
from satirescout.rubrics.model import Fault, Skip, Verdict, estimated
from satirescout.rubrics.trend.row import FEW_SLIPS, Row
from satirescout.rubrics.values import narrowed

# Picking one of the six themes blindly gives about 0.17.
_CHANCE_F1 = 0.25
_TROPE_POINTS = 4
# A sign inside a word or an entity (C#m, &#x27;) opens no hashtag; one in #a#b does.
_HASHTAG_RUN = re.compile(r"(?<![A-Za-z0-9_&/])(?:#\w+)+")
_ADDRESS = re.compile(r"(?:https?://|www\.)[!-~]+", re.IGNORECASE)
_WRITTEN_TAG = re.compile(r"[#\uff03][^\s#\uff03]+")
_TAG_PAGE = re.compile(r"/(?:tag|explore/tags|hashtag)/([^/]+)/?")
_LEFTOVER = re.compile(r"&(?:amp|lt|gt|quot|nbsp|#\d{1,7}|#x[0-9a-fA-F]{1,6});|</(?:a|b|i|p|em|span|div)>")


def check_name(row: Row) -> list[Fault]:
    if row.name is None:
        return [Fault("`name` is missing", 3)]
    expected = as_text(row.reference.get("name"))
    if expected and row.name != mask(expected, keep_names=True):
        if _bare(row.name) != _bare(expected):
            return [Fault("`name` differs from the reference", 3)]
        if row.name.lstrip("#") != expected.lstrip("#"):
            return [Fault("`name` differs from the reference in case or spacing", 1)]
    faults = []
    if row.name != row.top["name"] or _LEFTOVER.search(row.name):
        faults.append(Fault("`name` has stray spaces or leftover HTML", 1))
    page = _TAG_PAGE.fullmatch(row.url.path) if row.url and row.content_type == "hashtag" else None
    if page and _bare(unquote(page[1])) != _bare(row.name):
        faults.append(Fault("`name` is not the hashtag that `source_url` opens", 2))
    return faults


def check_hashtags(row: Row) -> list[Fault]:
    if not isinstance(listed := row.top.get("related_hashtags"), list):
        return [Fault("`related_hashtags` is missing, or not a list", 3)]
    faults = []
    if not all(isinstance(tag, str) and _WRITTEN_TAG.fullmatch(tag) for tag in listed):
        faults.append(Fault('`related_hashtags` has an entry that is not "#" and one word', 1))
    if _count_repeats(_texts(listed)):
        faults.append(Fault("`related_hashtags` repeats a hashtag", 1))
    for where, _, all_missing in _missing_hashtags(row):
        faults.append(Fault(f"`related_hashtags` lacks a hashtag that {where}", 3 if all_missing else 1.5))
    return faults


def _count_repeats(tags: list[str]) -> int:
    return len(tags) - len({tag.casefold().lstrip("#") for tag in tags})


def _missing_hashtags(row: Row) -> Iterator[tuple[str, set[str], bool]]:
    """Where they were expected from, which are missing, and whether that is all of them."""
    stated = _keys(_texts(row.top.get("related_hashtags")))
    name = row.name or ""
    itself = _keys([name]) if row.content_type == "hashtag" and "#" not in name else set()
    itself |= _visible(name) if _WRITTEN_TAG.fullmatch(name) else set()
    wanted = {
        "is visible in `name`": _visible(name),
        "the reference has": _keys(_texts(row.reference.get("related_hashtags"))),
    }
    for where, expected in wanted.items():
        if missing := expected - itself - stated:
            yield where, missing, missing == expected


class HashtagTally:
    def __init__(self) -> None:
        self._hashtags = self._slips = 0

    def see(self, row: Row) -> None:
        listed = _texts(row.top.get("related_hashtags"))
        missing = len({tag for _, tags, _ in _missing_hashtags(row) for tag in tags})
        self._hashtags += len(listed) + missing
        self._slips += _count_repeats(listed) + missing

    def verdict(self) -> list[Fault]:
        if self._slips <= max(FEW_SLIPS, self._hashtags / 10):
            return []
        message = f"Over 10% of `related_hashtags` are missing or doubled ({self._slips} of {self._hashtags})"
        return [Fault(message, ceiling=7)]


def check_tropes(row: Row) -> Verdict:
    if (match := _match(row)) is not None:
        causes = {
            "lacks a theme of the reference": match.missed,
            "has a theme that the reference lacks": match.extra,
        }
        if not (wrong := " and ".join(cause for cause, count in causes.items() if count)):
            return []
        return [Fault(f"`themes` {wrong}", _TROPE_POINTS * (1 - match.f1))]
    if not isinstance(row.top.get("themes"), list):
        return [Fault("`themes` is missing, or not a list", _TROPE_POINTS)]
    if not row.is_ours:
        return Skip("`themes` from another scraper needs a reference label")
    if (figure := row.context.figure("themes", "micro_f1")) is None:
        return Skip("`themes` has no reference label, and no current card measures it")
    cost = _TROPE_POINTS * (1 - min(1, max(0, figure.value)))
    return [estimated("themes", "the engine's micro-F1 is", figure, cost)]


@dataclass(slots=True)
class _Match:
    right: int = 0
    extra: int = 0
    missed: int = 0

    @property
    def f1(self) -> float:
        wrong = self.extra + self.missed
        return 2 * self.right / (2 * self.right + wrong) if wrong else 1


class TropeTally:
    """Micro-F1 pools the labels, so the many trends that rightly have no theme cannot hide the misses."""

    def __init__(self) -> None:
        self._pool = _Match()
        self._labelled = self._others = 0
        self._others_lost = 0.0

    def see(self, row: Row) -> None:
        if (match := _match(row)) is not None:
            self._labelled += 1
            self._pool.right += match.right
            self._pool.extra += match.extra
            self._pool.missed += match.missed
        elif not isinstance(verdict := check_tropes(row), Skip):
            self._others += 1
            self._others_lost += sum(fault.cost for fault in verdict)

    def verdict(self) -> list[Fault] | None:
        if not self._labelled:
            return None
        lost = _TROPE_POINTS * (1 - self._pool.f1) * self._labelled + self._others_lost
        message = (
            f"`themes` has a micro-F1 of {self._pool.f1:.2f} on {self._labelled} records with a reference"
        )
        at_random = self._pool.f1 < _CHANCE_F1 and self._pool.extra + self._pool.missed > FEW_SLIPS
        return [Fault(message, lost / (self._labelled + self._others), ceiling=5 if at_random else 10)]


def _match(row: Row) -> _Match | None:
    if not isinstance(row.reference.get("themes"), list):
        return None
    stated, expected = set(_texts(row.top.get("themes"))), set(_texts(row.reference["themes"]))
    return _Match(len(stated & expected), len(stated - expected), len(expected - stated))


def _texts(value: object) -> list[str]:
    return [text for each in as_array(value) if (text := as_text(each))]


def _bare(text: str) -> str:
    return "".join(narrowed(text).casefold().split()).lstrip("#")


def _visible(text: str) -> set[str]:
    """A number such as #1 is no hashtag."""
    runs = _HASHTAG_RUN.findall(_ADDRESS.sub(" ", text.replace("\N{FULLWIDTH NUMBER SIGN}", "#")))
    return {tag.casefold() for run in runs for tag in run.split("#") if any(map(str.isalpha, tag))}


def _keys(tags: Iterable[str]) -> set[str]:
    """Read as a name is, since a tag may run on past where the pattern stops, at an emoji or a vowel sign."""
    return {key for tag in tags for key in _visible(f"#{tag.lstrip('#')}")}
