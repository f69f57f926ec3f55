"""What the parser knows about single words."""

import gzip
import json
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def data(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(f"{name}.toml").read_text(encoding="utf-8"))


@cache
def words(*classes: str) -> frozenset[str]:
    return frozenset(word for name in classes for word in data("words")[name].split())


def grammar_words() -> frozenset[str]:
    return words("determiners", "pronouns", "prepositions", "particles", "links", "auxiliaries", "adverbs")


def singulars(word: str) -> tuple[str, ...]:
    """The word, and what it could be the -s form of."""
    if not word.endswith("s") or word.endswith("ss"):
        return (word,)
    return word, word[:-1], word.removesuffix("es"), word.removesuffix("ies") + "y"


def is_a(word: str, *classes: str) -> bool:
    return not words(*classes).isdisjoint(singulars(word))


def is_adverb(word: str) -> bool:
    return word in words("adverbs") or (word.endswith("ly") and word not in words("not_adverbs", "states"))


def is_plural(word: str) -> bool:
    return word in words("plurals") or (
        word.endswith("s") and not word.endswith(("ss", "us", "is", "'s", "news"))
    )


class Lexicon:
    def __init__(self, fitted: dict[str, Any]) -> None:
        self.common = (
            frozenset(fitted["common"]) | words("people", "things", "states", "unlisted") | grammar_words()
        )
        self.names: dict[str, str] = {
            name.lower(): name for name in (*fitted["names"], *map(str.title, words("always_names")))
        }
        self.name_pairs = frozenset(fitted["pairs"])
        self.adjectives = (frozenset(fitted["adjectives"]) - grammar_words()) | words("states")
        self.articles: dict[str, str] = fitted["articles"]
        self.gerunds: dict[str, str] = {
            base: form
            for base, form in fitted["gerunds"].items()
            if base not in grammar_words() - words("particles")
        } | {"be": "being", "do": "doing", "go": "going", "have": "having", "like": "liking"}
        # Headline verbs that prose uses too seldom to be counted.
        for base in words("headline_verbs"):
            self.gerunds.setdefault(base, base.removesuffix("e") + "ing")
        self.ing_forms = {form: base for base, form in self.gerunds.items()}
        self.odds: dict[str, int] = {
            form: odds for form, odds in fitted["odds"].items() if form not in grammar_words()
        }
        for base in words("headline_verbs"):
            third = base + ("es" if base.endswith(("sh", "ch", "ss")) else "s")
            self.odds[third] = max(self.odds.get(third, 0), 7)
        self.pasts: dict[str, str] = {
            past: base for past, base in fitted["pasts"].items() if self.odds.get(past, 0) < 5
        }
        self.participles = dict(self.pasts)
        for entry in data("words")["irregular"].split():
            base, past, participle = entry.split(":")
            self.pasts[past] = self.participles[participle] = base

    def base_of(self, word: str) -> str | None:
        """The verb that a word could be a form of."""
        if word in self.pasts or word in self.participles:
            return self.pasts.get(word) or self.participles[word]
        if word in self.ing_forms:
            return self.ing_forms[word]
        return next((form for form in singulars(word) if form in self.gerunds), None)

    def is_common(self, word: str) -> bool:
        if word in words("always_names"):
            return False
        if word in self.common:
            return True
        if word in self.names:
            return False
        stems = (
            *singulars(word),
            *(word.removesuffix(end) for end in ("ly", "ed", "d", "ing", "er", "ness")),
        )
        return (
            any(len(stem) > 2 and stem in self.common for stem in (*stems, word.removeprefix("un")))
            or word.endswith(
                (
                    "ing",
                    "tion",
                    "tions",
                    "ous",
                    "ized",
                    "ated",
                    "ity",
                    "able",
                    "ive",
                    "ical",
                    "ment",
                    "tly",
                    "ary",
                    "ism",
                    "ful",
                    "less",
                    "ers",
                    "person",
                )
            )
            or self.base_of(word) is not None
        )


@cache
def lexicon() -> Lexicon:
    content = files("satirescout.analysis").joinpath("models/satire_lexicon.json.gz").read_bytes()
    return Lexicon(json.loads(gzip.decompress(content)))
