"""Store a local feed so that `-O` leaves the earlier file whole until the new one is."""

from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO

from scrapy import Spider
from scrapy.extensions import feedexport

from satirescout.core.errors import OutputError
from satirescout.core.files.write import replacing


class FileFeedStorage(feedexport.FileFeedStorage):
    """Replace a feed atomically. It has the stock storage's name, which the stats show."""

    def open(self, spider: Spider) -> IO[bytes]:
        self._open = ExitStack()
        if self.write_mode == "wb":
            return self._open.enter_context(replacing(Path(self.path)))
        return self._open.enter_context(super().open(spider))

    def store(self, file: IO[bytes]) -> None:
        self._open.close()

    def discard(self) -> None:
        """Close an open feed without letting it replace the earlier file."""
        with suppress(OSError, OutputError), self._open:
            raise OutputError
