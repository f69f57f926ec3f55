"""Find the stories that are copies of one another, and the original of an update."""

import re
import zlib
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import TypeVar

from satirescout.analysis.analysers import is_standalone
from satirescout.analysis.normalisation import composed
from satirescout.analysis.text import read, story_text
from satirescout.records.post import Post
from satirescout.records.story import Story

_Story = TypeVar("_Story", bound=Story)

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

# Words that any update's title may have, whatever its subject.
_NO_SUBJECT = frozenset(
    str.split(
        "about advice after again all and are back been before better big but can comments did does don edit "
        "everyone final finally first for from get getting going good got had happened happy has have help her here "
        "him his how its just last later little long months more much new news not now one our out over original part "
        "post posted previous quick said second she should situation small some still story thank thanks that the "
        "them then there they things third this told too two update wanting was weeks went were what when who why "
        "will with worse year years you your"
    )
)
_STEM = 5
_SAME_SUBJECT = 0.5
_SOON_AFTER = 60 * 86_400

# With three-word shingles, changing one word in ten leaves about 0.55; unrelated stories share under 0.02.
_SAME_TEXT = 0.3
_SAME_SHORT_TEXT = 0.8
_SHORT = 40
_SAME_TITLE = 0.5
_PERMUTATIONS, _BANDS = 128, 64


def is_update(story: Story) -> bool:
    title = story.title.lower()
    return not story.is_fiction and bool(_UPDATE.search(title)) and not _NOT_A_LABEL.search(title)


def is_sequel(story: Story) -> bool:
    """Tell whether it needs an earlier part, by its title or by its text."""
    return is_update(story) or not is_standalone(story)


def title_key(story: Story) -> str:
    """Return the title's distinctive words, which are the same for a post and for its "UPDATE:"."""
    title = story.title.lower()
    words = re.findall(r"\w+", _UPDATE.sub(" ", title) if is_update(story) else title)
    return " ".join(word for word in words if word not in _FILLER)[:200]


def linked_posts(story: Story) -> list[str]:
    return _POST_LINK.findall(story.text or "")


def original_of(update: _Story, stories: Sequence[_Story]) -> _Story | None:
    """Find the earlier story that it links to, that has its title, or that its author wrote on the same subject."""
    made = update.published_at or "9"
    earlier = [each for each in stories if each.id != update.id and (each.published_at or "") <= made]
    links, key = linked_posts(update), title_key(update)
    own = [each for each in earlier if update.author and each.author == update.author]
    words = set(key.split())
    matches = (
        [each for each in earlier if each.id in links]
        or [each for each in own if _overlap(words, set(title_key(each).split())) >= _SAME_TITLE]
        or [each for each in earlier if len(words) > 3 and title_key(each) == key]
        or [each for each in own if _shares_subject(update, each)]
        or _only_recent_post(update, own)
    )
    return min(matches, key=lambda each: (is_sequel(each), each.published_at or ""), default=None)


def _subject(text: str) -> set[str]:
    words = re.findall(r"[^\W\d]{3,}", text.lower())
    return {word[:_STEM] for word in words if word not in _NO_SUBJECT and word not in _FILLER}


def _shares_subject(first: Story, second: Story) -> bool:
    """Whether two or more words, and half, of either title's subject occur in the other story."""
    for titled, other in ((first, second), (second, first)):
        subject = _subject(titled.title)
        shared = len(subject & _subject(story_text(other.title, other.text)))
        if shared >= max(2, _SAME_SUBJECT * len(subject)):
            return True
    return False


def _only_recent_post(update: _Story, own: list[_Story]) -> list[_Story]:
    """A title such as "Update: it got worse" names no subject, and follows its author's one recent story."""

    def is_recent(story: Story) -> bool:
        if not (update.published_at and story.published_at):
            return False
        gap = datetime.fromisoformat(update.published_at) - datetime.fromisoformat(story.published_at)
        return gap.total_seconds() <= _SOON_AFTER

    recent = [each for each in own if not is_sequel(each) and is_recent(each)]
    if len(recent) != 1:
        return []
    return recent if _subject(update.title) <= _subject(story_text(recent[0].title, recent[0].text)) else []


def _overlap(first: set[str] | frozenset[int], second: set[str] | frozenset[int]) -> float:
    shared = len(first & second)
    return shared / (len(first) + len(second) - shared) if shared else 0


@lru_cache(maxsize=64)
def _shingles(text: str) -> tuple[frozenset[int], int]:
    """Return a text's shingles and its number of words. A page of the board asks twice for each story's."""
    words = read(composed(text)).words
    runs = zip(words, words[1:], words[2:], strict=False) if len(words) > 2 else [words]
    return frozenset({zlib.crc32(" ".join(run).encode()) for run in runs}), len(words)


@dataclass(frozen=True, slots=True)
class Fingerprint:
    """Hashes of a text's three-word runs. They are the same in every release, so they can be stored."""

    shingles: frozenset[int]
    headline: str = ""
    """For satire, whose headline is the joke, whether or not the body came with it."""

    @classmethod
    def of(cls, story: Story) -> "Fingerprint":
        shingles, length = _shingles(story_text(story.title, story.text))
        if (
            isinstance(story, Post)
            and story.content.post_type not in ("text", "title_only")
            and length < _SHORT
        ):
            # Two pictures may well share a title.
            shingles = frozenset({zlib.crc32((story.content.url or story.id).encode())})
        return cls(shingles, title_key(story) if story.is_fiction else "")

    def matches(self, other: "Fingerprint") -> bool:
        is_short = min(len(self.shingles), len(other.shingles)) < _SHORT
        return _overlap(self.shingles, other.shingles) >= (_SAME_SHORT_TEXT if is_short else _SAME_TEXT)


def copy_prefilter(prints: Sequence[Fingerprint]) -> Callable[[Collection[int], str], bool]:
    """Return a quick test of another story's shingles and headline, which every copy of these stories passes."""
    known = frozenset[int]().union(*(each.shingles for each in prints))
    headlines = {each.headline for each in prints} - {""}
    return lambda shingles, headline: (
        headline in headlines or len(known.intersection(shingles)) / max(1, len(shingles)) >= _SAME_TEXT
    )


def copies_among(prints: Sequence[Fingerprint]) -> Iterator[tuple[int, int]]:
    """Find near-duplicates, as pairs of positions. MinHash finds the likely ones, and each is then checked."""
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
