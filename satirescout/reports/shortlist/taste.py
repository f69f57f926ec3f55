"""Gather the team's marks and results, and move each story's score by the taste that they show."""

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

from satirescout.library.library import Library
from satirescout.reports.i18n import Phrases

if TYPE_CHECKING:
    from satirescout.analysis.taste import Move, Traits

FEWEST_MARKS = 20
POOL = 600
"""So many of the best stories by score are weighed, since taste can lift one from well down the list."""

_MOST_MARKS = 600


class Taste:
    def __init__(
        self, library: Library, verdicts: dict[str, str], strength: float, pool: dict[int, float]
    ) -> None:
        """`verdicts` are by key. `pool` has the best stories' scores, by number."""
        from satirescout.analysis.taste import Example, TasteModel

        self._library, self._strength, self._pool = library, strength, pool
        numbers, results = library.stories.numbers_of(verdicts), library.activity.results()
        marked, background = self._traits(numbers.values()), self._traits(pool, can_wait=True)
        examples = {
            number: Example(marked[number], verdicts[key], results[key].views if key in results else None)
            for key, number in numbers.items()
            if number in marked
        }
        self._model = TasteModel(examples, list((background | marked).values())) if examples else None
        self._moves: dict[int, Move] = self._model.moves(background) if self._model else {}

    def favourites(self, count: int) -> list[int]:
        """Return the numbers of the pool's best stories, once taste has moved them."""
        moved = {number: score + self._points(number) for number, score in self._pool.items()}
        return sorted(moved, key=lambda number: -moved[number])[:count]

    def weigh(self, numbers: Iterable[int]) -> None:
        """Work out many stories' moves together, which is faster than one by one."""
        if self._model and (missing := set(numbers) - self._moves.keys()):
            self._moves |= self._model.moves(self._traits(missing))

    def points(self, number: int) -> float:
        self.weigh([number])
        return self._points(number)

    def reason(self, number: int, points: float, t: Phrases) -> str:
        way = "raised" if points > 0 else "lowered"
        alike = [
            t(f"taste.{outcome}", count=count) for outcome, count in self._moves[number].alike.most_common()
        ]
        why = t("taste.like", stories=t.listed(alike)) if alike else t(f"taste.{way}_kind")
        return t(f"taste.{way}", points=round(abs(points)), why=why)

    def _points(self, number: int) -> float:
        return self._strength * self._moves[number].points if number in self._moves else 0

    def _traits(self, numbers: Iterable[int], *, can_wait: bool = False) -> "dict[int, Traits]":
        from satirescout.analysis.taste import Traits

        vectors = self._library.search.vectors_of(list(numbers), can_wait=can_wait)
        facets = self._library.stories.facets_of(list(vectors))
        return {number: Traits(vectors[number], facets[number]) for number in sorted(facets)}


def marks_to_learn_from(library: Library, unlearned: Collection[str] = ()) -> dict[str, str]:
    """Return the latest verdicts by key, one a story, less those on the `unlearned` keys. Too few give none."""
    verdicts = library.marks.verdicts()
    if len(verdicts) < FEWEST_MARKS:
        return {}
    # A verdict is written on every copy and episode, and logged only for the one that it was given to.
    events, times = library.activity.all_of("mark"), library.marks.times()
    given = {event.key for event in events if verdicts.get(event.key) == event.value}
    given |= library.activity.results().keys()
    moments = {(event.at, event.value) for event in events}
    own = [key for key in verdicts if key in given or (times.get(key), verdicts[key]) not in moments]
    stored = library.stories.numbers_of(own[: 2 * _MOST_MARKS])
    kept = [key for key in own if key in stored and key not in unlearned][:_MOST_MARKS]
    return {key: verdicts[key] for key in kept} if len(kept) >= FEWEST_MARKS else {}
