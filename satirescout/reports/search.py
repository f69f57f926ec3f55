"""Present search results: each story with its state and matching passage, and the count in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from satirescout.analysis.search.excerpts import Excerpt, excerpt
from satirescout.core.config import Config
from satirescout.library.library import Library
from satirescout.library.search.filters import Search
from satirescout.library.search.searcher import Results
from satirescout.library.stories import StoredStory
from satirescout.reports.desk.states import StoryState, states_of
from satirescout.reports.i18n import Phrases
from satirescout.reports.shortlist.clusters import cluster_of
from satirescout.reports.shortlist.outlines import attach_outlines
from satirescout.reports.shortlist.ranking import entries_for

_LONGEST_TITLE = 300


@dataclass(frozen=True, slots=True)
class Hit:
    state: StoryState
    title: Excerpt
    passage: Excerpt | None
    relevance: float | None
    has_every_word: bool | None
    """None when no words were given."""


def resembling(search: Search, library: Library, stored: StoredStory) -> Search:
    """Ask for more like this story, less its own copies and episodes."""
    same = frozenset(each.number for each in cluster_of(library, stored).everyone)
    return replace(search, like=stored.number, without=same)


def hits(library: Library, search: Search, results: Results, start: int, count: int) -> list[Hit]:
    query = results.query
    return [
        Hit(
            state,
            excerpt(story.title[: _LONGEST_TITLE + 1], query, _LONGEST_TITLE, from_start=True),
            excerpt(story.text, query) if story.text else None,
            results.relevance.get(state.stored.number),
            state.stored.number in results.with_every_word if search.words else None,
        )
        for state in states_of(library, library.stories.with_numbers(results.numbers[start : start + count]))
        for story in [state.stored.story]
    ]


def describe_count(results: Results, search: Search, t: Phrases) -> str:
    whole, total = len(results.with_every_word), len(results.numbers)
    if not search.words:
        counts = {"like" if search.like else "all": total}
    else:
        counts = {"whole": whole, "more" if whole else "close": total - whole}
    said = [t(f"found.{name}", count=count, number=f"{count:,}") for name, count in counts.items() if count]
    return t("common.space").join(said) or t("found.none")


def describe_backlog(results: Results, t: Phrases) -> Iterator[str]:
    words, meaning = results.backlog
    for name, count in (("unindexed", words), ("words_only", meaning - words)):
        if count > 0:
            yield t(f"found.{name}", count=count, number=f"{count:,}")


def as_entries(found: Sequence[Hit], library: Library, config: Config) -> list[dict[str, Any]]:
    """Give each hit as a shortlist entry that also says whether it is held, used or rejected, and what matched."""
    t = Phrases(config.lang)
    entries = entries_for(library, config, [(hit.state.stored, hit.state.cluster) for hit in found])
    attach_outlines(entries, library, config.lang)
    described = []
    for hit, entry in zip(found, entries, strict=True):
        state = hit.state
        is_held = state.stored.is_held or state.cluster.is_held
        status = ["held"] * is_held + [state.verdict] * (state.verdict in ("used", "rejected"))
        entry.reasons[:0] = [t(f"found.is_{each}") for each in status]
        marked = [*hit.title.pieces, *(hit.passage.pieces if hit.passage else ())]
        match = {
            "relevance": None if hit.relevance is None else round(hit.relevance, 3),
            "has_every_word": hit.has_every_word,
            "words": list(dict.fromkeys(piece for piece, matches in marked if matches)),
            "passage": hit.passage.text if hit.passage else None,
        }
        described.append(
            entry.model_dump(mode="json") | {"held": is_held, "verdict": state.verdict, "match": match}
        )
    return described
