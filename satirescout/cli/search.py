"""`satirescout search` and `satirescout index`: search the library, and build its index."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from typing import TYPE_CHECKING, Annotated, cast, get_args

import typer

from satirescout.cli.interrupts import stopped_with
from satirescout.cli.mark import named_stories, open_desk
from satirescout.cli.options import Json
from satirescout.cli.shortlist import Top, checked_query
from satirescout.core.errors import UsageError, suggest

if TYPE_CHECKING:
    from satirescout.analysis.search.excerpts import Excerpt
    from satirescout.reports.i18n import Phrases
    from satirescout.reports.search import Hit

Day = Annotated[
    str, typer.Option(metavar="DATE", show_default=False, help="By the day of publication, included.")
]


@stopped_with("stopped; what was indexed is kept, so the next search goes on from there")
def search(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[QUERY]",
            help='Words or a plot, in English or Chinese. A "phrase" must occur.',
        ),
    ] = None,
    like: Annotated[str | None, typer.Option(metavar="ID", help="Find more like this story.")] = None,
    top: Top = 10,
    trope: Annotated[str, typer.Option(metavar="NAME", help="Such as wedding_disaster.")] = "",
    tag: Annotated[str, typer.Option(metavar="NAME", help="Such as in_laws.")] = "",
    source: Annotated[str, typer.Option(metavar="NAME", help="A subreddit, community or site.")] = "",
    state: Annotated[str, typer.Option(metavar="open|starred|used|rejected|held")] = "",
    kind: Annotated[str, typer.Option(metavar="reddit|story|satire")] = "",
    since: Day = "",
    until: Day = "",
    as_json: Json = False,
) -> None:
    """Search the library by words and by meaning. With no query, list the latest stories that pass the filters."""
    from satirescout.analysis.drama import DRAMA_TAGS
    from satirescout.analysis.reader.outputs import TROPES
    from satirescout.cli.display.indexing import indexing_progress
    from satirescout.cli.output import emit_json, emit_lines, say
    from satirescout.library.search.filters import Search, State
    from satirescout.records.kinds import story_kinds
    from satirescout.reports.i18n import Phrases
    from satirescout.reports.search import as_entries, describe_backlog, describe_count, hits, resembling

    with open_desk() as desk, indexing_progress(desk.library):
        library, t = desk.library, Phrases(desk.config.lang)
        asked = Search(
            words=checked_query(" ".join(words or ())),
            trope=_chosen("trope", trope, TROPES),
            tag=_chosen("tag", tag, DRAMA_TAGS),
            source=source and _source(source, library.stories.choices("source")),
            state=cast(State, _chosen("state", state, get_args(State))),
            kind=_chosen("kind", kind, list(story_kinds())),
            since=_day("since", since),
            until=_day("until", until),
        )
        if asked.since and asked.until and asked.since > asked.until:
            raise UsageError("--since is after --until")
        if like is not None:
            asked = resembling(asked, library, *named_stories(desk, [like]))
        results = library.search.find(asked)
        found = hits(library, asked, results, 0, top)
        if as_json:
            emit_json(as_entries(found, library, desk.config))
        else:
            emit_lines(line for rank, hit in enumerate(found, 1) for line in _lines(rank, hit, t))
        is_empty = not library.stories.last_number()
    say(t("library.empty") if is_empty else describe_count(results, asked, t))
    if len(results.numbers) > top:
        say(t("found.shown", count=top), "dim")
    if backlog := list(describe_backlog(results, t)):
        say(t("common.space").join([*backlog, t("found.run_index")]), "yellow")


@stopped_with("stopped; what was indexed is kept, so run it again to go on")
def index() -> None:
    """Index every stored story for search now. It can be stopped, and goes on where it was."""
    from satirescout.cli.display.indexing import indexing_progress
    from satirescout.cli.output import say

    with open_desk() as desk, indexing_progress(desk.library):
        indexer = desk.library.search.indexer
        words, meaning = indexer.index_words(), indexer.index_meaning()
    say(f"The search index is up to date. Stories indexed now: {words:,} by words, {meaning:,} by meaning.")


def _plain(name: str) -> str:
    return re.sub(r"[ _-]", "", name.casefold())


def _chosen(option: str, value: str, choices: Sequence[str]) -> str:
    chosen = next((each for each in choices if _plain(each) == _plain(value)), "")
    if value and not chosen:
        raise UsageError(f"unknown --{option} {value!r}: {suggest(value, choices)}")
    return chosen


def _source(value: str, stored: Sequence[str]) -> str:
    from satirescout.sources.reddit.names import subreddit_name

    if not stored:
        raise UsageError(f"unknown --source {value!r}: the library is empty")
    try:
        spellings = [value, subreddit_name(value)]
    except ValueError:
        spellings = [value]
    known = (each for each in spellings if _plain(each) in map(_plain, stored))
    return value if value in stored else _chosen("source", next(known, value), stored)


def _day(option: str, value: str) -> date | None:
    try:
        return date.fromisoformat(value.strip()) if value else None
    except ValueError:
        raise UsageError(f"--{option} takes a date such as 2026-01-31, not {value!r}") from None


def _lines(rank: int, hit: "Hit", t: "Phrases") -> Iterator[str]:
    state, story = hit.state, hit.state.stored.story
    is_held = state.stored.is_held or state.cluster.is_held
    facts = [
        story.id,
        story.origin_label,
        (story.published_at or "")[:10],
        t("state.held") if is_held else "",
        t(f"state.{state.verdict}") if state.verdict else "",
        t("found.by_meaning") if hit.has_every_word is False else "",
    ]
    yield f"{rank:>2}. {_marked(hit.title)}"
    yield f"    {' · '.join(filter(None, facts))}"
    if hit.passage and not is_held:
        yield f"    {_marked(hit.passage)}"
    yield ""


def _marked(excerpt: "Excerpt") -> str:
    text = "".join(f"«{piece}»" if matches else piece for piece, matches in excerpt.pieces).replace("»«", "")
    return f"{'…' * excerpt.is_cut_before}{' '.join(text.split())}{'…' * excerpt.is_cut_after}"
