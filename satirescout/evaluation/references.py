"""Read reference labels, and join each to its record by id or title."""

from contextlib import suppress

from satirescout.core.errors import UsageError
from satirescout.core.files import BadRow, FilePath, InputFileError
from satirescout.core.files.cells import is_left_open
from satirescout.core.json_values import as_array
from satirescout.evaluation.foreign_record import ID_FIELDS, TITLE_FIELDS, ForeignRecord, read_records
from satirescout.evaluation.label_fields import LABEL_FIELDS, read_words

Labels = dict[str, object]


def read_labels(record: ForeignRecord, kind: str) -> Labels:
    """Read the labels that are not left open. Raise ValueError, naming the field."""
    labels: Labels = {}
    for field in LABEL_FIELDS[kind]:
        value = record.get(field.name)
        is_blank = isinstance(value, str) and not value.strip()
        # A spreadsheet has no way to write an empty list but an empty cell.
        if value is None or is_left_open(value) or (is_blank and not field.is_list):
            continue
        if isinstance(value, dict) or any(isinstance(each, list | dict) for each in as_array(value)):
            raise ValueError(f"{field.name} is nested: expected {field.hint}")
        try:
            labels[field.name] = field.read(value)
        except ValueError as error:
            raise ValueError(f"{field.name} is {str(value)[:40]!r}: {error}") from None
    return {} if labels == {"absurd_elements": []} else labels


class References:
    """Of two rows for one record, the later counts. A label that cannot be read stops the grading."""

    def __init__(self, path: FilePath, kind: str) -> None:
        self.path, self._kind = path, kind
        self.rows = self.by_id = self.by_title = 0
        self._ids: dict[str, Labels] = {}
        self._titles: dict[str, Labels] = {}
        names = tuple(field.name for field in LABEL_FIELDS[kind])
        columns = (*names, *ID_FIELDS[kind], *TITLE_FIELDS[kind], "source.url")
        seen = False
        for row in read_records(path, columns, held=True):
            seen = True
            if isinstance(row, BadRow):
                raise UsageError(f"{path}, row {row.number}: {row.cause}")
            try:
                self._add(ForeignRecord(row.fields))
            except ValueError as error:
                raise UsageError(f"{path}, row {row.number}: {error}") from None
        if not seen:
            raise InputFileError(path, "has no rows")
        if not self.rows:
            raise UsageError(f"{path} holds no {kind} labels: expected {' or '.join(names)}")

    def find(self, record: ForeignRecord) -> Labels | None:
        if labels := self._ids.get(record.id_key(self._kind) or ""):
            self.by_id += 1
        elif labels := self._titles.get(record.title_key(self._kind) or ""):
            self.by_title += 1
        return labels

    def require_a_join(self) -> None:
        if not self.by_id + self.by_title:
            keys = f"{ID_FIELDS[self._kind][0]} or {TITLE_FIELDS[self._kind][0]}"
            raise UsageError(f"none of the {self.rows} references in {self.path} joins a record by {keys}")

    def _add(self, record: ForeignRecord) -> None:
        if record.kind not in (None, self._kind) or not (labels := self._labels(record)):
            return
        self.rows += 1
        if key := record.id_key(self._kind):
            self._ids[key] = labels
        if key := record.title_key(self._kind):
            self._titles[key] = labels

    def _labels(self, record: ForeignRecord) -> Labels:
        labels = read_labels(record, self._kind)
        if labels and self._kind == "trend":
            labels["name"] = record.text("name")
            with suppress(ValueError):
                labels["related_hashtags"] = read_words(record.get("related_hashtags"))
        return labels
