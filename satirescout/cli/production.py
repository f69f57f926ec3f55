"""`satirescout picks`, `assign`, `note`, `result` and `history`: a story's way from its star to its release."""

from typing import TYPE_CHECKING, Annotated

import typer

from satirescout.cli.mark import By, named_stories, open_desk
from satirescout.cli.options import Json
from satirescout.core.errors import UsageError

if TYPE_CHECKING:
    from satirescout.library.activity import Event
    from satirescout.reports.desk.changes import Desk
    from satirescout.reports.desk.states import StoryState

Id = Annotated[str, typer.Argument(metavar="ID", help="A post's id, or a story's URL.")]


def picks(
    assignee: Annotated[str | None, typer.Option(metavar="NAME", help="Only this writer's.")] = None,
    as_json: Json = False,
) -> None:
    """List the starred and used stories by stage, with their assignees, links and views."""
    from typing import get_args

    from satirescout.cli.output import emit_json, emit_lines, say
    from satirescout.reports.desk.picks import picks as picks_with
    from satirescout.reports.desk.states import Stage
    from satirescout.reports.i18n import Phrases
    from satirescout.reports.templating import clipped

    with open_desk() as desk:
        states = picks_with(desk.library, "starred") + picks_with(desk.library, "used")
    if assignee is not None:
        states = [
            each for each in states if (each.production.assignee or "").casefold() == assignee.casefold()
        ]
    states.sort(key=lambda state: get_args(Stage).index(state.stage))
    if as_json:
        return emit_json([_summary(state) for state in states])
    t, lines, stage = Phrases(desk.config.lang), [], None
    for state in states:
        if state.stage != stage:
            lines.append(t(f"stage.{(stage := state.stage)}"))
        story, made = state.stored.story, state.production
        views = made.views is not None and t("desk.view_count", count=made.views, amount=f"{made.views:,}")
        facts = (story.id, t("state.held") * state.stored.is_held, made.assignee, views, made.link)
        lines += [f"  {clipped(story.title, 100)}", "    " + " · ".join(each for each in facts if each)]
    emit_lines(lines)
    if not states and assignee:
        say(f"No pick is assigned to {assignee}. `satirescout picks` lists everyone's.")
    elif not states:
        say("There are no picks. `satirescout mark ID starred` makes one.")
    return None


def assign(
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help="Posts' ids or stories' URLs.")],
    to: Annotated[str, typer.Option(metavar="NAME", help='The writer, or "" for nobody.')],
    by: By = None,
    as_json: Json = False,
) -> None:
    """Give stories to a writer. An unmarked story is starred."""
    from satirescout.cli.output import emit_json, say
    from satirescout.reports.templating import clipped

    summaries = []
    with open_desk(by) as desk:
        stories = named_stories(desk, ids)
        rejected = [each.story.id for each in stories if desk.state_of(each).verdict == "rejected"]
        if rejected and to.strip():
            raise UsageError(
                f"nothing was assigned, since {', '.join(rejected)} is rejected; "
                "`satirescout mark ID none` takes that back"
            )
        for stored in stories:
            desk.assign(desk.fresh_state(stored), to)
            state = desk.fresh_state(stored)
            name = state.production.assignee or "nobody"
            say(f"Assigned to {name}: {clipped(stored.story.title)}")
            summaries.append(_summary(state))
    if as_json:
        emit_json(summaries)


def note(
    story_id: Id,
    text: Annotated[str | None, typer.Argument(help="The note.")] = None,
    remove: Annotated[
        str | None, typer.Option(metavar="NOTE", help="Erase the note with this id, which `history` shows.")
    ] = None,
    by: By = None,
    as_json: Json = False,
) -> None:
    """Leave a note on a story, or remove one."""
    from satirescout.cli.output import emit_json, say
    from satirescout.library.activity import Production

    if (text is None) == (remove is None):
        raise UsageError("give either the note's text or --remove")
    with open_desk(by) as desk:
        if text is not None:
            desk.note(desk.state_of(*named_stories(desk, [story_id])), text)
        elif any((each.id, each.action) == (remove, "note") for each in _events(desk, story_id)):
            desk.library.activity.remove_note(str(remove))
        else:
            raise UsageError(f"that story has no note {remove!a}; `satirescout history ID` shows the ids")
        say("Removed the note." if remove else "Added the note.")
        if as_json:
            emit_json(Production.of(_events(desk, story_id)).as_json())


def result(
    story_id: Id,
    link: Annotated[str | None, typer.Option(metavar="URL", help='The video; "" removes it.')] = None,
    views: Annotated[
        str | None, typer.Option(metavar="COUNT", help='Such as 12400, 1.2M or 35万; "" removes it.')
    ] = None,
    by: By = None,
    as_json: Json = False,
) -> None:
    """Record a produced story's link and views, and mark it used."""
    from satirescout.cli.output import emit_json, say
    from satirescout.reports.templating import clipped

    if link is None and views is None:
        raise UsageError("give --link, --views or both")
    with open_desk(by) as desk:
        (stored,) = named_stories(desk, [story_id])
        desk.record_result(desk.state_of(stored), link, views)
        state = desk.fresh_state(stored)
    count = state.production.views
    said = f"{state.production.link or 'no link'}, {'no' if count is None else f'{count:,}'} views"
    say(f"Recorded {said}: {clipped(stored.story.title)}")
    if as_json:
        emit_json(_summary(state))


def history(story_id: Id, as_json: Json = False) -> None:
    """Show who marked, assigned and annotated a story and its copies, oldest first."""
    from satirescout.cli.output import emit_json, emit_lines, say
    from satirescout.reports.desk.history import describe_event
    from satirescout.reports.i18n import Phrases

    with open_desk() as desk:
        events = _events(desk, story_id)
    if as_json:
        return emit_json([event.as_json() for event in events])
    t = Phrases(desk.config.lang)
    emit_lines(
        f"{event.time:%Y-%m-%d %H:%M} UTC  {event.author or '-'}  "
        + f"{t('desk.note')} {event.id}: " * (event.action == "note")
        + describe_event(t, event)
        for event in events
    )
    return None if events else say(t("desk.no_history"))


def _events(desk: "Desk", story_id: str) -> list["Event"]:
    """Return a story's history, which outlives its withdrawal or purge."""
    from satirescout.reports.desk.states import find_removed_key, find_story

    text = story_id.encode(errors="replace").decode()
    if find_story(desk.library, text) is None and (key := find_removed_key(desk.library, text)):
        return desk.library.activity.of([key])
    return desk.state_of(*named_stories(desk, [story_id])).events


def _summary(state: "StoryState") -> dict[str, object]:
    from satirescout.reports.shortlist.entries import story_ref

    status = {"verdict": state.verdict, "stage": state.stage, "held": state.stored.is_held}
    return story_ref(state.stored.story).model_dump() | status | state.production.as_json()
