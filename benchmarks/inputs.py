"""Build the input files. They hold other people's stories, so they stay in an ignored folder."""

import hashlib
import sys
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path

import orjson
import zstandard

from benchmarks.posts import Posts, Row
from benchmarks.texts import Story, real_stories

ROOT = Path(__file__).parents[1]
CACHE = ROOT / ".bench"
WINDOW_LOG = 31  # As in the monthly dumps.


def write_posts(path: Path, rows: Iterable[Row]) -> None:
    """Compact JSON with sorted keys, a post a line. The file appears only once it is whole."""
    unfinished = path.with_suffix(".part")
    packing = zstandard.ZstdCompressionParameters.from_level(3, window_log=WINDOW_LOG, enable_ldm=True)
    packer = zstandard.ZstdCompressor(compression_params=packing)
    with unfinished.open("wb") as file, packer.stream_writer(file) if path.suffix == ".zst" else file as out:
        for row in rows:
            out.write(orjson.dumps(row, option=orjson.OPT_SORT_KEYS | orjson.OPT_APPEND_NEWLINE))
    unfinished.replace(path)


class Inputs:
    def __init__(self, cache: Path = CACHE, load: Callable[[], list[Story]] = real_stories) -> None:
        builders = (Path(__file__).with_name(name) for name in ("texts.py", "posts.py", "inputs.py"))
        version = hashlib.sha256(b"".join(path.read_bytes() for path in builders)).hexdigest()[:8]
        self._folder = cache / f"inputs-{version}"
        self._folder.mkdir(parents=True, exist_ok=True)
        self._load = load

    @cached_property
    def _stories(self) -> list[Story]:
        return self._load()

    def wanted(self, count: int) -> Path:
        """A plain file in which every post is kept."""
        path = self._folder / f"wanted-{count}.jsonl"
        if not path.exists():
            print(f"Building {path.name}", file=sys.stderr)
            posts = Posts(self._stories)
            write_posts(path, (posts.wanted() for _ in range(count)))
        return path

    def dumps(self, count: int, lines: int) -> list[Path]:
        """Dumps of so many lines each, with no id or text in common."""
        paths = [self._folder / f"dump-{lines}-{number}.zst" for number in range(count)]
        if not all(path.exists() for path in paths):
            posts = Posts(self._stories)
            for path in paths:
                print(f"Building {path.name}", file=sys.stderr)
                write_posts(path, posts.month(lines))
        return paths
