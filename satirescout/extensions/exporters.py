"""Export items as JSON, JSONL, CSV and XML through pydantic, which the stock exporters bypass."""

import codecs
import csv
import io
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from itemadapter import ItemAdapter
from pydantic import BaseModel
from pydantic_core import to_json, to_jsonable_python
from scrapy.exporters import BaseItemExporter, XmlItemExporter

from satirescout.core.errors import OutputError
from satirescout.core.files.sanitize import flat_row, safe_line, without_controls
from satirescout.core.files.write import header_of

_NOT_IN_XML = dict.fromkeys((0xFFFE, 0xFFFF))


class _RecordExporter(BaseItemExporter):
    """Export as UTF-8. FEED_EXPORT_FIELDS picks, and may rename, top-level fields or dotted paths."""

    def __init__(self, file: io.BytesIO, **options: Any) -> None:
        super().__init__(dont_fail=True, **options)
        self.file = file

    def _as_json(self, item: Any, indent: int | None = None) -> bytes:
        if isinstance(item, BaseModel) and not self.fields_to_export:
            return item.model_dump_json(indent=indent).encode()
        return to_json(self._as_dict(item), indent=indent, inf_nan_mode="null")

    def _as_dict(self, item: Any) -> dict[str, Any]:
        record, fields = _plain(item), self.fields_to_export
        if not fields:
            return record
        names = fields if isinstance(fields, Mapping) else {name: name for name in fields}
        return {name: _at(record, path) for path, name in names.items()}


def _at(value: Any, path: str) -> Any:
    for name in path.split("."):
        value = value.get(name) if isinstance(value, dict) else None
    return value


class JsonLinesExporter(_RecordExporter):
    def export_item(self, item: Any) -> None:
        self.file.write(safe_line(self._as_json(item)))


class JsonExporter(_RecordExporter):
    _separator = b"\n"

    def start_exporting(self) -> None:
        self.file.write(b"[")

    def export_item(self, item: Any) -> None:
        self.file.write(self._separator + safe_line(self._as_json(item, self.indent or None))[:-1])
        self._separator = b",\n"

    def finish_exporting(self) -> None:
        self.file.write(b"\n]\n")


class FlatCsvExporter(_RecordExporter):
    """Export flat CSV. A new file opens with a header, and the byte-order mark by which Excel knows UTF-8."""

    _columns: list[str] | None = None

    def export_item(self, item: Any) -> None:
        row = flat_row(self._as_dict(item))
        text = io.StringIO()
        writer = csv.writer(text)
        if self._columns is None:
            self._columns = self._columns_so_far(row)
            if self._columns is None:
                self._columns = list(row)
                text.write(codecs.BOM_UTF8.decode())
                writer.writerow(self._columns)
        writer.writerow(row.get(column, "") for column in self._columns)
        written = text.getvalue()
        self.file.write((without_controls(written) if self.file is _stdout() else written).encode())

    def _columns_so_far(self, row: Mapping[str, object]) -> list[str] | None:
        """Read the header of the file being appended to, as a person may have moved or added columns."""
        name = getattr(self.file, "name", None)
        if (
            self.file is _stdout()
            or not isinstance(name, str)
            or not self.file.seekable()
            or not self.file.tell()
        ):
            return None
        columns = header_of(Path(name))
        if lacking := next((column for column in row if column not in columns), None):
            raise OutputError(f"cannot append to {name}: it has no column {lacking}. Use -O, or another file")
        return columns


class XmlExporter(XmlItemExporter):
    """Export nested XML. The stock exporter writes a model as a list of pairs, and null as the word None."""

    def export_item(self, item: Any) -> None:
        super().export_item(_for_xml(_plain(item)))


def _for_xml(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _for_xml(member) for name, member in value.items()}
    if isinstance(value, list):
        return list(map(_for_xml, value))
    if isinstance(value, str):
        return without_controls(value).translate(_NOT_IN_XML)
    return "" if value is None else to_json(value).decode()


def _plain(item: Any) -> dict[str, Any]:
    record: dict[str, Any] = to_jsonable_python(
        item if isinstance(item, BaseModel) else ItemAdapter(item).asdict()
    )
    return record


def _stdout() -> object:
    return getattr(sys.stdout, "buffer", None)
