"""Plan the scout's crawls from a config, lock its output folder, and record what it saw and listed."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from satirescout.analysis.ranking import Weights
from satirescout.core import sample
from satirescout.core.config import Config
from satirescout.core.config_file import table_name
from satirescout.core.errors import OutputError, UsageError
from satirescout.core.files.write import describe_write_error
from satirescout.library.keys import key_of_id
from satirescout.library.library import Library
from satirescout.library.transfer.lines import SCOUT_DAY
from satirescout.reports.shortlist.briefs import standing_briefs
from satirescout.reports.shortlist.folder import remember_out_folder, write_day
from satirescout.reports.shortlist.ranking import SEEN_AFTER_SCOUT, SEEN_BEFORE_SCOUT, Shortlist
from satirescout.reports.shortlist.revision import revise_days
from satirescout.runner import Crawl
from satirescout.spiders.base import ScoutSpider
from satirescout.spiders.registry import spider_classes


def planned_crawls(config: Config, folder: Path) -> list[Crawl]:
    """Plan one crawl a spider, with the arguments of its table in the config."""
    # Checked now: the shortlist would meet a bad weight or brief only after minutes of crawling.
    config.file.table("ranking", Weights, Weights())
    standing_briefs(config)
    crawls = []
    for name, spider in spider_classes(config).items():
        given = dict(config.file.table(table_name(name), dict[str, Any], {}))
        if not isinstance(enabled := given.pop("enabled", True), bool):
            raise UsageError(f"{config.file.path}: {name}.enabled must be true or false")
        if issubclass(spider, ScoutSpider):
            arguments = spider.scout_arguments(given, config)
        else:
            arguments = None if config.replay == sample.NAME else given
        feed = (folder / f"{name}.jsonl").absolute().as_uri()
        if enabled and arguments is not None:
            crawls.append(Crawl(name, arguments, {"FEEDS": {feed: {"format": "jsonl", "overwrite": False}}}))
    if not crawls:
        raise UsageError(f"{config.file.path}: every source is switched off")
    return crawls


@contextmanager
def only_scout(out: Path) -> Iterator[None]:
    """Under cron, a slow run must not meet the next one. The lock goes with the process, however it ends."""
    lock = FileLock(out / ".scout.lock")
    try:
        out.mkdir(parents=True, exist_ok=True)
        lock.acquire(timeout=0)
    except Timeout:
        raise OutputError(f"another scout is still writing to {out}") from None
    except OSError as error:
        raise OutputError(describe_write_error(out, error)) from None
    try:
        yield
    finally:
        lock.release()


def note_scout(library: Library, now: datetime) -> None:
    """Record a scout. From now on, new means stored since the last scout of an earlier day."""
    today = str(now.toordinal())
    if library.kv.get(SCOUT_DAY) != today:
        library.kv.set(SEEN_BEFORE_SCOUT, library.kv.get(SEEN_AFTER_SCOUT) or "0")
        library.kv.set(SCOUT_DAY, today)
    # The last number falls when the newest story is withdrawn.
    seen = max(library.stories.last_number(), int(library.kv.get(SEEN_AFTER_SCOUT) or 0))
    library.kv.set(SEEN_AFTER_SCOUT, str(seen))


def finish_scout(library: Library, shortlist: Shortlist, folder: Path, config: Config) -> None:
    """Write the day's folder, note what it lists, and revise every day's."""
    remember_out_folder(library, folder.parent)
    feeds = [folder / f"{crawl.spider}.jsonl" for crawl in planned_crawls(config, folder)]
    write_day(folder, feeds, library, shortlist, config.lang)
    listed = (
        key_of_id(each.id)
        for entry in shortlist.every_entry
        for each in (entry, *entry.episodes, *entry.copies)
    )
    library.records.note_listed(listed, shortlist.made_at.date())
    revise_days(folder.parent, library, config.lang)
