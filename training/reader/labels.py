"""Join the story labels and the made-up passages to their texts."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from satirescout.analysis.text import story_text
from training.labelled import Row, rows

LABELS = Path(__file__).parents[1] / "labels"
SETS = ("aita", "top_2024", "top_2013", "fresh_2022", "aita_votes")


class Passage(NamedTuple):
    """A made-up text. `start` and `end` mark the sentence that shows its categories."""

    categories: list[str]
    text: str
    start: int
    end: int


@cache
def posts() -> dict[str, Row]:
    return {row["id"]: row for name in SETS for row in rows(f"stories/{name}.jsonl.gz")}


def labelled_stories(split: str) -> list[Row]:
    """The posts of `train`, `dev` or `test` with their labels. Offsets count in `text`."""
    labels = map(json.loads, (LABELS / "stories.jsonl").read_text(encoding="utf-8").splitlines())
    stories = [posts()[label["id"]] | label for label in labels if label["split"] == split]
    for story in stories:
        text = story["text"] = story_text(story["title"], story["body"])
        story["aliases"] = [[text[start:end] for start, end in person] for person in story["principals"]]
    return stories


def shared_stories() -> list[Row]:
    """The 140 stories of `editorial/whole_stories.jsonl`, in the same shape. They are for measuring only."""
    stories = [posts()[label["id"]] | label for label in rows("editorial/whole_stories.jsonl")]
    for story in stories:
        story["text"], story["aliases"] = story_text(story["title"], story["body"]), story["principals"]
        shift = len(story["title"]) + 2
        for beat in ("conflict", "twist", "ending"):
            story[beat] = [[start + shift, end + shift] for start, end in story[beat]]
    return stories


def table(name: str) -> Iterator[list[str]]:
    for line in (LABELS / name).read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            yield line.split("\t")


def passages(name: str) -> list[Passage]:
    found = []
    for categories, marked in table(name):
        text = marked.replace("«", "").replace("»", "")
        start, end = (marked.index("«"), marked.index("»") - 1) if "»" in marked else (0, len(text))
        found.append(Passage(categories.split(","), text, start, end))
    return found
