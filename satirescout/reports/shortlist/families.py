"""A story with its copies and its later episodes: what the shortlist counts as one entry."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from satirescout.analysis.kinship import Fingerprint, copies_among, is_update, original_of
from satirescout.library.stories import StoredStory
from satirescout.records import RedditPost


@dataclass(frozen=True, slots=True)
class Family:
    lead: StoredStory
    """The first telling, whose author has the credit."""
    copies: list[StoredStory]
    episodes: list[StoredStory]
    """Oldest first, less any that is held."""
    is_spent: bool
    is_held: bool

    @property
    def members(self) -> list[StoredStory]:
        return [self.lead, *self.copies, *self.episodes]


def gather_families(stories: Sequence[StoredStory], spent: Mapping[str, Fingerprint]) -> list[Family]:
    prints = [Fingerprint.of(each.story) for each in stories] + list(spent.values())
    heads = list(range(len(prints)))

    def head(position: int) -> int:
        while heads[position] != position:
            heads[position] = heads[heads[position]]
            position = heads[position]
        return position

    pairs = list(copies_among(prints))
    posts = {each.story.post_id: at for at, each in enumerate(stories) if isinstance(each.story, RedditPost)}
    candidates = [each.story for each in stories if isinstance(each.story, RedditPost)]
    for post in filter(is_update, candidates):
        if original := original_of(post, candidates):
            pairs.append((posts[post.post_id], posts[original.post_id]))
    for first, second in pairs:
        heads[head(first)] = head(second)

    spent_heads = {head(position) for position in range(len(stories), len(prints))}
    groups = defaultdict(list)
    for position in range(len(stories)):
        groups[head(position)].append(position)
    return [
        _family([(stories[at], prints[at]) for at in positions], group in spent_heads, spent)
        for group, positions in groups.items()
    ]


def _family(
    members: list[tuple[StoredStory, Fingerprint]], copies_a_spent_one: bool, spent: Mapping[str, Fingerprint]
) -> Family:
    members.sort(key=lambda each: (is_update(each[0].story), each[0].published_at or 2**62, each[0].number))
    lead, told = members[0][0], [members[0][1]]
    copies: list[StoredStory] = []
    episodes: list[StoredStory] = []
    for member, fingerprint in members[1:]:
        is_episode = is_update(member.story) and not any(
            map(fingerprint.matches, told[not is_update(lead.story) :])
        )
        (episodes if is_episode else copies).append(member)
        told += [fingerprint] * is_episode
    tellings = [lead, *(each for each in copies if not is_update(each.story))]
    flagged = [each for each in tellings if each.story.safety and each.story.safety.needs_review]
    return Family(
        lead=lead,
        copies=copies,
        episodes=[each for each in episodes if not each.is_held],
        is_spent=copies_a_spent_one or any(member.key in spent for member, _ in members),
        # An edit that dodges the flag does not release a story; clearing any one telling does.
        is_held=bool(flagged) and all(each.is_held for each in flagged),
    )
