"""Puts back the articles that a headline drops."""

import re

from satirescout.analysis.satire.notes.clauses import head_of
from satirescout.analysis.satire.notes.lexicon import is_a, is_adverb, is_plural, lexicon, words
from satirescout.analysis.satire.notes.tokens import Phrase, Token, spell, word

_SET_PHRASES = frozenset(
    {
        "in front",
        "of food",
        "of time",
        "of money",
        "of hand",
        "of retirement",
        "at home",
        "at work",
        "in order",
        "on top",
        "in case",
        "by accident",
        "in bed",
        "at night",
    }
    | {
        "to bed",
        "in fact",
        "on fire",
        "in charge",
        "in line",
        "in place",
        "on track",
        "in response",
        "in honor",
    }
    | {
        "in support",
        "on sale",
        "in town",
        "at risk",
        "in favor",
        "in person",
        "in search",
        "on behalf",
        "of course",
    }
)
_UNIQUE = frozenset(
    {"first", "last", "same", "entire", "only", "best", "worst", "whole", "rest", "wrong", "latest"}
)


def owner(subject: Phrase) -> str:
    """The possessive that refers back to a subject; "the" when its gender is unknown."""
    key = subject[head_of(subject)].key if subject else ""
    return (
        "his"
        if key in words("he")
        else "her"
        if key in words("she")
        else "their"
        if is_plural(key) or is_a(key, "people")
        else "the"
    )


def is_many(subject: Phrase) -> bool:
    at = head_of(subject)
    head = subject[at]
    if at + 1 < len(subject) and subject[at + 1].key in ("and", ","):
        return subject[at + 1].key == "and"
    return head.key == "they" or head.is_plural


def noun_phrase(subject: Phrase) -> str:
    """A subject as a sentence would introduce it."""
    if len(subject) > 1 and subject[0].key in ("this", "these"):
        subject = subject[1:]
    subject = [word("local") if token.key == "area" and i == 0 else token for i, token in enumerate(subject)]
    at = head_of(subject)
    core, head = subject[: at + 1], subject[at]
    noun = next((token for token in core if token.is_possessive), head)
    key = noun.key.removesuffix("'s")
    article = ""
    if (
        core[0].key.removesuffix("'s") in words("determiners", "pronouns")
        or noun.is_quote
        or core[0].key.isdigit()
        or _is_a_doing(subject)
        or (core[0].is_name and noun.is_possessive and noun.is_name and key not in words("one_of_a_kind"))
    ):
        pass
    elif key in words("one_of_a_kind") and (
        noun.is_name or len(core) == 1 or noun is core[0] or core[0].key in _UNIQUE
    ):
        article = "the"
    elif noun.is_name and not (key in words("people") or key == "ceo"):
        article = (
            _indefinite(core[0])
            if not core[0].is_name
            and core[0].is_content
            and len(core) > 1
            and core[0].key.endswith(("ed", "ing", "ic", "ate", "ant"))
            else ""
        )
    elif (
        is_plural(key.rstrip("'"))
        or (head.is_plural and noun is not head and key not in words("he", "she"))
        or (noun.is_name and len(core) > 1 and core[-1].is_name and key != "ceo")
    ):
        pass
    elif _is_unique(core[0]) or (core[0].is_name and len(core) > 1 and not is_a(key, "he", "she", "people")):
        article = "the"
    elif (
        is_a(key, "he", "she", "people")
        or (key in words("things") and key not in words("mass"))
        or key.endswith("-old")
        or lexicon().articles.get(key, "" if key.endswith("ing") else "a")
    ):
        article = (
            "the"
            if lexicon().articles.get(key) == "the" and key not in words("people")
            else _indefinite(core[0])
        )
    tail = with_articles(subject[at + 1 :], owner(subject), opens=False)
    return spell([word(article), *core, *tail])


def _is_a_doing(subject: Phrase) -> bool:
    """Such as "clicking this link"."""
    return (
        len(subject) > 2 and subject[0].key in lexicon().ing_forms and subject[1].key in words("determiners")
    )


def _is_unique(token: Token) -> bool:
    """A superlative, or a word that works like one."""
    stem = token.key.removesuffix("est")
    plain = (stem, f"{stem}e", stem[:-1], stem.removesuffix("i") + "y")
    is_superlative = stem != token.key and len(stem) > 2 and not lexicon().adjectives.isdisjoint(plain)
    return token.key in _UNIQUE or (is_superlative and not token.is_name)


