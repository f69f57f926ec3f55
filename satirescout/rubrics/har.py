"""Read one HAR entry, however malformed, into the few facts that checks on traffic need."""

from dataclasses import dataclass
from urllib.parse import SplitResult

from satirescout.core.har import body_of, headers_of
from satirescout.core.json_values import as_numeral, as_object, as_text
from satirescout.rubrics.values import as_date, as_url
from satirescout.sources.exchange import SourceResponse


@dataclass(frozen=True, slots=True)
class Exchange:
    """Times are in seconds. Header names are lower-case. Status 0 means that no answer came."""

    sent: float
    answered: float
    method: str
    url: SplitResult
    headers: dict[str, str]
    form: str
    response: SourceResponse


def read_entry(entry: object) -> Exchange | None:
    """Read an entry, or return None if it does not say what was requested, or when."""
    fields = as_object(entry)
    request, response = as_object(fields.get("request")), as_object(fields.get("response"))
    sent, url = as_date(fields.get("startedDateTime")), as_url(request.get("url"))
    if sent is None or url is None:
        return None
    headers = _headers(response)
    if location := as_text(response.get("redirectURL")):
        headers.setdefault("location", location)
    try:
        body = body_of(response)
    except ValueError:
        body = b""
    status = int(as_numeral(response.get("status")) or 0)
    return Exchange(
        sent=sent,
        answered=sent + max(0, as_numeral(fields.get("time")) or 0) / 1000,
        method=(as_text(request.get("method")) or "GET").upper(),
        url=url,
        headers=_headers(request),
        form=as_text(as_object(request.get("postData")).get("text")) or "",
        response=SourceResponse(body, url.geturl(), status, headers),
    )


def _headers(message: dict[str, object]) -> dict[str, str]:
    return {name.lower(): value for name, value in headers_of(message)}
