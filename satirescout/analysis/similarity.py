"""Which stories are copies of one another, and which are later episodes of another."""

import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from satirescout.analysis.normalisation import composed
from satirescout.analysis.text import read, story_text
from satirescout.records import RedditPost
from satirescout.records.story import Story

_UPDATE = re.compile(
    r"^\W{0,3}(?:\w{1,12}\W{1,3})?(?:update|part (?:[2-9]|two|three|ii+))\b(?: ?#?\d\b)?(?: (?:to|on|for)\b)?"
    r"|\W{1,4}(?:(?:final|last) )?(?:update|part (?:[2-9]|two|three|ii+))(?: ?#?\d)?\W{0,4}$"
    r"|[\[(](?:\w+ )?update[^\])]{0,12}[\])]"
)
_NOT_A_LABEL = re.compile(r"\b(?:to|an?|the|my|his|her|their|software|system) update\b")
_POST_LINK = re.compile(r"(?:reddit\.com/(?:r/\w+/)?comments|redd\.it)/([a-z0-9]{4,13})\b")
_FILLER = frozenset(
    {"aita", "aitah", "wibta", "wibtah", "tifu", "for", "if", "by", "i", "my", "the", "a", "to", "and"}
)

# With three-word shingles, changing one word in ten leaves about 0.55; unrelated stories share under 0.02.
_SAME_TEXT = 0.3
_SAME_SHORT_TEXT = 0.8
_SHORT = 40
_SAME_TITLE = 0.5
_PERMUTATIONS, _BANDS = 128, 64


def is_update(story: Story) -> bool:
    title = story.title.lower()
    return not story.is_fiction and bool(_UPDATE.search(title)) and not _NOT_A_LABEL.search(title)


def title_key(story: Story) -> str:
    """The title's telling words, the same for a post and for its "UPDATE:"."""
    title = story.title.lower()
    words = re.findall(r"\w+", _UPDATE.sub(" ", title) if is_update(story) else title)
    return " ".join(word for word in words if word not in _FILLER)[:200]


def linked_posts(story: Story) -> list[str]:
    return _POST_LINK.findall(story.text or "")


def original_of(update: RedditPost, posts: Sequence[RedditPost]) -> RedditPost | None:
    """The earlier post that it links to, that has its title, or that its author wrote on the same matter."""
    made = update.source.created_utc or 2**62
    earlier = [
        post for post in posts if post.post_id != update.post_id and (post.source.created_utc or 0) <= made
    ]
    earlier.sort(key=lambda post: (is_update(post), post.source.created_utc or 0))
    links, key, author = linked_posts(update), title_key(update), update.source.author
    own = [post for post in earlier if author and post.source.author == author]
    words = set(key.split())
    matches = (
        [post for post in earlier if post.post_id in links]
        or [post for post in own if _overlap(words, set(title_key(post).split())) >= _SAME_TITLE]
        or [post for post in earlier if len(words) > 3 and title_key(post) == key]
        or (own if sum(not is_update(post) for post in own) == 1 else [])
    )
    return matches[0] if matches else None


def _overlap(first: set[str] | frozenset[int], second: set[str] | frozenset[int]) -> float:
    shared = len(first & second)
    return shared / (len(first) + len(second) - shared) if shared else 0


@dataclass(frozen=True, slots=True)
class Fingerprint:
    """Hashes of a text's three-word runs. They are the same in every release, so they can be stored."""

    shingles: frozenset[int]
    headline: str = ""
    """For satire, whose headline is the joke, whether or not the body came with it."""

    @classmethod
    def of(cls, story: Story) -> "Fingerprint":
        reading = read(composed(story_text(story.title, story.text)))
        words = reading.words
        runs = zip(words, words[1:], words[2:], strict=False) if len(words) > 2 else [words]
        shingles = {zlib.crc32(" ".join(run).encode()) for run in runs}
        if (
            isinstance(story, RedditPost)
            and story.content.post_type not in ("text", "title_only")
            and len(words) < _SHORT
        ):
            # Two pictures may well share a title.
            shingles = {zlib.crc32((story.content.url or story.post_id).encode())}
        return cls(frozenset(shingles), title_key(story) if story.is_fiction else "")

    def matches(self, other: "Fingerprint") -> bool:
        is_short = min(len(self.shingles), len(other.shingles)) < _SHORT
        return _overlap(self.shingles, other.shingles) >= (_SAME_SHORT_TEXT if is_short else _SAME_TEXT)


def copies_among(prints: Sequence[Fingerprint]) -> Iterator[tuple[int, int]]:
    """Pairs of positions. MinHash finds the likely ones, and each is then checked exactly."""
    from rensa import RMinHash, RMinHashLSH

    index = RMinHashLSH(threshold=_SAME_TEXT, num_perm=_PERMUTATIONS, num_bands=_BANDS)
    headlines: dict[str, int] = {}
    for position, each in enumerate(prints):
        if each.headline and headlines.setdefault(each.headline, position) != position:
            yield headlines[each.headline], position
        sketch = RMinHash(num_perm=_PERMUTATIONS, seed=1)
        sketch.update(list(map(str, each.shingles)))
        match = [other for other in index.query(sketch) if each.matches(prints[other])]
        yield from ((other, position) for other in match)
        if not any(prints[other] == each for other in match):
            index.insert(position, sketch)
