"""What a source is asked, what it answers, and how it says no. Free of Scrapy, so files read the same way."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class SourceRequest:
    url: str
    method: str = "GET"
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    body: bytes = b""


@dataclass(frozen=True, slots=True)
class SourceResponse:
    """Header names are lower-case. A saved file is an answer with status 200 and no URL or headers."""

    body: bytes
    url: str = ""
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class ParseFailure:
    """One post, entry or line that could not be read. It is counted and skipped."""

    cause: str


class Refusal(Exception):
    """A source gave no records: `code` names why, `cause` says it in words, `advice` is what to try next.

    `retryable`: asking again may help. `final`: no other route can help, as with a private community.
    `site_wide`: the route is closed whatever is asked of it, so it is not tried again in this run.
    """

    def __init__(
        self,
        code: str,
        cause: str,
        advice: str,
        *,
        retryable: bool = False,
        final: bool = False,
        site_wide: bool = False,
    ) -> None:
        super().__init__(code, cause, advice)
        self.code = code
        self.cause = cause
        self.advice = advice
        self.retryable = retryable
        self.final = final
        self.site_wide = site_wide

    def __str__(self) -> str:
        return f"{self.code}: {self.cause}. {self.advice}."
