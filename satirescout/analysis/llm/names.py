"""Find the personal names in a story, and replace them where generated text repeats them."""

import re
from collections.abc import Iterable, Mapping, Sequence

from satirescout.analysis.normalisation import normalised
from satirescout.analysis.privacy.lexicon import lexicon, word_set
from satirescout.records.story import Story

PLACEHOLDER = "[name]"

_LATIN = "A-Za-zÀ-ÖØ-öø-ž"
_CONTRACTION = r"['’]t\b"
_CAPITALISED = re.compile(rf"(?<![{_LATIN}])[A-ZÀ-ÖØ-Þ][{_LATIN}]++(?!{_CONTRACTION})")
_HAN = re.compile(r"[\u3400-\u9fff]{2,4}")
_MID_SENTENCE = re.compile(r"(?:[a-z,;)] [\"“(]?|Mrs?\. |Ms\. |Dr\. )\Z")
_PLACE_OR_MONTH = re.compile(r"\b(?:in|last|next|this|since|until) \Z", re.I)
# The list of given names has these, which in a story are nearly always something else. A candidate still counts.
_SELDOM_NAMES = word_set(
    "monday tuesday wednesday thursday friday saturday sunday january march april may june july august september "
    "october november december easter ramadan jesus christian muslim irish german french english america africa "
    "asia india ireland china canada london texas florida louisiana columbia mercedes nan nana"
)
# "Will she stay?" names nobody.
_OPENS_A_QUESTION = re.compile(r"(?:Will|May) (?![a-z]+(?:s|ed)\b(?<!\bhis)(?<!\bthis))[^.!?]*\?")


def names_in(parts: Sequence[Story], candidates: Iterable[str] = ()) -> set[str]:
    """Return given names by a word list, and those of the `candidates` that the story really holds."""
    known, names = lexicon(), set[str]()
    texts = [normalised(text).text for part in parts for text in (part.title, part.text or "")]
    for position, text in enumerate(texts):
        is_title = position % 2 == 0
        for match in _CAPITALISED.finditer(text):
            word, before = match[0], text[max(0, match.start() - 8) : match.start()]
            is_listed = word.lower() in known.given_names and word.lower() not in _SELDOM_NAMES
            if not is_listed or word.isupper() or _PLACE_OR_MONTH.search(before):
                continue
            # "Mark" or "Hope" may have its capital from its place in a sentence or a headline.
            if not known.is_word(word) or (not is_title and _MID_SENTENCE.search(before)):
                names.add(word)
    for candidate in candidates:
        names.update(
            word for word in words_of(candidate) if any(_pattern([word]).search(text) for text in texts)
        )
    return names


def words_of(name: str) -> list[str]:
    """Split a name into the words that identify someone: "Aunt Rosa Vance" gives Rosa and Vance."""
    known, words = lexicon(), _CAPITALISED.findall(name)
    return _HAN.findall(name) + [
        word
        for word in words
        if word.lower() in known.given_names
        or not known.is_word(word)
        or (word == words[-1] and word.lower() in known.common_surnames)
        or (word == words[-1] and " ".join(words[-2:]).lower() in known.public_names)
    ]


def names_among(text: str, names: Iterable[str]) -> set[str]:
    return {name for name in names if any(_is_name(match) for match in _pattern([name]).finditer(text))}


def replace_names(text: str, new_names: Mapping[str, str]) -> str:
    by_spelling = {spelling: new for old, new in new_names.items() for spelling in (old, old.upper())}
    if not by_spelling:
        return text
    return _pattern(new_names).sub(lambda match: by_spelling[match[0]] if _is_name(match) else match[0], text)


def _pattern(names: Iterable[str]) -> re.Pattern[str]:
    """Chinese text has no spaces, so only a Latin letter continues a Latin name."""
    spellings = sorted({each for name in names for each in (name, name.upper())}, key=len, reverse=True)
    bounded = (
        each if _HAN.match(each) else rf"(?<![{_LATIN}]){re.escape(each)}(?![{_LATIN}]|{_CONTRACTION})"
        for each in spellings
    )
    return re.compile("|".join(bounded))


def _is_name(match: re.Match[str]) -> bool:
    before = match.string[: match.start()].rstrip()
    return bool(before[-1:].isalpha() or not _OPENS_A_QUESTION.match(match.string, match.start()))
