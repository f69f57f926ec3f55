"""Choose the stored Lemmy posts to ask after, since a listing leaves a deleted post out and does not say so."""

from collections.abc import Container
from datetime import datetime
from typing import TYPE_CHECKING

from pydantic import TypeAdapter

from satirescout.analysis.ranking import Weights
from satirescout.core.json_values import as_integer
from satirescout.records import StoryRecord

if TYPE_CHECKING:
    from satirescout.library.library import Library

_CANDIDATES = 100
_DAYS_BETWEEN_CHECKS = 3
_DAYS_BY_ID = TypeAdapter(dict[str, int])


class PostsToRecheck:
    def __init__(self, library: "Library", community: str, now: datetime) -> None:
        self._library, self._community, self._now = library, community, now
        self._key = f"lemmy/checked/{community}"
        days = _DAYS_BY_ID.validate_json(library.kv.get(self._key) or "{}")
        self._lately = {id_: day for id_, day in days.items() if now.toordinal() - day < _DAYS_BETWEEN_CHECKS}

    def choose(self, most: int, listed_now: Container[int | None]) -> list[tuple[StoryRecord, int]]:
        """Give each story with its number on the server: the starred first, and then the best."""
        stored = self._library.stories.best_beyond_reddit(
            Weights(), self._now, _CANDIDATES, f"lemmy/{self._community}"
        )
        stories = (each.story for each in sorted(stored, key=lambda each: each.verdict != "starred"))
        return [
            (story, number)
            for story in stories
            if isinstance(story, StoryRecord)
            and story.id not in self._lately
            and (number := as_integer(story.extra.get("post_number"))) is not None
            and number not in listed_now
        ][:most]

    def note_checked(self, story: StoryRecord) -> None:
        self._lately[story.id] = self._now.toordinal()
        self._library.kv.set(self._key, _DAYS_BY_ID.dump_json(self._lately).decode())
