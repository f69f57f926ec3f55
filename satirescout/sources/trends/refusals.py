"""Detect the refusals common to trend sources: a block page, an error status, or an empty answer."""

from satirescout.sources.block_detection import detect_block_page, refuse_status
from satirescout.sources.exchange import Refusal, SourceResponse
from satirescout.sources.trends.shapes import no_rows


def recognise_plain(answer: SourceResponse, service: str) -> Refusal | None:
    """A route's `detect_refusal` is shown robots.txt and redirects too, and those may be empty."""
    if refusal := detect_block_page(answer) or refuse_status(answer, service):
        return refusal
    if answer.body.strip() or answer.status >= 300 or answer.url.endswith("/robots.txt"):
        return None
    return no_rows(f"The answer of {service}")
