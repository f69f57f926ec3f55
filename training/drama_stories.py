"""Labelled story rows, read exactly as the product reads a post."""

import json
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from satirescout.analysis.drama.cues import Evidence, find_evidence
from satirescout.analysis.drama.features import features_of
from satirescout.analysis.drama.story import read_story
from satirescout.analysis.drama.tags import find_tags
from satirescout.analysis.linear import Features
from training.labelled import Row, rows

_COMMUNITY_WORDS = re.compile(r"\b(?:aitah?|wibtah?|tifu|tfr)\b", re.IGNORECASE)


class Example(NamedTuple):
    row: Row
    features: Features
    evidence: Evidence
    tags: list[str]


def example_of(row: Row, *, keep_edits: bool = False) -> Example:
    story = read_story(row["title"], row["body"], keep_edits=keep_edits)
    evidence = find_evidence(story)
    return Example(row, features_of(story, evidence), evidence, find_tags(story, evidence))


@cache
def examples(name: str, *, keep_edits: bool = False) -> list[Example]:
    return [example_of(row, keep_edits=keep_edits) for row in rows(f"stories/{name}.jsonl.gz")]


def title_only(row: Row) -> Example:
    return example_of({**row, "body": ""})


def disguised(row: Row) -> Example:
    """Without the abbreviations that give a story's subreddit away."""
    hidden = {part: _COMMUNITY_WORDS.sub("", row[part]) for part in ("title", "body")}
    return example_of(row | hidden, keep_edits=True)


def own_labels(name: str) -> dict[str, bool]:
    content = (Path(__file__).parent / "labels" / f"{name}.json").read_text(encoding="utf-8")
    labels: dict[str, bool] = json.loads(content)["labels"]
    return labels
