"""Finds what a camera could show: the story's places, props and figures."""

import re

from satirescout.analysis.satire.notes import nouns
from satirescout.analysis.satire.notes.lexicon import is_a, is_adverb, lexicon, singulars
from satirescout.analysis.satire.notes.tokens import Phrase, Token, word

_FIGURE = re.compile(r"[$£€]\d[\d,.]*\d?(?: [mbt]r?illion)?|\b\d[\d,.]*(?:%| (?:mph|degrees|stars?)\b)", re.I)
_MENTION = re.compile(
    r"\b(?:an?|the|his|her|their|[a-z]+ed|[a-z]+est) ([a-z-]+)(?=[,.]| (?:and|in|on|of|to|with|that)\b)"
)


def noun_chunks(phrase: Phrase) -> list[list[Token]]:
    runs: list[list[Token]] = [[]]
    for i, token in enumerate(phrase):
        if (
            not token.is_content
            or token.key == "fucking"
            or nouns.acts_as_verb(phrase, i)
            or (is_adverb(token.key) and not token.is_name)
            or (runs[-1] and nouns.starts_predicate(phrase, i))
        ):
            runs.append([])
        else:
            runs[-1].append(token)
    return [
        run
        for run in runs
        if 0 < len(run) <= 4
        and (_is_noun(run[-1]) or place_in(run))
        and not run[0].key.replace(".", "").isdigit()
        and run[0].key not in ("got", "get")
    ]


def _is_noun(token: Token) -> bool:
    if is_a(token.key, "vague") or token.is_possessive:
        return False
    lex = lexicon()
    known = (
        any(form in lex.articles for form in singulars(token.key))
        and token.key not in lex.adjectives
        and token.key not in lex.participles
    )
    return (
        token.is_name
        or (token.is_quote and len(token.text) < 40)
        or known
        or is_a(token.key, "things", "places", "people")
    )


def place_in(chunk: Phrase) -> str:
    """The place that a noun phrase is or starts from: "parking lot speed limit" has a parking lot."""
    for i in reversed(range(len(chunk))):
        named_after_it = chunk[i].is_name and i + 1 < len(chunk)
        if is_a(chunk[i].key, "places") and not named_after_it and (chunk[i].key != "lot" or i):
            return nouns.noun_phrase(chunk[: i + 1])
    return ""


def props_in(text: str) -> list[str]:
    found = dict.fromkeys(noun for noun in _MENTION.findall(text[:3000]) if is_a(noun, "things"))
    return [nouns.noun_phrase([word(noun)]) for noun in found]


def figure_in(headline: str) -> str:
    """A price, share or speed, which can be put on a sign."""
    found = _FIGURE.search(headline)
    return found[0].rstrip(",.") if found else ""
