"""Weighs the cues in a text, to tell a story trope from its word in another sense."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, product
from typing import NamedTuple

from satirescout.analysis.themes.custom import CustomTheme
from satirescout.analysis.themes.rules import Cues, Rule, rule_book
from satirescout.analysis.themes.words import WordCutter, Words, cue_words
from satirescout.errors import UsageError
from satirescout.spelling import suggest
from satirescout.team_file import TeamFile


class _Hit(NamedTuple):
    cue: Words
    places: frozenset[int]


def _among(hits: Iterable[_Hit], cues: Cues) -> list[_Hit]:
    """Two places for each cue are enough to find one that overlaps no other cue."""
    places: dict[Words, list[_Hit]] = {}
    for hit in hits:
        if hit.cue in cues:
            places.setdefault(hit.cue, []).append(hit)
    return [hit for same in places.values() for hit in same[:2]]


def _outside(hits: list[_Hit], cues: Cues) -> list[_Hit]:
    """Drops the hits that lie within one of `cues`, such as "boss" in "boss fight"."""
    covered = {place for hit in hits if hit.cue in cues for place in hit.places}
    return [hit for hit in hits if not hit.places <= covered]


def _together(*sides: list[_Hit]) -> bool:
    """True when each side has a hit of its own: one word cannot be its own context."""
    return any(
        sum(len(hit.places) for hit in hits) == len({place for hit in hits for place in hit.places})
        for hits in product(*sides)
    )


def _count(hits: list[_Hit]) -> int:
    """Distinct cues, leaving out those inside a longer one."""
    return len({hit.cue for hit in hits if not any(hit.places < other.places for other in hits)})


def _extended(rule: Rule | None, theme: CustomTheme) -> Rule:
    if rule is None:
        search = theme.search or next(iter(theme.phrases), None) or f"{theme.words[0]} drama"
        rule = Rule(search, "".join(filter(str.isalnum, search.lower())))
    return replace(
        rule,
        search=theme.search or rule.search,
        hashtag=theme.hashtag or rule.hashtag,
        phrases=rule.phrases.union(map(cue_words, theme.phrases)),
        words=rule.words.union(map(cue_words, theme.words)),
        context=rule.context.union(map(cue_words, theme.context)),
        vetoes=rule.vetoes.union(map(cue_words, theme.exclude)),
    )


class ThemeFinder:
    def __init__(self, custom: Sequence[CustomTheme] = ()) -> None:
        self._book = book = rule_book()
        self._rules = dict(book.themes)
        for theme in custom:
            self._rules[theme.name] = _extended(self._rules.get(theme.name), theme)
        self.names = tuple(self._rules)
        self._cues = set(book.story | book.hints | book.not_a_story | book.off_topic | book.idioms)
        for rule in self._rules.values():
            self._cues.update(rule.phrases, rule.words, rule.context, rule.exclude, rule.vetoes)
            self._cues.update(*chain.from_iterable(rule.implied))
        self._openings = {cue[:size] for cue in self._cues for size in range(1, len(cue) + 1)}
        self._cutter = WordCutter(chain(*self._cues, *book.fillers))

    def find(self, text: str) -> list[str]:
        """The themes of a title, search phrase or hashtag, in the order of `names`."""
        hits = self._hits(self._cutter.words(text))
        return [name for name, rule in self._rules.items() if self._holds(rule, hits)]

    def search_terms(self, name: str) -> tuple[str, str]:
        """A phrase to search for, and a hashtag without its sign."""
        if name not in self._rules:
            raise UsageError(f"unknown theme {name!r}: {suggest(name, self.names)}")
        return self._rules[name].search, self._rules[name].hashtag

    def _hits(self, words: Words) -> list[_Hit]:
        hits = []
        for start in range(len(words)):
            end = start + 1
            while end <= len(words) and (cue := words[start:end]) in self._openings:
                if cue in self._cues:
                    hits.append(_Hit(cue, frozenset(range(start, end))))
                end += 1
        return hits

    def _holds(self, rule: Rule, hits: list[_Hit]) -> bool:
        if _among(hits, rule.vetoes):
            return False
        if _among(hits, rule.phrases):
            return True
        # A team's own word or context may be one that the general lists hold against a story.
        doubts = _outside(hits, rule.words | rule.context)
        if _among(doubts, self._book.not_a_story):
            return False
        against = _among(doubts, self._book.off_topic)
        hits = _outside(hits, rule.exclude | self._book.idioms)
        support = _among(hits, rule.context | self._book.story)
        implied = any(_together(*(_among(hits, side) for side in sides)) for sides in rule.implied)
        hints = _among(hits, self._book.hints)
        if not (implied or _together(_among(hits, rule.words), support + hints)):
            return False
        return not against or _count(support) > _count(against)


def theme_finder(team: TeamFile) -> ThemeFinder:
    return ThemeFinder(team.table("themes", list[CustomTheme], []))
