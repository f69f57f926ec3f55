"""Build the card of a post from the model's reading of it."""

from satirescout.analysis.english import is_english
from satirescout.analysis.normalisation import normalised
from satirescout.analysis.reader import read_story
from satirescout.analysis.reader.predictions import tropes_of
from satirescout.analysis.story_cards.beats import Beats, choose_beats, choose_breaks, title_line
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


def post_card(post: Post, updates: int) -> StoryCard:
    title, body = post.content.title, post.content.selftext or ""
    body = "" if is_deleted(body) else body
    reading = read_story(title, body)
    readable = is_english(title, body) and reading.garbled <= 0.5
    beats = choose_beats(title, reading) if readable else Beats(title_line(title), None, None, None)
    breaks = choose_breaks(reading) if readable else []
    episodes = 1 + len(breaks) + max(updates, 0)
    return StoryCard(
        **beats._asdict(),
        cast=find_cast(reading) if readable else [],
        locations=find_places(normalised(reading.sentences.text).text),
        tropes=tropes_of(reading) if readable else [],
        standalone=not needs_first_part(title, body),
        breaks=breaks,
        format="serial" if episodes > 1 else "sketch",
        episodes=episodes,
        running_seconds=episodes * _EPISODE_SECONDS if episodes > 1 else _sketch_seconds(body),
        verdict=crowd_verdict(post),
    )


def _sketch_seconds(body: str) -> int:
    return min(max(15 * round(len(body.split()) * _SECONDS_A_WORD / 15), _SHORTEST_SKETCH), _LONGEST_SKETCH)
