"""Define a source's requests, responses and refusals, without Scrapy, so that saved files read the same way."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from w3lib.encoding import html_to_unicode

from satirescout.core.files import decode_text, is_utf8, json_or_none, looks_misread

_Row = TypeVar("_Row")


@dataclass(frozen=True, slots=True)
class SourceRequest:
    url: str
    method: str = "GET"
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    body: bytes = b""


@dataclass(frozen=True, slots=True)
class SourceResponse:
    """Header names are lower-case. A saved file is a response with status 200 and no URL."""

    body: bytes
    url: str = ""
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)

    @property
    def text(self) -> str:
        """Decode the body as a browser does, unless its bytes show that the declared charset is wrong."""
        if not self.body.isascii() and is_utf8(self.body):
            return decode_text(self.body)
        declared = html_to_unicode(self.headers.get("content-type"), self.body)[1]
        return decode_text(self.body) if looks_misread(declared) else declared

    @property
    def json(self) -> Any:
        """Parse the body, or return None if it is not JSON."""
        return json_or_none(self.body)

    @property
    def checked_text(self) -> str:
        """Decode the body as `text` does, but raise Refusal rather than give a garbled story."""
        text = self.text
        if not is_utf8(self.body) and looks_misread(text):
            advice = "Ask the site to declare its charset, or save the file as UTF-8"
            raise Refusal(
                "garbled", "the text is not in its declared charset, and its own cannot be told", advice
            )
        return text


@dataclass(frozen=True, slots=True)
class ParseFailure:
    """One post, entry or line that could not be read. It is counted and skipped."""

    cause: str


@dataclass(eq=False)
class Refusal(Exception):
    """A source gave no records: `code` names why, `cause` says it in words, `advice` is what to try next.

    `retryable`: asking again may help. `final`: no other route can help, as with a private community.
    `site_wide`: the route is closed whatever is asked of it, so it is not tried again in this run.
    """

    code: str
    cause: str
    advice: str
    retryable: bool = field(default=False, kw_only=True)
    final: bool = field(default=False, kw_only=True)
    site_wide: bool = field(default=False, kw_only=True)

    @property
    def brief(self) -> str:
        return f"{self.code}: {self.cause}"

    def __str__(self) -> str:
        return f"{self.brief}. {self.advice}."


def server_error(cause: str) -> Refusal:
    return Refusal("server_error", cause, "Try again later", retryable=True)


def stuck_cursor(service: str) -> Refusal:
    return Refusal("stuck_cursor", f"{service} keeps sending the same page", "Try again later")


def unrecognised(fault: str) -> Refusal:
    advice = "Try another route or a newer SatireScout, or report it with a recording of the crawl"
    return Refusal("unrecognised", f"{fault}, so the source may have changed", advice)


def too_complex(cause: str) -> Refusal:
    return Refusal("too_complex", cause, "Use another route or source")


def readable(rows: list[_Row], what: str) -> list[_Row]:
    """Refuse a list in which every row is broken, as that is a change at the source."""
    if rows and isinstance(rows[0], ParseFailure) and all(isinstance(row, ParseFailure) for row in rows):
        raise unrecognised(f"nothing in {what} can be read ({rows[0].cause})")
    return rows
