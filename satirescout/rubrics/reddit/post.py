"""Read any JSON value leniently as a Reddit or `story` record."""

import re
from functools import cached_property
from typing import Any

from satirescout.analysis.gibberish import why_story_not_language
from satirescout.core.json_values import as_array, as_object, as_text
from satirescout.rubrics.context import Context
from satirescout.rubrics.model import Fault
from satirescout.rubrics.values import is_stamped

_SECTIONS = ("source", "content", "engagement", "drama", "safety")
_WORD = re.compile(r"\w+", re.ASCII)


class Post:
    """Where a section is missing its fields are looked for at the top, so a flat record is faulted for its
    structure but still judged on what it holds."""

    kind, id_field = "reddit", "post_id"

    def __init__(self, record: object, reference: object, context: Context) -> None:
        self.raw = record
        self.top = as_object(record)
        self.reference = as_object(reference)
        self.context = context
        self.source = self._section("source")
        self.content = self._section("content")
        self.engagement = self._section("engagement")
        self.drama = self._section("drama")
        self.safety = self._section("safety")
        self.comments: list[dict[str, Any]] = [
            comment for comment in as_array(self.top.get("comments")) if isinstance(comment, dict)
        ]
        # Each object that the schema describes, after its path.
        self.objects = [("", self.top)]
        self.objects += [
            (f"{name}.", self.top[name]) for name in _SECTIONS if isinstance(self.top.get(name), dict)
        ]
        self.objects += [("comments[].", comment) for comment in self.comments]
        self.post_id = as_text(self.top.get(self.id_field))
        self.subreddit = as_text(self.source.get("subreddit"))
        self.route = as_text(self.source.get("route"))
        self.title = as_text(self.content.get("title"))
        self.selftext = as_text(self.content.get("selftext"))
        self.bodies = [body for comment in self.comments if (body := as_text(comment.get("body")))]
        # Only the semantic engine gives a story value.
        self.is_read_by_model = is_stamped(self.top, self.kind) and self.drama.get("story_value") is not None
        self._instead_of_language = why_story_not_language(self.title, self.selftext)

    def gibberish(self, points: float) -> list[Fault]:
        """Charge a part's points where the title and text are not language."""
        instead = self._instead_of_language
        return (
            [Fault(f"`content.title` and `selftext` are not language ({instead})", points)] if instead else []
        )

    def _section(self, name: str) -> dict[str, Any]:
        section = self.top.get(name)
        return section if isinstance(section, dict) else self.top

    @property
    def has_text(self) -> bool:
        return bool(self.title or self.selftext or self.bodies)

    def has_note_on(self, field: str) -> bool:
        return field in self._words_in_notes

    @cached_property
    def _words_in_notes(self) -> set[str]:
        notes = as_array(self.top.get("notes"))
        return {word for note in notes if isinstance(note, str) for word in _WORD.findall(note)}
