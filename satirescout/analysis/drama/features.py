"""Build the drama models' features. Training and scoring share this, so they cannot drift."""

import math
from itertools import pairwise

from satirescout.analysis.drama.cues import Evidence
from satirescout.analysis.drama.story import Story
from satirescout.analysis.linear import Features


def features_of(story: Story, evidence: Evidence) -> Features:
    words = story.title_words
    measures = {topic: math.log1p(weight) for topic, weight in evidence.body.items()}
    for topic, weight in evidence.title.items():
        measures[topic] = math.log1p(3 * weight + evidence.body.get(topic, 0.0))
        measures[f"title {topic}"] = min(weight, 1.0)
    # Bounded, so that a text far longer or shorter than the training posts is not judged by its length.
    measures["title length"] = 2 * math.log(min(max(len(words), 4), 30))
    measures["body length"] = 2 * math.log(min(max(len(story.body_words), 100), 700))
    pairs = map(" ".join, pairwise(words))
    return Features({*words, *pairs}, story.body_vocabulary, measures)
