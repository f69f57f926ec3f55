"""Yield real stories, then new ones from their sentences, so that no cache sees a text twice."""

import re
from collections.abc import Callable
from random import Random

from satirescout.records.deleted import is_deleted
from training import labelled

Story = tuple[str, str]

_SETS = ("aita", "aita_votes", "fresh_2022", "top_2013", "top_2024")
_SENTENCE_END = re.compile(r"(?<=[.!?] )|(?<=\n\n)")


def real_stories() -> list[Story]:
    rows = (row for name in _SETS for row in labelled.rows(f"stories/{name}.jsonl.gz"))
    return [
        (row["title"], row["body"]) for row in rows if row["body"].strip() and not is_deleted(row["body"])
    ]


class Texts:
    """Never gives the same title or body twice."""

    def __init__(self, stories: list[Story], random: Random) -> None:
        self._random = random
        self._unused = random.sample(stories, len(stories))
        self._titles = [title.split() for title, _ in stories]
        split = [[part for part in _SENTENCE_END.split(body) if part.strip()] for _, body in stories]
        self._lengths = [len(sentences) for sentences in split]
        self._sentences = [part if part[-1].isspace() else f"{part} " for parts in split for part in parts]
        self._given: set[int] = set()

    def story(self) -> Story:
        while self._unused:
            title, body = self._unused.pop()
            if self._is_new(title) and self._is_new(body):
                return title, body
        return self.title(), self.body(self._random.choice(self._lengths))

    def title(self) -> str:
        def spliced(extra: int) -> str:
            first, *others = self._random.choices(self._titles, k=2 + extra)
            ends = [word for words in others for word in words[len(words) // 2 :]]
            return " ".join(first[: (len(first) + 1) // 2] + ends)[:300]

        return self._new(spliced)

    def body(self, sentences: int) -> str:
        return self._new(
            lambda extra: "".join(self._random.choices(self._sentences, k=sentences + extra)).strip()
        )

    def _new(self, make: Callable[[int], str]) -> str:
        """Each repeat makes the next try longer, so a small stock cannot run out."""
        extra = 0
        while not self._is_new(text := make(extra)):
            extra += 1
        return text

    def _is_new(self, text: str) -> bool:
        before = len(self._given)
        self._given.add(hash(text))
        return len(self._given) > before
