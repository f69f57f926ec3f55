"""Measure the default engine's whole analysis beside a bare pass of its base model."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from random import Random

from benchmarks.bench import NEAR_EMPTY, Bench, BenchError, Command, baseline, crawl_of, net
from benchmarks.inputs import ROOT
from benchmarks.posts import NOW, WANTED
from benchmarks.results import Result
from benchmarks.texts import real_stories

STORIES = 300


def _dump(bench: Bench, count: int) -> Path:
    path, stories = bench.scratch / f"stories-{count}.jsonl", real_stories()
    common = {
        "subreddit": WANTED,
        "author": "writer",
        "created_utc": NOW - 86_400,
        "score": 9,
        "is_self": True,
    }
    posts = (
        common | {"id": f"r{at}", "title": title, "selftext": body}
        for at, (title, body) in enumerate(Random(0).sample(stories, min(count, len(stories))))
    )
    path.write_text("".join(json.dumps(post) + "\n" for post in posts), "utf-8")
    return path


def reading(bench: Bench) -> Iterator[Result]:
    python = Path(os.environ.get("TRAIN_PYTHON", ROOT / ".venv-train" / "bin" / "python"))
    if not python.exists():
        raise BenchError("the baselines need PyTorch: run `make .venv-train/installed`, or set TRAIN_PYTHON")
    count = bench.scaled(STORIES)
    few, full, large = (_dump(bench, size) for size in (NEAR_EMPTY, count, 10 * count))

    def crawl(posts: Path) -> Command:
        return [*crawl_of(posts), "-s", "SATIRESCOUT_ENGINE=semantic"]

    def cost(work: Command, start_up: Command) -> float:
        seconds = net(bench.run(work).cpu_seconds, bench.run(start_up).cpu_seconds)
        return 1000 * seconds / (count - NEAR_EMPTY)

    ours, bare, torch = list[float](), list[float](), list[float]()
    for _ in range(bench.runs):
        ours.append(cost(crawl(full), crawl(few)))
        for runtime, costs in (("onnx", bare), ("torch", torch)):
            costs.append(cost(*(baseline("minilm", runtime, posts, python=python) for posts in (full, few))))
    work, unit = "A crawl with the default engine", "CPU ms a story"
    yield Result(work, "Bare ONNX Runtime, int8 MiniLM-L6", unit, ours, bare, at_most=2.5)
    yield Result(work, "PyTorch, the same layers", unit, ours, torch, at_most=1)
    small, big = (bench.run(crawl(posts)).peak_mb for posts in (full, large))
    yield Result(
        f"Its peak memory at {10 * count:,} stories", f"At {count:,}", "MB", [big], [small], at_most=1.2
    )
