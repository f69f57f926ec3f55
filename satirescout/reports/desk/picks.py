"""List the starred and used stories, one entry for each story with its copies and episodes."""

from satirescout.core.config import Config
from satirescout.library.activity import Event, Production
from satirescout.library.library import Library
from satirescout.reports.desk.states import StoryState, states_of
from satirescout.reports.shortlist.ranking import Shortlist, shortlist_of


def picks(library: Library, verdict: str, most: int | None = None) -> list[StoryState]:
    """Return the stories with this verdict, the latest marked first, each as its original."""
    keys = [key for key, each in library.marks.verdicts().items() if each == verdict][:most]
    states = states_of(library, library.stories.find_all(keys))
    leads = {state.cluster.lead.key: state for state in states if state.verdict == verdict}
    return [
        StoryState(state.cluster.lead, state.cluster, state.verdicts, state.events)
        for state in leads.values()
    ]


def removed_picks(library: Library) -> dict[str, Production]:
    """Return, by key, what the team entered for picks that were since withdrawn or purged."""
    verdicts = library.marks.verdicts()
    events: dict[str, list[Event]] = {}
    for event in library.activity.all_of("assignee", "note", "link", "views"):
        if verdicts.get(event.key) in ("starred", "used"):
            events.setdefault(event.key, []).append(event)
    removed = {key: Production.of(each) for key, each in events.items() if not library.records.holds(key)}
    return {key: production for key, production in removed.items() if production != Production()}


def writers(library: Library) -> list[str]:
    """Return the board's users and everyone who has been given a story, to suggest as assignees."""
    names = {user.name for user in library.users.all()}
    names |= {event.value for event in library.activity.all_of("assignee")}
    return sorted(names - {""}, key=str.casefold)


def starred_shortlist(library: Library, config: Config) -> Shortlist:
    """Return every starred story, best first, with its assignee and notes. A held one is only counted."""
    starred = picks(library, "starred")
    released = [state for state in starred if not state.cluster.is_held]
    shortlist = shortlist_of(library, config, [state.cluster for state in released])
    shortlist.held = len(starred) - len(released)
    shortlist.productions = {state.stored.story.id: state.production for state in released}
    return shortlist
