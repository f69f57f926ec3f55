"""Hold a benchmark run's sizes and scratch folder, and run and check its commands."""

import os
import subprocess
import sys
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.inputs import ROOT, Inputs
from benchmarks.posts import NOW, WANTED
from satirescout.core.config import Config

Command = list[str | Path]

SATIRESCOUT = Path(sys.executable).with_name("satirescout")
OUT = "out.jsonl"
NEAR_EMPTY = 5
"""Posts in a run that measures start-up: enough to load all that loads lazily."""


class BenchError(Exception):
    """A measurement that cannot be trusted."""


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    peak_mb: float
    printed: str


def environment(library: Path | str = "off") -> dict[str, str]:
    """None of the user's settings, keys or proxies."""
    settings = set(Config.setting_names())
    kept = {
        name: value
        for name, value in os.environ.items()
        if name not in settings and not name.lower().endswith("_proxy")
    }
    return kept | {
        "PYTHONPATH": str(ROOT),
        "SATIRESCOUT_LIBRARY": str(library),
        "SATIRESCOUT_CONFIG": "off",
        "SATIRESCOUT_ENGINE": "builtin",
        "SATIRESCOUT_NOW": datetime.fromtimestamp(NOW, UTC).isoformat(),
        "REDDIT_CLIENT_ID": "made-up-id",
        "REDDIT_CLIENT_SECRET": "made-up-secret",
    }


def baseline(module: str, *arguments: str | Path, python: str | Path = sys.executable) -> Command:
    return [python, "-m", f"benchmarks.baselines.{module}", *arguments]


def crawl_of(posts: Path) -> Command:
    return [SATIRESCOUT, "crawl", "reddit", "-a", f"file={posts}", "-O", OUT]


def backfill_of(dumps: list[Path], workers: int = 1) -> Command:
    return [SATIRESCOUT, "backfill", *dumps, "--subreddit", WANTED, "-o", OUT, "--workers", str(workers)]


def net(full: float, start_up: float) -> float:
    """NaN when noise in the start-up outweighs the work, as it can at a small scale."""
    return full - start_up if full > start_up else float("nan")


def items_per_cpu_second(count: int, full: Cost, near_empty: Cost) -> float:
    return (count - NEAR_EMPTY) / net(full.cpu_seconds, near_empty.cpu_seconds)


@dataclass(frozen=True)
class Bench:
    inputs: Inputs
    scratch: Path
    runs: int
    scale: float

    def scaled(self, size: int, step: int = 50) -> int:
        return max(1, round(size * self.scale / step)) * step

    def run(self, command: Command, records: int | None = None, library: Path | str = "off") -> Cost:
        """Runs in an empty folder, so that nothing is resumed. OUT must then hold so many records."""
        shown = " ".join(map(str, command))
        with TemporaryDirectory(dir=self.scratch) as name:
            folder = Path(name)
            done = subprocess.run(
                [sys.executable, "-I", "-S", Path(__file__).with_name("meter.py"), "cost", *command],
                cwd=folder,
                env=environment(library) | {"XDG_DATA_HOME": name},
                capture_output=True,
                text=True,
            )
            if done.returncode:
                raise BenchError(f"exit status {done.returncode} from {shown}\n{done.stderr[-2000:]}")
            if records is not None and (written := _lines_in(folder / OUT)) != records:
                raise BenchError(f"{written} records, not {records}, from {shown}\n{done.stderr[-2000:]}")
            seconds, cpu_seconds, peak_mb = map(float, (folder / "cost").read_text().split())
        return Cost(seconds, cpu_seconds, peak_mb, done.stdout)


def _lines_in(path: Path) -> int:
    if not path.exists():
        return 0
    with path.open("rb") as lines:
        return sum(1 for _ in lines)
