"""Build the story-value model's features. Training and scoring share this, so they cannot drift."""

import math
from functools import lru_cache

from satirescout.analysis.linear import Features
from satirescout.analysis.normalisation import composed
from satirescout.analysis.story_value.cues import CUE_WORDS, INGREDIENT_OF
from satirescout.analysis.text import TokenizedText, read, story_text
from satirescout.records.post import Post

# Matched anywhere in the name, so that a community the labels never covered joins its kin.
_KINDS = {
    "revenge": ("revenge", "compliance", "talesfrom", "entitled"),
    "verdict": ("amithe", "aita", "amiwrong", "amioverreacting", "wouldibe"),
    "advice": ("relationship", "advice", "marriage", "dating"),
    "blunder": ("tifu",),
}


def reading_of(post: Post) -> TokenizedText:
    return read(composed(story_text(post.content.title, post.content.selftext)))


def features_of(post: Post) -> Features:
    title, reading = composed(post.content.title), reading_of(post)
    title_words = frozenset(TokenizedText(title).words)
    length = len(reading.words)
    measures = {
        # Bounded, so that a text far longer than the training posts is not judged by its length.
        "length": math.log(min(max(length, 30), 1000) / 300),
        "brevity": math.log(150 / min(max(length, 30), 150)),
        "title length": math.log(min(max(len(title), 15), 150) / 60),
        "dialogue": math.log1p(min(reading.text.count('"') / 2 + reading.text.count("“"), 10)),
        f"kind {_kind_of(post.origin)}": 1.0,
    }
    counts: dict[str, int] = {}
    for word in CUE_WORDS & reading.vocabulary:
        name = INGREDIENT_OF[word]
        counts[name] = counts.get(name, 0) + 1
        if word in title_words:
            measures[f"title {name}"] = 1.0
    for name, count in counts.items():
        measures[name] = math.log1p(count)
    for tag in post.drama.drama_tags if post.drama else ():
        measures[f"tag {tag}"] = 0.5
    return Features(title_words, reading.vocabulary, measures)


@lru_cache(maxsize=256)
def _kind_of(subreddit: str) -> str:
    name = subreddit.lower()
    for kind, marks in _KINDS.items():
        for mark in marks:
            if mark in name:
                return kind
    return "other"
