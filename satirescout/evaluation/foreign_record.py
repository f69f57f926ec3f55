"""Read another scraper's record, however its keys are spelled or nested."""

from collections import Counter
from collections.abc import Iterator

from satirescout.core.files import BadRow, FilePath, Row, read_rows
from satirescout.core.files.cells import unguarded
from satirescout.core.json_values import as_array, as_text
from satirescout.records.fields import MAX_TEXT_CHARACTERS
from satirescout.records.kinds import kind_named
from satirescout.rubrics.values import narrowed, strings_in
from satirescout.sources.satire.urls import story_key

ID_FIELDS = {
    "reddit": ("post_id", "id"),
    "satire": ("url", "source_url", "link"),
    "trend": ("trend_id",),
    "story": ("story_id", "id"),
}
TITLE_FIELDS = {
    "reddit": ("title",),
    "satire": ("headline", "title"),
    "trend": ("name",),
    "story": ("title",),
}
KEY_COLUMNS = ("headline", "title", "content.title", "name")

_SECTIONS = frozenset({"source", "content", "engagement", "drama"})
_TELLTALE = {
    "reddit": "postid subreddit selftext numcomments upvoteratio dramascore conflicttype linkpost",
    "story": "storyid community licence credit",
    "satire": "headline issatire satiretype satireangle absurdityscore absurdpremise adaptationvalue",
    "trend": "trendid viewsorposts growth7d relatedhashtags contenttype themes rank region",
}
_QUOTES = str.maketrans("‘’“”–—", "''\"\"--")


class ForeignRecord:
    """`postId`, `Post ID` and `post_id` are one field, and so are `url` and `source.url`."""

    def __init__(self, fields: dict[str, object]) -> None:
        top: dict[str, object] = {}
        nested: dict[str, object] = {}
        for key, value in fields.items():
            section, _, name = _letters(key).rpartition(".")
            if section in _SECTIONS:
                nested[name] = value
            elif name in _SECTIONS and isinstance(value, dict):
                nested |= {_letters(inner): each for inner, each in value.items()}
            elif not section:
                top[name] = value
        self._values = top | nested

    def get(self, name: str) -> object:
        return self._values.get(_letters(name))

    def text(self, *names: str) -> str | None:
        return next((unguarded(text) for name in names if (text := as_text(self.get(name)))), None)

    @property
    def kind(self) -> str | None:
        """Infer its kind: the one it states, else the one that most of its keys point to, else None."""
        if (stated := kind_named(self.text("kind") or "")) in _TELLTALE:
            return stated
        # A story from another platform shares most of its keys with a Reddit post.
        if self.text("story_id") and not self.text("subreddit", "headline"):
            return "story"
        signs = Counter({kind: len(self._values.keys() & keys.split()) for kind, keys in _TELLTALE.items()})
        (kind, most), (_, second) = signs.most_common(2)
        return kind if most > second else None

    def id_key(self, kind: str) -> str | None:
        if not (text := self.text(*ID_FIELDS[kind])):
            return None
        return story_key(text) if kind == "satire" else text.casefold().removeprefix("t3_")

    def title_key(self, kind: str) -> str | None:
        text = narrowed(self.text(*TITLE_FIELDS[kind]) or "")
        return " ".join(text.translate(_QUOTES).casefold().split()).removeprefix("#") or None


def read_records(
    path: FilePath, columns: tuple[str, ...] = (), *, held: bool = False
) -> Iterator[Row | BadRow]:
    """Read rows as `read_rows` does, and open a wrapper of any name, as in {"posts": [...]}."""
    opened = 0
    for row in read_rows(path, columns, held=held):
        inside = _wrapped(row.fields) if isinstance(row, Row) else []
        if not inside:
            yield within_text_limit(row)
        for value in inside:
            opened += 1
            if isinstance(value, dict):
                yield within_text_limit(Row(opened, value))
            else:
                yield BadRow(opened, "it is not a JSON object")


def within_text_limit(row: Row | BadRow) -> Row | BadRow:
    if isinstance(row, Row) and any(len(text) > MAX_TEXT_CHARACTERS for text in strings_in(row.fields)):
        cause = f"it has a text of over {MAX_TEXT_CHARACTERS:,} characters, which is the limit"
        return BadRow(row.number, cause)
    return row


def _wrapped(fields: dict[str, object]) -> list[object]:
    record = ForeignRecord(fields)
    if any(record.text(*names) for names in TITLE_FIELDS.values()) and record.kind:
        return []
    return [
        each
        for key, value in fields.items()
        if key != "comments"
        and any(isinstance(each, dict) and ForeignRecord(each).kind for each in as_array(value))
        for each in as_array(value)
    ]


def _letters(name: str) -> str:
    return "".join(name.replace("_", "").replace("-", "").split()).casefold()
