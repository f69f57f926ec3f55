"""Store the outlines and treatments that a language model wrote, for as long as their stories are stored."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from hashlib import sha256
from typing import TYPE_CHECKING, Literal, Self

from pydantic import BaseModel
from sqlalchemy import Connection, delete, func, select

from satirescout.core.config import Language
from satirescout.library.database import Database
from satirescout.library.schema import RECORDS_LOCK, generated_texts, records
from satirescout.records.story_card import Generated
from satirescout.records.treatment import GeneratedTreatment

if TYPE_CHECKING:
    from satirescout.library.stories import StoredStory

Form = Literal["outline", "treatment"]
MODELS: dict[Form, type[BaseModel]] = {"outline": Generated, "treatment": GeneratedTreatment}

_IDENTITY = ("key", "form", "lang")


@dataclass(frozen=True, slots=True)
class GeneratedText:
    key: str
    """Of the story's first part."""
    form: Form
    lang: Language
    sources: list[str]
    """The keys of every part that the model read."""
    digest: str
    at: int
    document: str

    @classmethod
    def of(
        cls, parts: Sequence["StoredStory"], form: Form, lang: Language, now: datetime, text: BaseModel
    ) -> Self:
        keys = [part.key for part in parts]
        return cls(keys[0], form, lang, keys, _digest(parts), int(now.timestamp()), text.model_dump_json())

    @property
    def time(self) -> datetime:
        return datetime.fromtimestamp(self.at, UTC)

    def is_current(self, parts: Sequence["StoredStory"]) -> bool:
        """Tell whether the story is unedited since, and has the same episodes."""
        return self.digest == _digest(parts)


@dataclass(frozen=True, slots=True)
class GeneratedTexts:
    database: Database

    def find_all(self, keys: Iterable[str], form: Form, lang: Language) -> dict[str, GeneratedText]:
        columns = generated_texts.c
        query = select(generated_texts).where(columns.form == form, columns.lang == lang)
        rows = self.database.rows_among(query, columns.key, keys)
        return {
            row.key: GeneratedText(**row._asdict() | {"sources": json.loads(row.sources)}) for row in rows
        }

    def save(self, *texts: GeneratedText) -> None:
        """Store texts, keeping the later of two. Skip one whose story was purged meanwhile, even in part."""
        insert = self.database.insert(generated_texts)
        upsert = insert.on_conflict_do_update(
            index_elements=_IDENTITY,
            set_={
                each.name: insert.excluded[each.name] for each in generated_texts.c if not each.primary_key
            },
            where=insert.excluded.at >= generated_texts.c.at,
        )
        with self.database.writing(RECORDS_LOCK) as connection:
            for text in texts:
                keys = {text.key, *text.sources}
                if connection.scalar(select(func.count()).where(records.c.key.in_(keys))) == len(keys):
                    connection.execute(upsert, asdict(text) | {"sources": json.dumps(text.sources)})


def delete_generated_from(connection: Connection, keys: Iterable[str]) -> None:
    """Delete every text that was generated from any of these records."""
    gone, identity = set(keys), [generated_texts.c[name] for name in _IDENTITY]
    for *values, sources in connection.execute(select(*identity, generated_texts.c.sources)).all():
        if not gone.isdisjoint([values[0], *json.loads(sources)]):
            matches = (column == value for column, value in zip(identity, values, strict=True))
            connection.execute(delete(generated_texts).where(*matches))


def _digest(parts: Sequence["StoredStory"]) -> str:
    return sha256(json.dumps([(part.story.title, part.story.text) for part in parts]).encode()).hexdigest()
