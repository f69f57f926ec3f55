"""Find a text's themes by weighing its cues, to tell a story trope from its word in another sense."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice, product
from typing import NamedTuple

from satirescout.analysis.themes.custom import CustomTheme
from satirescout.analysis.themes.rules import Cues, Rule, rule_book
from satirescout.analysis.themes.words import WordCutter, Words, cue_words
from satirescout.core.config_file import ConfigFile
from satirescout.core.errors import UsageError, suggest


class _Hit(NamedTuple):
    cue: Words
    places: frozenset[int]


# Where each cue starts.
_Found = dict[Words, list[int]]


def _places(found: _Found, cues: Cues) -> frozenset[int]:
    return frozenset(
        start + step for cue in cues.intersection(found) for start in found[cue] for step in range(len(cue))
    )


def _among(found: _Found, cues: Cues, outside: frozenset[int] = frozenset()) -> list[_Hit]:
    """Leave out the hits that lie wholly in the places `outside`, such as "boss" in "boss fight"."""
    hits: list[_Hit] = []
    for cue in cues.intersection(found):
        spans = (range(start, start + len(cue)) for start in found[cue])
        # Two places for each cue are enough to find one that overlaps no other cue.
        free = islice((span for span in spans if not outside.issuperset(span)), 2)
        hits += (_Hit(cue, frozenset(span)) for span in free)
    return hits


def _together(*sides: list[_Hit]) -> bool:
    """Tell whether each side has a hit of its own, since one word cannot be its own context."""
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
        """List the themes of a title, search phrase or hashtag, in the order of `names`."""
        found = self._found(self._cutter.words(text))
        return [name for name, rule in self._rules.items() if self._holds(rule, found)]

    def search_terms(self, name: str) -> tuple[str, str]:
        """Return a theme's search phrase, and its hashtag without the sign."""
        if name not in self._rules:
            raise UsageError(f"unknown theme {name!r}: {suggest(name, self.names)}")
        return self._rules[name].search, self._rules[name].hashtag

    def _found(self, words: Words) -> _Found:
        found: _Found = {}
        for start in range(len(words)):
            end = start + 1
            while end <= len(words) and (cue := words[start:end]) in self._openings:
                if cue in self._cues:
                    found.setdefault(cue, []).append(start)
                end += 1
        return found

    def _holds(self, rule: Rule, found: _Found) -> bool:
        if _among(found, rule.vetoes):
            return False
        if _among(found, rule.phrases):
            return True
        # A team's own word or context may be one that the general lists hold against a story.
        own = _places(found, rule.words | rule.context)
        if _among(found, self._book.not_a_story, own):
            return False
        against = _among(found, self._book.off_topic, own)
        among = partial(_among, found, outside=_places(found, rule.exclude | self._book.idioms))
        support = among(rule.context | self._book.story)
        implied = any(_together(*map(among, sides)) for sides in rule.implied)
        if not (implied or _together(among(rule.words), support + among(self._book.hints))):
            return False
        return not against or _count(support) > _count(against)


def theme_finder(config_file: ConfigFile) -> ThemeFinder:
    return ThemeFinder(config_file.table("themes", list[CustomTheme], []))
