"""Detect the refusals common to trend sources: a block page, an error status, or an empty answer."""

from satirescout.sources.block_detection import detect_block_page, refuse_status
from satirescout.sources.exchange import Refusal, SourceResponse
from satirescout.sources.trends.shapes import no_rows


def detect_common_refusal(response: SourceResponse, service: str) -> Refusal | None:
    """A route's `detect_refusal` is shown robots.txt and redirects too, and those may be empty."""
    if refusal := detect_block_page(response) or refuse_status(response, service):
        return refusal
    if response.body.strip() or response.status >= 300 or response.url.endswith("/robots.txt"):
        return None
    return no_rows(f"The answer of {service}")
