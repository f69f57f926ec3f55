"""The card of a Reddit post."""

from satirescout.analysis.normalisation import composed
from satirescout.analysis.story_cards.beats import Beats, Line, choose_beats, read_lines
from satirescout.analysis.story_cards.cast import find_cast
from satirescout.analysis.story_cards.places import find_places
from satirescout.analysis.story_cards.sequels import needs_first_part
from satirescout.analysis.story_cards.verdict import crowd_verdict
from satirescout.records.deleted import is_deleted
from satirescout.records.post import Post
from satirescout.records.story_card import StoryCard

# An adaptation keeps about half of a post's words, spoken at 2.5 a second.
_SECONDS_A_WORD = 0.2
_SHORTEST_SKETCH = 30
_LONGEST_SKETCH = 120
_EPISODE_SECONDS = 90
_WORDS_AN_EPISODE = 450
_MOST_EPISODES_A_POST = 5
_SHORTEST_UPDATE = 60


def reddit_card(post: Post, updates: int) -> StoryCard:
    title, body = post.content.title, post.content.selftext or ""
    body = "" if is_deleted(body) else body
    lines = read_lines(title, body)
    beats = choose_beats(title, body, lines)
    episodes, seconds = _running_plan(lines, beats, max(updates, 0))
    told = "\n".join(line.sentence.text for line in lines if line.part in ("story", "update"))
    title, told = composed(title), composed(told)
    return StoryCard(
        **beats._asdict(),
        cast=find_cast(title, told),
        locations=find_places(f"{title}\n{told}"),
        standalone=not needs_first_part(title, body),
        format="serial" if episodes > 1 else "sketch",
        episodes=episodes,
        running_seconds=seconds,
        verdict=crowd_verdict(post),
    )


def _running_plan(lines: list[Line], beats: Beats, updates: int) -> tuple[int, int]:
    """Episodes, and the seconds of all of them."""
    told = [line for line in lines if not line.cues["aside"]]
    words = sum(len(line.sentence.text.split()) for line in told if line.part == "story")
    added = sum(len(line.sentence.text.split()) for line in told if line.part == "update")
    # Length alone is not a serial: the story has to turn.
    turns = sum(
        line.cues["clash"] >= 3 or line.cues["reveal"] >= 3 or line.cues["outcome"] >= 3 for line in told
    )
    by_length = round(words / _WORDS_AN_EPISODE + 0.2 * bool(beats.twist))
    episodes = (
        max(min(by_length, turns // 2, _MOST_EPISODES_A_POST), 1) + (added >= _SHORTEST_UPDATE) + updates
    )
    if episodes > 1:
        return episodes, episodes * _EPISODE_SECONDS
    return 1, min(max(15 * round(words * _SECONDS_A_WORD / 15), _SHORTEST_SKETCH), _LONGEST_SKETCH)
