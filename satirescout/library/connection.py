"""Open a crawl's library on first use, so that a crawl without one never imports SQLAlchemy."""

from typing import TYPE_CHECKING

from satirescout.core.crawl_state import HasSettings, config_of, shared

if TYPE_CHECKING:
    from satirescout.library.library import Library


def _open_library(crawler: HasSettings) -> "Library | None":
    location = config_of(crawler).library_location
    if location is None:
        return None
    from satirescout.library.library import Library

    return Library(location)


def library_of(crawler: HasSettings) -> "Library | None":
    return shared(crawler, _open_library)
