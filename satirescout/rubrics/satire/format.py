"""Check `format`. Each kind of fault costs 2, however many fields have it."""

import re
from collections.abc import Iterator, Mapping
from html.entities import html5

from satirescout.core.json_values import as_array, as_object
from satirescout.rubrics.model import Fault, Verdict
from satirescout.rubrics.satire.metadata import REQUIRED
from satirescout.rubrics.satire.piece import Piece, named
from satirescout.rubrics.values import as_date, as_url, key_name

_DATES = ("source.published_at", "source.crawl_time")
_NUMBERS = {"absurdity_score": (1, 10), "satire_probability": (0, 1)}
_SECTIONS = ("source", "adaptation_notes", "safety")
_TEXT_LISTS = ("absurd_elements", "adaptation_notes.visual_elements", "notes")
_TEXTS = (
    *("headline", "body", "absurd_premise", "satire_angle", "satire_type", "dramatic_twist"),
    *("adaptation_value", "source.site", "source.url", "source.section", *_DATES),
    *(f"adaptation_notes.{key}" for key in ("genre", "tone", "dialogue_style", "estimated_duration")),
)
# Written out rather than read from the models, so that a slip in a model shows up as a fault.
_TYPES: Mapping[str, tuple[type, ...]] = {
    **dict.fromkeys(_TEXTS, (str,)),
    **dict.fromkeys(_NUMBERS, (int, float)),
    **dict.fromkeys(("is_satire", "evergreen", "safety.needs_review"), (bool,)),
    **dict.fromkeys((*_TEXT_LISTS, "safety.flags"), (list,)),
    **dict.fromkeys(_SECTIONS, (dict,)),
}
_CHOICES = {
    "satire_type": re.compile("political|social|absurdist|dark_humor"),
    "absurd_elements": re.compile("[A-G]"),
    "adaptation_value": re.compile("[A-D]"),
    "adaptation_notes.estimated_duration": re.compile(r"\d+s"),
}
_SNAKE_CASE = re.compile(r"[a-z][a-z0-9_]*")
# Python also reads a space, or any other character, in place of the T.
_ISO_SHAPE = re.compile(r"[\dW-]{7,10}(?:T\S+)?")
_STRAY_SPACE = re.compile(r"\A\s|\s\Z|[^\S\n]{2}|\t")
_TAG = re.compile(
    r"</[a-z][a-z0-9]{0,15}>|<!--|<!\[CDATA\[|<[a-z][a-z0-9]{0,15}\s[^<>=]{1,80}=[^<>]{0,2000}>"
    r"|<(?:[abipu]|br|hr|em|strong|div|span|h[1-6]|[ou]l|li|img|figure|blockquote|script|style)\s?/?>",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&(#\d{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z][A-Za-z0-9]{1,31};)")
_KIND_COST = 2
_MOST_LOST = 9


def check_format(piece: Piece) -> Verdict:
    if not isinstance(piece.raw, dict):
        return [Fault("The record is not a JSON object", _MOST_LOST)]
    kinds: dict[str, dict[str, None]] = {}
    for kind, path in (*_shape_faults(piece), *_value_faults(piece), *_text_faults(piece)):
        kinds.setdefault(kind, {})[path] = None
    return [
        Fault(f"{kind}: {named(paths)}", max(0, min(_KIND_COST, _MOST_LOST - _KIND_COST * before)))
        for before, (kind, paths) in enumerate(kinds.items())
    ]


def _shape_faults(piece: Piece) -> Iterator[tuple[str, str]]:
    for path in REQUIRED:
        holder, key = piece.locate(path)
        if key not in holder:
            yield "Required key absent", path
    for path, types in _TYPES.items():
        value = piece.get(path)
        members = as_array(value) if path in _TEXT_LISTS else []
        if (value is not None and type(value) not in types) or any(type(each) is not str for each in members):
            yield "Wrong type", path


def _value_faults(piece: Piece) -> Iterator[tuple[str, str]]:
    for path, (least, most) in _NUMBERS.items():
        value = piece.get(path)
        if isinstance(value, int | float) and not isinstance(value, bool) and not least <= value <= most:
            yield "Outside its enum or range", path
    for path, choices in _CHOICES.items():
        if not all(choices.fullmatch(text) for text in _texts_at(piece, path)):
            yield "Outside its enum or range", path
    for path in _DATES:
        if any(not _ISO_SHAPE.fullmatch(text) or as_date(text) is None for text in _texts_at(piece, path)):
            yield "Date not ISO 8601", path
    if any(as_url(text) is None or len(text.split()) > 1 for text in _texts_at(piece, "source.url")):
        yield "Bad URL", "source.url"


def _texts_at(piece: Piece, path: str) -> list[str]:
    """Trimmed and not blank, so that one slip is not charged as two kinds."""
    value = piece.get(path)
    values = value if isinstance(value, list) and path in _TEXT_LISTS else [value]
    return [each.strip() for each in values if isinstance(each, str) and each.strip()]


def _text_faults(piece: Piece) -> Iterator[tuple[str, str]]:
    for path, key, value in _fields(piece):
        if not _SNAKE_CASE.fullmatch(str(key)):
            yield "Name not snake_case", path
        for text in value if isinstance(value, list) else [value]:
            if not isinstance(text, str):
                continue
            if not text.strip():
                yield "Empty string", path
            elif _STRAY_SPACE.search(text):
                yield "Stray spaces", path
            if _TAG.search(text) or any(name[0] == "#" or name in html5 for name in _ENTITY.findall(text)):
                yield "HTML left over", path


def _fields(piece: Piece) -> Iterator[tuple[str, object, object]]:
    for key, value in piece.top.items():
        # A record's own `grade` is never looked at, so grading it again gives the same result.
        if key != "grade":
            yield key_name(key), key, value
            for inner, held in as_object(value).items():
                yield f"{key_name(key)}.{key_name(inner)}", inner, held
