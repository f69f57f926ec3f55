"""Open a HAR file for replay, and match requests to its entries."""

import os
import re
from collections import Counter, defaultdict
from datetime import datetime
from functools import lru_cache
from importlib.resources import as_file
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from w3lib.url import canonicalize_url

from satirescout.analysis.trends import Observation
from satirescout.core import sample
from satirescout.core.dates import as_utc
from satirescout.core.errors import UsageError
from satirescout.core.files import InputFileError, read_json
from satirescout.core.har import body_of
from satirescout.middlewares.har.entries import Entry

RequestKey = tuple[str, str, str]

_KEY_IN_URL = re.compile(r"([?&](?:key|access_token|user_id|advertiser_id|business_id)=)[^&]*")
# Release 0.1.0 recorded the archive's comment trees with a smaller limit.
_TREE_LIMIT = re.compile(r"(/api/comments/tree\?.*\blimit=)\d+")


def _comparable(url: str) -> str:
    return canonicalize_url(_KEY_IN_URL.sub(r"\1", _TREE_LIMIT.sub(r"\1", url)))


class Recording:
    def __init__(self, name: str) -> None:
        """`name` is a path, or `sample`."""
        self.name = name
        self._entries: dict[RequestKey, list[Entry]] = defaultdict(list)
        try:
            log = self._read(name)["log"]
            for entry in log["entries"]:
                self._file(entry)
            clock = datetime.fromisoformat(log.get("_clock") or log["entries"][0]["startedDateTime"])
            self.key_names = [str(key) for key in log.get("_keys", [])]
            self.history = TypeAdapter(list[Observation]).validate_python(log.get("_history", []))
            self.made_up = log.get("_made_up") is True
        except InputFileError as problem:
            raise UsageError(f"SATIRESCOUT_REPLAY: {problem}") from None
        except (LookupError, TypeError, ValueError, AttributeError):
            raise UsageError(f"SATIRESCOUT_REPLAY: {name} is not a HAR recording with entries") from None
        self.clock = as_utc(clock)

    def holds(self, part_of_url: str) -> bool:
        return any(part_of_url in url for _, url, _ in self._entries)

    def entry_for(self, method: str, url: str, body: str, sent_counts: Counter[RequestKey]) -> Entry | None:
        """Find a request's entry. One recorded several times gets its responses in order, then the last again.

        `sent_counts` is one crawl's own count, and is added to.
        """
        key = (method, _comparable(url), body)
        sent_counts[key] += 1
        entries = self._entries.get(key)
        return entries[min(sent_counts[key], len(entries)) - 1] if entries else None

    def _file(self, entry: Entry) -> None:
        request = entry["request"]
        # Read each part once now, so that a broken file fails before the crawl and not in the middle of it.
        int(entry["response"]["status"]), body_of(entry["response"])
        body = (request.get("postData") or {}).get("text") or ""
        self._entries[request["method"].upper(), _comparable(request["url"]), body].append(entry)

    @staticmethod
    def _read(name: str) -> Any:
        if name.lower() != sample.NAME:
            return read_json(Path(name).expanduser())
        with as_file(sample.recording()) as path:
            return read_json(path)


def open_recording(name: str) -> Recording:
    """Open a recording once for all the crawls of a process."""
    try:
        status = os.stat(os.path.expanduser(name))  # noqa: PTH111, PTH116 (Path.expanduser raises on an unknown user)
    except (OSError, ValueError):
        return _opened(name, None)
    return _opened(name, (status.st_ino, status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=1)
def _opened(name: str, version: object) -> Recording:
    return Recording(name)
