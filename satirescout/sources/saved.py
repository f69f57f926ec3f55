"""Tell by its content whether a saved file is JSON, a feed, a page or text, and hand it to that reader."""

import re
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, Generic, TypeVar

from satirescout.core import files
from satirescout.core.files import BadRow, FilePath, InputFileError, TruncatedFileError, limits
from satirescout.sources.exchange import ParseFailure, Refusal, SourceResponse
from satirescout.sources.feeds import feed_xml, is_feed

_Row = TypeVar("_Row")

# A file whose first so many rows give no story is not read to its end.
_ROWS_BEFORE_GIVING_UP = 1000
_ROBOTS_RULE = re.compile(rb"(?im)^user-agent:")


@dataclass(frozen=True)
class SavedReader(Generic[_Row]):
    """A source's readers. `refusal` finishes "the file ..."."""

    json: Callable[[Any], Iterable[_Row | ParseFailure]]
    feed: Callable[[SourceResponse], Iterable[_Row | ParseFailure]]
    page: Callable[[SourceResponse], Iterable[_Row | ParseFailure]]
    refusal: Callable[[str], Refusal]
    table: Callable[[], Iterable[tuple[int, Any]]] | None = None

    def read(self, path: FilePath) -> Iterator[_Row | ParseFailure]:
        """Raise Refusal or InputFileError for another kind of file, and TruncatedFileError after the rows."""
        damage: list[TruncatedFileError] = []
        try:
            yield from self._read(path, _chunks_before_damage(path, damage))
        except (Refusal, InputFileError) as error:
            if not damage:
                raise
            if not isinstance(error, TruncatedFileError):
                raise InputFileError(path, damage[0].cause) from None
        if damage:
            raise damage[0]

    def _read(self, path: FilePath, chunks: Iterator[bytes]) -> Iterator[_Row | ParseFailure]:
        first = next(chunks, b"")
        chunks, headers = chain([first], chunks), {}
        # Markup declares its own encoding, so it is decoded as a response is.
        if not re.match(rb"(?i)\s*<(?:[?!]|html|rss|feed|rdf)", first):
            is_workbook = self.table and first.startswith(b"PK\x03\x04")
            form, chunks = ("text", chunks) if is_workbook else files.sniff(path, chunks)
            if form == "text" and self.table and not _ROBOTS_RULE.search(first):
                yield from self._rows(path, self.table())
                return
            if form in ("json", "jsonl"):
                yield from self._rows(path, files.json_values(path, form, chunks))
                return
            headers = {"content-type": "text/html; charset=utf-8"}
        response = SourceResponse(files.join_document(path, chunks, limits.MAX_MARKUP_BYTES), headers=headers)
        if is_feed(text := response.text):
            yield from self.feed(response)
            if feed_xml(text).truncated:
                raise TruncatedFileError(path, "is cut short: the feed has no end")
        elif text.lstrip().startswith("<"):
            yield from self.page(response)
            if re.search("(?i)<html", text) and not re.search("(?i)</(?:html|body)", text):
                raise TruncatedFileError(path, "is cut short: the page has no end")
        else:
            robots = _ROBOTS_RULE.search(response.body)
            raise self.refusal("is a robots.txt" if robots else "is plain text or a table, not a response")

    def _rows(self, path: FilePath, values: Iterable[tuple[int, Any]]) -> Iterator[_Row | ParseFailure]:
        """Count a refused value as one bad row, or refuse the file if it has no good one."""
        refusals: list[Refusal] = []

        def read_each() -> Iterator[_Row | ParseFailure]:
            for number, value in values:
                if isinstance(value, BadRow) and value.torn:
                    raise TruncatedFileError(path, f"is cut short: it ends in the middle of line {number}")
                if isinstance(value, BadRow):
                    yield ParseFailure(f"line {number} cannot be read: {value.cause}")
                    continue
                try:
                    yield from self.json(value)
                except Refusal as refusal:
                    refusals[:] = refusals or [refusal]
                    yield ParseFailure(refusal.cause)

        if failure := (yield from rows_if_any_is_good(read_each())):
            raise refusals[0] if refusals else self.refusal(f"holds no readable post ({failure.cause})")


def rows_if_any_is_good(
    rows: Iterator[_Row | ParseFailure],
) -> Generator[_Row | ParseFailure, None, ParseFailure | None]:
    """Yield every row. If the opening rows all fail, yield none, and return the first failure."""
    failures: list[ParseFailure] = []
    for row in islice(rows, _ROWS_BEFORE_GIVING_UP):
        if not isinstance(row, ParseFailure):
            yield from chain(failures, [row], rows)
            return None
        failures.append(row)
    return next(iter(failures), None)


def _chunks_before_damage(path: FilePath, damage: list[TruncatedFileError]) -> Iterator[bytes]:
    try:
        yield from files.read_chunks(path)
    except TruncatedFileError as cut:
        damage.append(cut)
