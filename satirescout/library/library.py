"""Open the library that a config names, with a store for each of its tables."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Self

from satirescout.core.config import Config
from satirescout.core.errors import UsageError
from satirescout.library.activity import Activity
from satirescout.library.database import Database
from satirescout.library.generated_texts import GeneratedTexts
from satirescout.library.kv_store import KeyValueStore
from satirescout.library.marks import Marks
from satirescout.library.record_store import RecordStore
from satirescout.library.refresh import Refresher
from satirescout.library.runs import Runs
from satirescout.library.stories import Stories
from satirescout.library.trend_history import History
from satirescout.library.users import Users

if TYPE_CHECKING:
    from satirescout.library.search.searcher import Searcher


class Library:
    def __init__(self, location: str = ":memory:", config: Config | None = None) -> None:
        """`config` names the engine that reads stored stories again."""
        self.database = database = Database(location)
        self.refresher = Refresher(database, config or Config())
        self.records = RecordStore(database, self.refresher.check_clearances)
        self.stories = Stories(database, self.refresher.for_listing)
        self.marks = Marks(database)
        self.activity = Activity(database)
        self.generated = GeneratedTexts(database)
        self.users = Users(database)
        self.history = History(database)
        self.runs = Runs(database)
        self.kv = KeyValueStore(database)
        self.on_indexing: Callable[[str, int, int], None] = lambda step, done, total: None

    @cached_property
    def search(self) -> "Searcher":
        # Made on first use, so that a crawl never imports NumPy for it.
        from satirescout.library.search.indexer import Indexer
        from satirescout.library.search.searcher import Searcher

        indexer = Indexer(self.database, self.refresher.for_listing, lambda *told: self.on_indexing(*told))
        return Searcher(self.database, self.stories, indexer)

    @classmethod
    def required(cls, config: Config) -> Self:
        """Open the library for a command that needs one, or raise UsageError."""
        if config.library_location is None:
            raise UsageError(
                "this command needs a library, and SATIRESCOUT_LIBRARY is off or a replay is set"
            )
        return cls(config.library_location, config)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.database.close()
