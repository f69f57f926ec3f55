"""Put an event of a story's history into words."""

from satirescout.library.activity import Event
from satirescout.reports.i18n import Phrases


def describe_event(t: Phrases, event: Event) -> str:
    if event.action == "note":
        return event.value
    if event.action == "mark":
        return t(f"history.{event.value}")
    if not event.value:
        return t(f"history.no_{event.action}")
    return t(
        f"history.{event.action}", value=f"{int(event.value):,}" if event.action == "views" else event.value
    )
