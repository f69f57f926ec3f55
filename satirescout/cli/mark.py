"""`satirescout mark` and `satirescout holds`: mark stories, and list those held for review."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from satirescout.cli.interrupts import stopped_with
from satirescout.cli.options import Json
from satirescout.core.errors import UsageError, suggest

if TYPE_CHECKING:
    from satirescout.library.stories import StoredStory
    from satirescout.reports.desk.changes import Desk
    from satirescout.reports.desk.states import StoryState

By = Annotated[str | None, typer.Option(metavar="NAME", help="Your name, for the story's history.")]


@contextmanager
def open_desk(by: str | None = None) -> Iterator["Desk"]:
    from satirescout.core.config import Config
    from satirescout.library.library import Library
    from satirescout.library.users import checked_name
    from satirescout.reports.desk.changes import Desk

    config, author = Config.load(), None if by is None else checked_name(by)
    with Library.required(config) as library:
        yield Desk(library, config, author)


def named_stories(desk: "Desk", ids: Sequence[str]) -> list["StoredStory"]:
    """Find every story before any is changed, so that one wrong id changes nothing."""
    from satirescout.reports.desk.states import find_story

    # A shell can pass bytes that are not text.
    found = {each: find_story(desk.library, each.encode(errors="replace").decode()) for each in ids}
    if missing := [ascii(each) for each, stored in found.items() if stored is None]:
        raise UsageError(
            f"the library holds no story {', '.join(missing)}; `satirescout shortlist` shows the ids"
        )
    return list({stored.key: stored for stored in found.values() if stored}.values())


@stopped_with("stopped; run the same command again to be sure of the marks")
def mark(
    words: Annotated[
        list[str],
        typer.Argument(
            metavar="ID... starred|used|rejected|cleared",
            help="Posts' ids or stories' URLs, then the mark. `cleared` releases a safety hold. "
            "`none` takes a verdict back, and `held` a clearance.",
        ),
    ],
    seen: Annotated[
        str | None,
        typer.Option(
            metavar="STATE",
            help="Change nothing unless the story is still in this state: "
            "none, starred, used, rejected, or what `satirescout holds` gives.",
        ),
    ] = None,
    by: By = None,
    as_json: Json = False,
) -> None:
    """Mark stories, each with its copies and episodes. What is used or rejected never returns."""
    from typing import cast, get_args

    from satirescout.cli.output import emit_json
    from satirescout.library.marks import Mark

    ids, chosen = words[:-1], cast(Mark, words[-1].strip().lower())
    if not ids:
        raise UsageError("name a story and then its mark, as in `satirescout mark 1abc234 starred`")
    if chosen not in get_args(Mark):
        raise UsageError(f"unknown mark {chosen!r}: {suggest(chosen, get_args(Mark))}")
    if seen is not None and seen.partition(".")[0] not in (
        verdicts := ("none", "starred", "used", "rejected")
    ):
        raise UsageError(f"unknown state {seen!r}: {suggest(seen, verdicts)}")
    answers = []
    with open_desk(by) as desk:
        stories = named_stories(desk, ids)
        for stored in stories if seen else ():
            desk.check_seen(desk.state_of(stored), chosen, seen)
        for stored in stories:
            # An earlier id may have been a copy of this one.
            state = desk.fresh_state(stored)
            answers.append(_report(state, chosen, is_changed=desk.mark(state, chosen, seen) is not None))
    if as_json:
        emit_json(answers if len(ids) > 1 else answers[0])


def _report(state: "StoryState", chosen: str, is_changed: bool) -> dict[str, object]:
    from satirescout.cli.output import say
    from satirescout.library.marks import HOLD_MARKS
    from satirescout.reports.templating import clipped

    story, along = state.stored.story, [] if chosen in HOLD_MARKS else state.others
    if chosen in HOLD_MARKS and not state.flags:
        say(f"It has no safety flag, so this changes nothing: {clipped(story.title)}", "yellow")
    else:
        say(f"{'Marked' if is_changed else 'Already marked'} {chosen}: {clipped(story.title)}")
    if is_changed and chosen == "cleared":
        for flag in state.evidence:
            say(f"  Cleared {flag.category}: {flag.evidence}")
    if is_changed and chosen not in HOLD_MARKS:
        if state.verdict not in (None, chosen):
            undo = f"satirescout mark {shlex.quote(story.id)} {state.verdict}"
            say(f"  It was {state.verdict}. To put that back: {undo}", "yellow")
        for each in along:
            say(f"  With its copy or episode {each.story.id}: {clipped(each.story.title, 100)}")
    if chosen == "starred" and (state.stored.is_held or state.held_copy):
        say("  It stays off the shortlist until its safety hold is cleared.", "yellow")
    return {"id": story.id, "mark": chosen, "along": [each.story.id for each in along]}


def holds(
    cleared: Annotated[bool, typer.Option("--cleared", help="List the holds that were cleared.")] = False,
    top: Annotated[int, typer.Option(min=1, max=100_000, help="How many stories.")] = 25,
    as_json: Json = False,
) -> None:
    """List the stories that wait for a safety review, best first, with their evidence."""
    from satirescout.analysis.ranking import Weights
    from satirescout.cli.output import emit_json, emit_lines, say
    from satirescout.reports.desk.states import states_of
    from satirescout.reports.shortlist.entries import story_ref
    from satirescout.reports.templating import clipped

    with open_desk() as desk:
        stories, weights = desk.library.stories, desk.config.file.table("ranking", Weights, Weights())
        states = states_of(
            desk.library, stories.best_held(weights, desk.config.now(), 0, top, cleared=cleared)
        )
        total = stories.count_held(cleared=cleared)
    if as_json:
        return emit_json(
            [
                story_ref(state.stored.story).model_dump()
                | {"flags": [flag.model_dump() for flag in state.evidence], "seen": state.seen}
                for state in states
            ]
        )
    lines = []
    for state in states:
        story, new = state.stored.story, state.new_evidence
        lines.append(clipped(story.title))
        lines += [f"  {flag.category}{' (new)' * (flag in new)}: {flag.evidence}" for flag in state.evidence]
        command = "held" if cleared else f"cleared --seen {state.seen}"
        lines += [f"  satirescout mark {shlex.quote(story.id)} {command}", ""]
    emit_lines(lines)
    return say(f"{len(states):,} of {total:,} {'cleared' if cleared else 'held'} stories.")
