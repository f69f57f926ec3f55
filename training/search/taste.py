"""Measure taste on simulated editors, who mark each morning's shortlist, against the same mornings without it."""

import re
from collections.abc import Callable
from random import Random
from statistics import mean
from typing import NamedTuple

from sqlalchemy import delete

from satirescout.analysis.model_cards import Figure
from satirescout.core.config import Config
from satirescout.core.config_file import ConfigFile
from satirescout.library.library import Library
from satirescout.library.schema import activity, marks
from satirescout.records.story import Story
from satirescout.reports.shortlist.ranking import best_clusters
from satirescout.reports.shortlist.taste import FEWEST_MARKS
from training.search.corpus import NOW

_MORNINGS, _TOP, _SLIPS = 6, 10, 0.1


def _mentions(words: str) -> Callable[[Story], bool]:
    pattern = re.compile(rf"\b(?:{words})", re.IGNORECASE)
    return lambda story: len(pattern.findall(f"{story.title} {story.text}")) >= 2


# What each wants is a rule on words or sources, so that it owes nothing to the vectors. Others tuned the constants.
EDITORS: dict[str, Callable[[Story], bool]] = {
    "work": _mentions("boss|manager|coworker|co-worker|customer|employee"),
    "marriage": _mentions("wedding|fianc|bride|married|in-law|MIL"),
    "money": _mentions("money|paid|pay|loan|inherit|debt"),
    "siblings": _mentions("sister|brother|sibling"),
    "no_couples": lambda story: not _mentions("wife|husband|girlfriend|boyfriend")(story),
    "retail": lambda story: story.origin == "TalesFromRetail",
}


class Mornings(NamedTuple):
    """Means over the lists that were made from the twentieth mark on."""

    wanted: float
    sources: float
    conflicts: float


def simulate(library: Library, wants: Callable[[Story], bool], strength: float) -> Mornings:
    """The editor uses what they want and rejects the rest, and slips on one story in ten."""
    config, lists = Config(engine="builtin", fixed_now=NOW), []
    vars(config)["file"] = ConfigFile(tables={"ranking": {"taste": strength}})
    with library.database.writing() as connection:
        for table in (marks, activity):
            connection.execute(delete(table))
    for morning in range(_MORNINGS):
        listed = [cluster.lead for cluster in best_clusters(library, config, _TOP)]
        if morning * _TOP >= FEWEST_MARKS:
            stories = [each.story for each in listed]
            kinds = ({each.origin for each in stories}, {each.conflict_type for each in stories})
            lists.append((mean(map(wants, stories)), len(kinds[0]), len(kinds[1])))
        for each in listed:
            slips = Random(f"slip {each.key}").random() < _SLIPS
            library.marks.set(each, "used" if wants(each.story) != slips else "rejected", NOW)
    return Mornings(*map(mean, zip(*lists, strict=True)))


def taste_figures(library: Library) -> dict[str, Figure]:
    figures = {}
    for name, strength in (("without_taste", 0), ("with_taste", 1)):
        results = {editor: simulate(library, wants, strength) for editor, wants in EDITORS.items()}
        print(name, {editor: round(each.wanted, 2) for editor, each in results.items()})
        for measure in Mornings._fields:
            figures[f"{measure}_{name}"] = Figure(
                value=round(mean(getattr(each, measure) for each in results.values()), 3),
                dataset="simulated editors",
                rows=len(EDITORS),
                method=f"on lists of {_TOP} after 20 to 50 marks: the share wanted, or how many kinds there are",
            )
    return figures