def with_articles(phrase: Phrase, own: str, opens: bool = True) -> list[Token]:
    """`opens` says that a noun phrase may start at the first word."""
    out, i = list[Token](), 0
    # A phrase that kept one article was not written in headlinese.
    terse = not any(token.key in ("a", "an", "the") for token in phrase)
    while i < len(phrase):
        token, previous = phrase[i], phrase[i - 1].key if i else ""
        following = phrase[i + 1].key if i + 1 < len(phrase) else ""
        verb = acts_as_verb(phrase, i)
        if (not token.is_content and not (opens and _is_graded(phrase[i : i + 3]))) or verb:
            out.append(token)
            opens = bool(verb) or token.key in words("prepositions", "particles") | {"if", "when", "because"}
            if token.key in ("he", "she", "they") and _lacks_be(following):
                out.append(word("are" if token.key == "they" else "is"))
            i += 1
            continue
        end = i + 1
        while end < len(phrase) and phrase[end].is_content and not starts_predicate(phrase, end):
            end += 1
        after = phrase[end].key if end < len(phrase) else ""
        is_occasion = previous in ("after", "before") and end == i + 1 and token.key in words("occasions")
        is_set = is_occasion or f"{previous} {token.key}" in _SET_PHRASES
        if terse and opens and not is_set and after != ",":
            out += [word(article)] if (article := _article(phrase[i:end], own, previous, after)) else []
        out += phrase[i:end]
        i, opens = end, False
    return out


def acts_as_verb(phrase: Phrase, i: int) -> bool:
    lex, token = lexicon(), phrase[i]
    previous = phrase[i - 1].key if i else ""
    following = phrase[i + 1].key if i + 1 < len(phrase) else ""
    if token.is_name or lex.base_of(token.key) is None or previous in words("determiners"):
        return False
    if is_adverb(previous) and token.key in lex.adjectives and token.key not in lex.participles:
        return False
    if i > 1 and phrase[i - 2].key == "to" and is_adverb(previous):
        previous = "to"
    if previous == "to" and token.key in lex.gerunds:
        odds = lex.odds.get(token.key, 0)
        return odds > 2 or (odds > 0 and following not in ("", "of"))
    if token.key in lex.ing_forms:
        return not lex.articles.get(token.key) and not is_a(following, "things", "places")
    return (
        previous in words("auxiliaries", "pronouns", "adverbs")
        or previous == "who"
        or following in ("a", "an", "the", "his", "her")
    )


def definite(phrase: str) -> str:
    """A noun phrase at its second mention."""
    return re.sub("^an? ", "the ", phrase)


def _lacks_be(key: str) -> bool:
    return key in lexicon().ing_forms or key in words("states") or key == "not"


def starts_predicate(phrase: Phrase, i: int) -> bool:
    lex, token, previous = lexicon(), phrase[i], phrase[i - 1]
    if token.is_name or previous.is_possessive or previous.key in lex.adjectives:
        return False
    closes = i + 1 == len(phrase) or not phrase[i + 1].is_content
    if token.key in lex.ing_forms:
        return not lex.articles.get(token.key) and (
            closes or is_a(previous.key, "he", "she", "people", "things")
        )
    return (
        (closes and (token.key in lex.participles or token.key in words("states")))
        or is_adverb(token.key)
        or (token.key not in lex.gerunds and lex.odds.get(token.key, 0) > 6)
    )


def _article(chunk: Phrase, own: str, previous: str, after: str) -> str:
    first = chunk[0]
    noun = next((token for token in chunk if token.is_possessive), chunk[-1])
    key = noun.key.removesuffix("'s")
    if (_is_unique(first) and len(chunk) > 1) or (
        key in words("one_of_a_kind") and (noun is first or noun.is_name) and key != "police"
    ):
        return "the"
    if (
        noun.is_name
        or noun.is_quote
        or is_plural(key)
        or first.key in ("next", "less")
        or (is_adverb(first.key) and not _is_graded(chunk))
    ):
        return ""
    if not first.key[0].isalpha() and "-" not in first.key and not first.is_quote:
        return ""
    if key == "self" or (key in lexicon().ing_forms and after in words("pronouns") - {"that"}):
        return ""
    countable = key in words("things", "people") and key not in words("mass")
    kind = lexicon().articles.get(key) or ("a" if countable else "")
    if key in lexicon().adjectives and key not in words("things", "people"):
        return ""
    if kind and _is_graded(chunk):
        return _indefinite(first)
    if kind == "own" and previous == "of":
        return ""
    if kind == "own":
        return own if len(chunk) == 1 or noun is first or key in words("he", "she") else _indefinite(first)
    if kind == "the":
        return (
            _indefinite(first)
            if first.key == "new"
            else "the"
            if previous != "of" or len(chunk) == 1 or after == "of"
            else ""
        )
    return _indefinite(first) if kind and first.key not in ("next", "few") else ""


def _is_graded(phrase: Phrase) -> bool:
    """Whether it opens as "really good box" does."""
    if len(phrase) < 3 or not (phrase[0].key == "very" or phrase[0].key.endswith("ly")):
        return False
    opens = is_adverb(phrase[0].key) and phrase[0].key != "only" and phrase[1].key in lexicon().adjectives
    return opens and phrase[2].is_content


def _indefinite(token: Token) -> str:
    text = token.text.lstrip("“")
    if text[:2].isupper() and len(text) > 1 and text.split("-")[0] not in ("NASA", "NATO"):
        return "an" if text[0] in "AEFHILMNORSX" else "a"
    key = text.lower()
    vowel = key.startswith((*"aeiou8", "hour", "honest", "11-", "18-"))
    return (
        "an"
        if vowel
        and not key.startswith(("univ", "unio", "unit", "uniq", "unif", "use", "usu", "eu", "one", "uri"))
        else "a"
    )
