"""Identify the language of a text, from as little as a headline."""

import gzip
import json
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from satirescout.analysis.satire.screening.language_profiles import (
    LANGUAGE_PROFILES,
    NEIGHBOURS,
    SCRIPTS,
    LanguageProfile,
)

_MOST_CHARACTERS = 1200
_ADDRESS = re.compile(r"https?://\S+|[@#]\w+")
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")
_CODE = re.compile(r"([a-z]{2})(?:[-_].*)?")
# A character of these says as much as several letters do.
_DENSE = frozenset({"zh", "ja", "ko"})
# By how many words' worth of evidence a language must lead English.
_LEAD_UNDECLARED = 1.75
_LEAD_AGAINST_ENGLISH = 2.5
_LEAD_DECLARED = -0.5
_FEWEST_UNKNOWN_WORDS = 5


@dataclass(frozen=True)
class English:
    """The words of English headlines. The `common` ones say little when another language has them too."""

    common: frozenset[str]
    known: frozenset[str]


@cache
def bundled_english() -> English:
    content = files("satirescout.analysis").joinpath("models/screening.json.gz").read_bytes()
    lists = json.loads(gzip.decompress(content))
    return English(frozenset(lists["common"]), frozenset(lists["common"] + lists["rare"]))


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("’", "'"))


def foreign_language(headline: str, body: str | None = None, declared: str | None = None) -> str | None:
    """Identify a language: None for English, else a two-letter code, or "und" if it cannot be named.

    `declared` is the feed's own word. It settles a short or unclear text, and yields to a clear one.
    """
    text = f"{headline[:_MOST_CHARACTERS]}\n{(body or '')[:_MOST_CHARACTERS]}"
    text = _ADDRESS.sub(" ", unicodedata.normalize("NFKC", text))
    code = match[1] if (match := _CODE.fullmatch((declared or "").strip().lower())) else None
    return _by_script(text, code) or _by_words(text, code)


def _by_script(text: str, declared: str | None) -> str | None:
    if text.isascii():
        return None
    letters: Counter[str] = Counter()
    for letter in filter(str.isalpha, text):
        script = unicodedata.name(letter, "LATIN").partition(" ")[0]
        language = "" if script in ("LATIN", "MODIFIER") else SCRIPTS.get(script, "und")
        letters[language] += 3 if language in _DENSE else 1
    latin = letters.pop("", 0)
    if letters.total() <= max(2, 0.7 * latin):
        return None
    language = letters.most_common(1)[0][0]
    if language in NEIGHBOURS and NEIGHBOURS[language][1].search(text.lower()):
        return NEIGHBOURS[language][0]
    return declared if declared and declared != "en" and declared not in LANGUAGE_PROFILES else language


def _by_words(text: str, declared: str | None) -> str | None:
    english = bundled_english()
    distinct = {word.removesuffix("'s") for word in words_of(text)}
    if not distinct:
        return None
    # Where a text has capitals at all, a word without one is no name.
    no_names = set() if text.islower() else distinct.intersection(_WORD.findall(text))
    leads = {code: _lead(distinct, no_names, profile, english) for code, profile in LANGUAGE_PROFILES.items()}
    best = max(leads, key=leads.__getitem__)
    unknown = distinct - english.known
    if declared and declared != "en":
        own = leads.get(declared, 0.5 * len(unknown) - len(distinct & english.common))
        if leads[best] >= max(_LEAD_UNDECLARED, own + _LEAD_UNDECLARED):
            return best
        return declared if own >= _LEAD_DECLARED else None
    # Unknown words alone may be a list of names, such as a wedding notice has for its title.
    if (
        text.isascii()
        and not text.islower()
        and not no_names
        and distinct.isdisjoint(LANGUAGE_PROFILES[best].words)
    ):
        return None
    if leads[best] >= (_LEAD_AGAINST_ENGLISH if declared else _LEAD_UNDECLARED):
        profile = LANGUAGE_PROFILES[best]
        fitting = sum(word in profile.words or bool(profile.spelling.search(word)) for word in distinct)
        return best if 2 * fitting >= len(distinct) or len(distinct & profile.words) > 1 else "und"
    return "und" if len(unknown) >= max(_FEWEST_UNKNOWN_WORDS, 0.8 * len(distinct)) else None


def _lead(words: set[str], no_names: set[str], profile: LanguageProfile, english: English) -> float:
    """Sums each word's evidence for the language and against English. A name counts for little."""
    lead = 0.0
    for word in words:
        elided, apostrophe, _ = word.partition("'")
        if word in profile.words:
            lead += 0.25 if word in english.common else 1 if word in english.known else 1.5
        elif word in english.known:
            lead -= 1 if word in english.common else 0.25
        elif apostrophe and f"{elided}'" in profile.words:
            lead += 1.5
        else:
            spelled = min(2, len(profile.spelling.findall(word)))
            lead += 0.375 + 0.25 * spelled + 0.25 * (not word.isascii()) + 0.5 * (word in no_names)
    return lead
