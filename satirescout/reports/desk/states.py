"""Work out the one state that a story shares with its copies and episodes."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from satirescout.analysis.similarity import Fingerprint
from satirescout.library.activity import Event, Production
from satirescout.library.clearances import flags_in, review_version
from satirescout.library.keys import key_of_id, key_of_spelling
from satirescout.library.library import Library
from satirescout.library.marks import USED_OR_REJECTED
from satirescout.library.stories import StoredStory
from satirescout.records.safety import SafetyFlag
from satirescout.reports.desk.evidence import evidence_in
from satirescout.reports.shortlist.clusters import StoryCluster, cluster_stories

Stage = Literal["starred", "assigned", "in_production", "released"]


@dataclass(frozen=True, slots=True)
class StoryState:
    stored: StoredStory
    cluster: StoryCluster
    verdicts: dict[str, str | None]
    """By key, of every copy and episode, purged copies included."""
    events: list[Event]
    """Of them all, oldest first."""

    @property
    def others(self) -> list[StoredStory]:
        return [each for each in self.cluster.everyone if each.key != self.stored.key]

    @property
    def verdict(self) -> str | None:
        """Return its cluster's verdict, unless a purged copy was used or rejected."""
        spent = (each for each in USED_OR_REJECTED if each in self.verdicts.values())
        return next(spent, self.cluster.verdict)

    @property
    def seen(self) -> str:
        """Name this state for a mark that is made on it: the verdict, the hold, and the version of the evidence."""
        hold = "held" if self.stored.is_held else "open"
        return f"{self.verdict or 'none'}.{hold}.{review_version(self.stored.story)}".rstrip(".")

    @property
    def flags(self) -> list[SafetyFlag]:
        return flags_in(self.stored.story)

    @property
    def evidence(self) -> list[SafetyFlag]:
        return evidence_in(self.stored.story)

    @property
    def new_evidence(self) -> list[SafetyFlag]:
        """List the evidence that has come since the story was cleared."""
        clearance = self.stored.clearance
        return (
            clearance.uncleared(self.stored.story, self.evidence) if clearance and self.stored.is_held else []
        )

    @property
    def held_copy(self) -> StoredStory | None:
        """Find the copy whose hold keeps this story off the shortlist, though it is not held itself."""
        waits = self.cluster.is_held and not self.stored.is_held
        return next((each for each in self.others if each.is_held), None) if waits else None

    @property
    def last_mark(self) -> Event | None:
        return next((event for event in reversed(self.events) if event.action == "mark"), None)

    @property
    def production(self) -> Production:
        return Production.of(self.events)

    @property
    def stage(self) -> Stage | None:
        """Derived, so that it can never contradict the verdict, the assignee or the link."""
        production = self.production
        if self.verdict == "used":
            return "released" if production.link or production.views is not None else "in_production"
        if self.verdict == "starred":
            return "assigned" if production.assignee else "starred"
        return None


def find_story(library: Library, story_id: str) -> StoredStory | None:
    """Look a story up by its id, or by a spelling such as `t3_ID` or a pasted link."""
    for key_of in (key_of_id, key_of_spelling):
        with suppress(ValueError):
            if stored := library.stories.find(key_of(story_id)):
                return stored
    return None


def find_removed_key(library: Library, story_id: str) -> str | None:
    """Return the key of a story that has left the library, if it has a history."""
    for key_of in (key_of_id, key_of_spelling):
        with suppress(ValueError):
            if library.activity.of([key := key_of(story_id)]):
                return key
    return None


def states_of(
    library: Library, stories: Sequence[StoredStory], nearby: Sequence[StoredStory] = ()
) -> list[StoryState]:
    """Return each story's state. An unmarked copy under another title is found only among `nearby`."""
    if not stories:
        return []
    library.marks.add_fingerprints(library.stories.find_all(library.marks.without_fingerprint()))
    verdicts = library.marks.verdicts()
    prints = {each.key: Fingerprint.of(each.story) for each in stories}
    alike = library.marks.resembling(list(prints.values()))
    pool = {each.key: each for each in (*nearby, *stories)}
    pool |= {each.key: each for each in library.stories.find_all(alike.keys() - pool.keys())}
    pool |= {each.key: each for each in library.stories.relatives(stories) if each.key not in pool}
    purged = {
        key: known
        for key, known in alike.items()
        if key not in pool and verdicts.get(key) in USED_OR_REJECTED
    }
    clusters = cluster_stories(list(pool.values()), {})
    cluster_of = {each.key: cluster for cluster in clusters for each in cluster.everyone}
    groups = [
        {each.key: each.verdict for each in cluster_of[key].everyone}
        | {gone: verdicts[gone] for gone, known in purged.items() if _is_copy(known, own)}
        for key, own in ((each.key, prints[each.key]) for each in stories)
    ]
    events = library.activity.of({key for group in groups for key in group})
    return [
        StoryState(stored, cluster_of[stored.key], group, [event for event in events if event.key in group])
        for stored, group in zip(stories, groups, strict=True)
    ]


def _is_copy(first: Fingerprint, second: Fingerprint) -> bool:
    return first.matches(second) or bool(first.headline and first.headline == second.headline)
