"""Group a story with its copies and later episodes, which the shortlist counts as one entry."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from satirescout.analysis.analysers import is_standalone
from satirescout.analysis.similarity import Fingerprint, copies_among, copy_prefilter, is_sequel, original_of
from satirescout.library.library import Library
from satirescout.library.stories import StoredStory


@dataclass(frozen=True, slots=True)
class StoryCluster:
    lead: StoredStory
    """The first version that is not held, whose author has the credit."""
    copies: list[StoredStory]
    episodes: list[StoredStory]
    """Oldest first, less any that is held."""
    is_spent: bool
    is_held: bool
    everyone: list[StoredStory]
    """Its members, with the held ones and the reposts of episodes."""

    @property
    def verdict(self) -> str | None:
        """Return the verdict that its copies and episodes share: `used`, else `rejected`, else `starred`."""
        given = {each.verdict for each in self.everyone}
        return next((verdict for verdict in ("used", "rejected", "starred") if verdict in given), None)

    @property
    def is_incomplete(self) -> bool:
        """Tell whether it lacks its first part, which an update may also have pasted into its own text."""
        return not is_standalone(self.lead.story) and all(is_sequel(each.story) for each in self.everyone)

    @property
    def members(self) -> list[StoredStory]:
        return [self.lead, *self.copies, *self.episodes]


def cluster_of(library: Library, stored: StoredStory) -> StoryCluster:
    """Find the cluster of one story, from whichever of its copies or episodes is given."""
    found = [stored, *library.stories.relatives([stored])]
    # A copy's episodes, and an episode's fellows, are one step further.
    clusters = cluster_stories(found + library.stories.relatives(found), {})
    return next(each for each in clusters if any(member.key == stored.key for member in each.everyone))


def cluster_stories(stories: Sequence[StoredStory], spent: Mapping[str, Fingerprint]) -> list[StoryCluster]:
    prints = [Fingerprint.of(each.story) for each in stories]
    may_be_copy = copy_prefilter(prints)
    prints += [each for each in spent.values() if may_be_copy(each.shingles, each.headline)]
    heads = list(range(len(prints)))

    def head(position: int) -> int:
        while heads[position] != position:
            heads[position] = heads[heads[position]]
            position = heads[position]
        return position

    pairs = list(copies_among(prints))
    positions_by_id = {each.story.id: at for at, each in enumerate(stories)}
    candidates = [each.story for each in stories if not each.story.is_fiction]
    for sequel in filter(is_sequel, candidates):
        if original := original_of(sequel, candidates):
            pairs.append((positions_by_id[sequel.id], positions_by_id[original.id]))
    for first, second in pairs:
        heads[head(first)] = head(second)

    spent_heads = {head(position) for position in range(len(stories), len(prints))}
    groups = defaultdict(list)
    for position in range(len(stories)):
        groups[head(position)].append(position)
    return [
        _cluster([(stories[at], prints[at]) for at in positions], group in spent_heads, spent)
        for group, positions in groups.items()
    ]


def _cluster(
    members: list[tuple[StoredStory, Fingerprint]], copies_a_spent_one: bool, spent: Mapping[str, Fingerprint]
) -> StoryCluster:
    members.sort(key=lambda each: (is_sequel(each[0].story), each[0].published_at or 2**62, each[0].number))
    first = members[0][0]
    versions = [first]
    # Each later episode with its own reposts. An update that quotes all of its original is still an episode.
    sequels: list[tuple[Fingerprint, list[StoredStory]]] = []
    for member, fingerprint in members[1:]:
        if not is_sequel(member.story) or (is_sequel(first.story) and fingerprint.matches(members[0][1])):
            versions.append(member)
        elif reposts := next((group for told, group in sequels if fingerprint.matches(told)), None):
            reposts.append(member)
        else:
            sequels.append((fingerprint, [member]))
    released = _released(versions)
    lead, *copies = released or versions
    return StoryCluster(
        lead=lead,
        copies=copies,
        episodes=[episode for _, group in sequels for episode in _released(group)[:1]],
        is_spent=copies_a_spent_one or any(member.key in spent for member, _ in members),
        is_held=not released,
        everyone=[member for member, _ in members],
    )


def _released(versions: list[StoredStory]) -> list[StoredStory]:
    """An edit that dodges the flag does not release a story. Clearing one version releases all that are not held."""
    flagged = [each for each in versions if each.story.safety and each.story.safety.needs_review]
    if flagged and all(each.is_held for each in flagged):
        return []
    return [each for each in versions if not each.is_held]
