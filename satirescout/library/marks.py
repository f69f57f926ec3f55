"""What the writers have said of each story."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import select

from satirescout.analysis.similarity import Fingerprint
from satirescout.library.database import Database
from satirescout.library.schema import marks
from satirescout.library.stories import StoredStory, flags_of

Mark = Literal["starred", "used", "rejected", "cleared", "none", "held"]
"""`none` takes a verdict back, and `held` takes `cleared` back."""

SPENT = ("used", "rejected")


@dataclass(frozen=True, slots=True)
class Marks:
    database: Database

    def set(self, stored: StoredStory, mark: Mark, now: datetime) -> None:
        """A clearance is for the flags that the story has now: a new one holds it again."""
        change: dict[str, object] = {"at": int(now.timestamp())}
        if mark in ("cleared", "held"):
            change["cleared_flags"] = flags_of(stored.story) if mark == "cleared" else None
        else:
            change["verdict"] = None if mark == "none" else mark
            # Kept apart from the text, so that a copy is still known after the story is purged.
            spent = Fingerprint.of(stored.story) if mark in SPENT else None
            change["fingerprint"] = spent and json.dumps([sorted(spent.shingles), spent.headline])
        upsert = self.database.insert(marks).on_conflict_do_update(index_elements=["key"], set_=change)
        with self.database.writing() as connection:
            connection.execute(upsert, {"key": stored.key, **change})

    def used_or_rejected(self) -> dict[str, Fingerprint]:
        """The stories that were used or rejected, by key."""
        query = select(marks.c.key, marks.c.fingerprint).where(marks.c.verdict.in_(SPENT))
        with self.database.reading() as connection:
            stored = {key: json.loads(fingerprint) for key, fingerprint in connection.execute(query)}
        return {
            key: Fingerprint(frozenset(shingles), headline) for key, (shingles, headline) in stored.items()
        }
