"""Record real crawls of the mock servers, with real delays, so that the sample's timing is measured.

`python -m tools.sample satire` records one spider again, and keeps the rest.
"""

import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from pathlib import Path

from satirescout.analysis.themes import ThemeFinder
from satirescout.core.config import Config
from satirescout.library.library import Library
from satirescout.middlewares.har.entries import Entry, har_document
from tools.sample.reddit_rows import made_up_reddit, subreddits
from tools.sample.satire_sites import made_up_sites
from tools.sample.trend_platforms import KEYS, made_up_platforms
from tools.standin.server import MockServer

CLOCK = datetime(2026, 12, 21, 6, tzinfo=UTC)
TARGET = Path(__file__).parents[2] / "satirescout" / "sample" / "sample.har.gz"
_PAUSE = 4

_EVERYWHERE = {"subreddit": ",".join(subreddits()), "limit": "100"}
_CRAWLS: dict[str, list[dict[str, str]]] = {
    "reddit": [
        {**_EVERYWHERE, "comments": "10"},
        *({**_EVERYWHERE, "route": "archive", "sort": sort} for sort in ("top", "new")),
    ],
    "satire": [{"limit": "0"}],
    "trends": [{"creative_center": "true"}],
}


def _record(
    mock_server: MockServer, spider: str, arguments: dict[str, str], hurry: bool = False, **settings: str
) -> list[Entry]:
    with tempfile.TemporaryDirectory() as folder:
        har = Path(folder, "crawl.har")
        fixed = {**mock_server.settings, "SATIRESCOUT_RECORD": str(har)}
        command = [sys.executable, "-m", "satirescout.cli", "crawl", spider]
        command += [f"-a{name}={value}" for name, value in arguments.items()]
        command += [f"-s{name}={json.dumps(v) if isinstance(v, dict) else v}" for name, v in fixed.items()]
        command += ["-sDOWNLOAD_DELAY=0"] * hurry
        keyless = {name: value for name, value in os.environ.items() if name not in Config.setting_names()}
        subprocess.run(
            command,
            check=True,
            env={
                **keyless,
                "SATIRESCOUT_LIBRARY": "off",
                "SATIRESCOUT_NOW": CLOCK.isoformat(),
                **KEYS,
                **settings,
            },
        )
        return [{**entry, "_spider": spider} for entry in json.loads(har.read_bytes())["log"]["entries"]]


def _phrases() -> dict[str, str]:
    themes = ThemeFinder()
    return {name: themes.search_terms(name)[0] for name in themes.names}


def _history() -> list[dict[str, object]]:
    """Build the history that a crawl on each of the fourteen days before would have stored."""
    with tempfile.TemporaryDirectory() as folder:
        location = str(Path(folder, "library.db"))
        for days_ago in range(14, 0, -1):
            with MockServer(*made_up_platforms(CLOCK, _phrases(), days_ago)) as mock_server:
                now = (CLOCK - timedelta(days=days_ago)).isoformat()
                arguments = {"platform": "tiktok,youtube", "themes": "none"}
                _record(
                    mock_server,
                    "trends",
                    arguments,
                    hurry=True,
                    SATIRESCOUT_LIBRARY=location,
                    SATIRESCOUT_NOW=now,
                )
        with Library(location) as library:
            history = library.history.of(library.records.keys("trend"), since=CLOCK - timedelta(days=15))
    return [{**asdict(each), "at": each.at.isoformat()} for seen in history.values() for each in seen]


def main(spiders: list[str]) -> None:
    earlier = json.loads(gzip.decompress(TARGET.read_bytes()))["log"]
    entries = [entry for entry in earlier["entries"] if entry["_spider"] not in spiders]
    with MockServer(
        made_up_reddit(CLOCK), *made_up_sites(CLOCK), *made_up_platforms(CLOCK, _phrases())
    ) as mock_server:
        for spider in spiders:
            for arguments in _CRAWLS[spider]:
                entries += _record(mock_server, spider, arguments)
                time.sleep(_PAUSE)
    document = har_document(entries, CLOCK, made_up=True, key_names=KEYS)
    document["log"]["_history"] = _history() if "trends" in spiders else earlier["_history"]
    document["log"]["comment"] = (
        "Made up: a recording of mock server servers. No story, name or number is real."
    )
    TARGET.write_bytes(gzip.compress(json.dumps(document, separators=(",", ":")).encode(), mtime=0))


main(sys.argv[1:] or list(_CRAWLS))
