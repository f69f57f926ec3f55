"""The ways in which any trend source says no: a wall, a plain status, or an answer with nothing in it."""

from satirescout.sources.exchange import Answer, Refusal
from satirescout.sources.trends.shapes import no_rows
from satirescout.sources.walls import recognise_wall, refuse_status


def recognise_plain(answer: Answer, service: str) -> Refusal | None:
    """A route's `recognise` is shown robots.txt and redirects too, and those may be empty."""
    if refusal := recognise_wall(answer) or refuse_status(answer, service):
        return refusal
    if answer.body.strip() or answer.status >= 300 or answer.url.endswith("/robots.txt"):
        return None
    return no_rows(f"The answer of {service}")
