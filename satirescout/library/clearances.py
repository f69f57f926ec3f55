"""Bind a cleared safety hold to the text that was reviewed, so that new evidence holds the story again.

A flag quotes one passage a category, so equal flags do not show that nothing was added. A clearance therefore
keeps a hash of each sentence, and whatever arrives later is flagged by itself.
"""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256

from pydantic import ValidationError
from sqlalchemy import ColumnElement, Connection, func, select, update

from satirescout.analysis.normalisation import normalised
from satirescout.analysis.privacy import mask, mask_story
from satirescout.library.database import Database
from satirescout.library.schema import marks, records
from satirescout.records.kinds import story_kinds
from satirescout.records.safety import Safety, SafetyFlag
from satirescout.records.story import Story

_SENTENCE_END = re.compile(r"(?<=[.!?\n])(?=\s)|(?<=[\n。！？])")
_JOINED = records.join(marks, marks.c.key == records.c.key)


def flags_in(story: Story) -> list[SafetyFlag]:
    return story.safety.flags if story.safety else []


def sentences_in(story: Story) -> Iterator[str]:
    """Yield each sentence of the title, the text and the comments."""
    return (each for text in _texts(story) for each in _SENTENCE_END.split(text))


def review_version(story: Story) -> str:
    """Return a digest that changes with a flagged story's text or evidence. It is empty without flags."""
    if not (flags := flags_in(story)):
        return ""
    reviewed = [_texts(story), sorted((flag.category, flag.evidence) for flag in flags)]
    return _digest(json.dumps(reviewed))


@dataclass(frozen=True, slots=True)
class Clearance:
    categories: frozenset[str]
    passages: frozenset[str]
    """Hashes of the sentences and the evidence that were there. Every release must hash them alike."""

    @classmethod
    def of(cls, story: Story) -> "Clearance":
        flags = flags_in(story)
        passages = [*_sentences(story), *(_words(flag.evidence) for flag in flags)]
        return cls(frozenset(flag.category for flag in flags), frozenset(map(_digest, passages)))

    @classmethod
    def from_columns(cls, categories: str | None, passages: str | None) -> "Clearance | None":
        if categories is None:
            return None
        return cls(frozenset(categories.split(",")), frozenset((passages or "").split()))

    def columns(self) -> dict[str, str]:
        return {
            "cleared_flags": ",".join(sorted(self.categories)),
            "cleared_passages": " ".join(sorted(self.passages)),
        }

    def uncleared(self, story: Story, flags: list[SafetyFlag]) -> list[SafetyFlag]:
        """Return those of the story's flags that are of another category, or have evidence that was not there."""
        seen = " ".join(each if _digest(each) in self.passages else "\0" for each in _sentences(story))

        def is_cleared(flag: SafetyFlag) -> bool:
            words = _words(flag.evidence)
            return flag.category in self.categories and (words in seen or _digest(words) in self.passages)

        return [flag for flag in flags if not is_cleared(flag)]

    def additions(self, story: Story) -> Story | None:
        """Return a copy with only the sentences that were not there, or None if there are none."""
        if self.passages.issuperset(map(_digest, _sentences(story))):
            return None
        added = story.model_copy(deep=True)
        added.map_text(
            lambda text: "".join(
                each for each in _SENTENCE_END.split(text) if _digest(_words(each)) not in self.passages
            ).strip()
        )
        return added


def check_clearances(
    database: Database, flag: Callable[[Story], Safety], condition: ColumnElement[bool]
) -> None:
    """Decide, for each cleared story that has changed, whether its clearance stands. New evidence is stored."""
    is_unchecked = func.coalesce(marks.c.checked_version, "") != records.c.flags
    query = select(marks, records.c.kind, records.c.document).select_from(_JOINED)
    query = query.where(condition, marks.c.cleared_passages.is_not(None), is_unchecked)
    for row in database.rows(query):
        story = database.parse(story_kinds()[row.kind], row.document)
        clearance = Clearance.from_columns(row.cleared_flags, row.cleared_passages)
        if clearance is None:
            continue
        if story.safety and (added := clearance.additions(story)):
            found = flag(added).flags
            # No engine can vouch for what is added to a story that is not in English.
            if "language" in clearance.categories:
                found = [*found, SafetyFlag(category="language", evidence=(added.text or added.title)[:300])]
            found = [each for each in found if _words(each.evidence)]
            story.safety.flags += [each for each in found if each not in story.safety.flags]
            story.safety.needs_review = bool(story.safety.flags)
        version = review_version(story)
        outcome = {
            "checked_version": version,
            "cleared_version": None if clearance.uncleared(story, flags_in(story)) else version,
        }
        with database.writing() as connection:
            as_read = (records.c.key == row.key, records.c.document == row.document)
            connection.execute(
                update(records).where(*as_read).values(document=story.model_dump_json(), flags=version)
            )
            as_read = (marks.c.key == row.key, marks.c.cleared_passages == row.cleared_passages)
            connection.execute(update(marks).where(*as_read).values(outcome))


def bind_old_clearances(connection: Connection) -> None:
    """Bind each clearance of release 0.1.0, which names only categories, to the stored text.

    A story that was crawled after its last mark may hold text that nobody saw, so its clearance covers nothing.
    """
    query = select(marks.c.key, marks.c.at, records.c.crawled_at, records.c.kind, records.c.document)
    query = query.select_from(marks.outerjoin(records, marks.c.key == records.c.key))
    unbound = query.where(marks.c.cleared_flags.is_not(None), marks.c.cleared_passages.is_(None))
    for row in connection.execute(unbound).all():
        passages: frozenset[str] = frozenset()
        if row.kind in story_kinds() and row.crawled_at <= row.at:
            with suppress(ValidationError):  # One damaged record must not keep the library from opening.
                passages = _passages_once_masked(story_kinds()[row.kind].model_validate_json(row.document))
        bound = update(marks).where(marks.c.key == row.key)
        connection.execute(bound.values(cleared_passages=" ".join(sorted(passages))))


def _passages_once_masked(story: Story) -> frozenset[str]:
    """Hash the story as it is and as today's rules are about to mask it, since masking adds no text."""
    as_stored = Clearance.of(story).passages
    mask_story(story)
    evidence = {_digest(_words(mask(flag.evidence))) for flag in flags_in(story)}
    return as_stored | Clearance.of(story).passages | evidence


def _texts(story: Story) -> list[str]:
    return [story.title, story.text or "", *story.comment_texts]


def _sentences(story: Story) -> Iterator[str]:
    return filter(None, map(_words, sentences_in(story)))


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", normalised(text).text.casefold()))


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:12]
