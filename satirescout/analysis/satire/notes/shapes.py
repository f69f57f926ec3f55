"""Reads a headline that tells no who-does-what: a question, an order, a feature's title or a bare label."""

import re

from satirescout.analysis.satire.notes.lexicon import is_adverb, lexicon, words
from satirescout.analysis.satire.notes.nouns import noun_phrase
from satirescout.analysis.satire.notes.tokens import Phrase, spell

# The first that matches names the frame, and its group is the matter in hand.
_PATTERNS = (
    ("quotations", r"find out what (.+) (?:has|have) to say"),
    ("gossip", r"(.+) said what\W*"),
    ("advice", r"(?:\w+ )?tips (?:for|on) (.+)"),
    ("steps", r"how to (.+)"),
    ("history", r"(?:an? |the )?(?:timeline|(?:oral |brief )?history|origins|life and works) of (.+)"),
    ("figures", r"(.+) by the numbers"),
    ("figures", r"(?:a )?breakdown of (.+)"),
    ("recap", r"(?:highlights|\w+ moments) (?:of|from) (.+)"),
    ("weighing", r"(?:the )?(?:pros and cons|benefits|effects|features|risks|dangers) of (.+)"),
    ("tour", r"(?:an? |the |your )?(?:\w+ )?(?:look at|look inside|guide to|primer on) (.+)"),
    ("ranking", r"(?:the )?(?:top )?(?:\d+ )?((?:best|worst|most|least|\w{3,}est) .+)"),
    ("ranking", r"(.+?)\W+ranked"),
    ("tally", r"how many of these (.+?) (?:have|did|do|can|are|were|would) your? .+"),
    ("clip", r"watch (?:as )?(.+)"),
    ("inventory", r"here(?:[’']s| is| are) (.+)"),
    ("workings", r"(how (?!(?:is|are|do|does|did|can|many|much)\b)[^?]+)"),
    ("reader", r"(you\b[^?]+)"),
    ("confession", r"(?:.{1,60}, )?((?:i|we)\b[^?]+).*"),
)
_SHAPES = tuple((name, re.compile(pattern, re.I)) for name, pattern in _PATTERNS)
_ASKS_READER = re.compile(r"(are|do|can|could|have|will|would|should) you ([^?]+)\?.*", re.I)
_AS_THEY = {"you": "they", "your": "their", "yours": "theirs", "yourself": "themselves"}
_SECOND_PERSON = re.compile(r"“[^”]*”|\b(?:(?:to|for|with|at|of|about) you|your?|yours|yourself)\b")


def read_shape(tokens: Phrase) -> tuple[str, str]:
    """The headline's shape and the matter that it puts forward; both empty where it has none."""
    text = spell(tokens)
    if asked := _ASKS_READER.fullmatch(text):
        helper = "" if asked[1].lower() == "do" else f"{asked[1].lower()} "
        return "self_test", f"they {helper}{_as_they(asked[2])}"
    for name, pattern in _SHAPES:
        if found := pattern.fullmatch(text):
            return name, _as_names(found[1]) if name in ("quotations", "gossip") else found[1]
    if any(token.key == "?" for token in tokens):
        return "question", ""
    if _is_order(tokens):
        return "order", _as_they(text)
    if len(tokens) > 2 and not any(_may_be_verb(tokens, i) for i in range(len(tokens))):
        return "label", noun_phrase(tokens)
    return "", ""


def _as_names(text: str) -> str:
    named = re.sub(r"(?<!\S)(?!and |the |de )[a-z]", lambda letter: letter[0].upper(), text)
    return re.sub(r",? and More$", " and others", named)


def _as_they(text: str) -> str:
    def changed(found: re.Match[str]) -> str:
        return found[0][:-3] + "them" if found[0].endswith(" you") else _AS_THEY.get(found[0], found[0])

    return _SECOND_PERSON.sub(changed, text)


def _is_order(tokens: Phrase) -> bool:
    rest = tokens[1:] if tokens and (is_adverb(tokens[0].key) or tokens[0].key == "please") else tokens
    if len(rest) < 3 or rest[0].is_name or rest[0].key not in lexicon().gerunds:
        return False
    return rest[1].key in words("determiners", "pronouns", "particles")


def _may_be_verb(tokens: Phrase, i: int) -> bool:
    lex, key = lexicon(), tokens[i].key
    if key in words("auxiliaries", "pronouns") or key == "to":
        return True
    inflected = key in lex.pasts or key in lex.participles or key.endswith(("ed", "ing"))
    if i == 0:
        return key.startswith("what") or key.endswith("ing") or tokens[1].key in words("determiners")
    return inflected or lex.odds.get(key, 0) > 2 or lex.base_of(key) is not None
