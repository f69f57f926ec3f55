"""Real crawls of a loopback server: in this process through pytest-twisted, or as a user's command."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import pytest
from scrapy.crawler import CrawlerRunner

from satirescout.runner import project_settings
from satirescout.runner.result import CrawlResult, build_result
from tests.support.scenes import FAST, NOW
from tools.standin.server import MockServer

ROOT = Path(__file__).parents[2]


def read_jsonl(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()] if path.exists() else []


@dataclass
class Crawled:
    outcome: CrawlResult
    records: list
    crawler: object

    @property
    def stats(self):
        return self.outcome.stats

    @property
    def status(self):
        return self.outcome.exit_status

    @property
    def ids(self):
        return [record["post_id"] for record in self.records]


@pytest.fixture
def serve():
    with ExitStack() as stack:
        yield lambda *services: stack.enter_context(MockServer(*services))


@pytest.fixture
def crawl(tmp_path, monkeypatch):
    # A pace file of its own, so that no test sits out a wait that another was given.
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))

    async def run(server, spider="reddit", settings=None, **arguments):
        feed = tmp_path / "feed.jsonl"
        feed.unlink(missing_ok=True)
        # With no server, no handler either: a stray request fails here and goes nowhere.
        handlers = server.settings if server else {"DOWNLOAD_HANDLERS": {"http": None, "https": None}}
        base = {"SATIRESCOUT_NOW": NOW.isoformat(), "FEEDS": {str(feed): {"format": "jsonl"}}}
        runner = CrawlerRunner(project_settings({**base, **FAST, **handlers, **(settings or {})}))
        crawler = runner.create_crawler(spider)
        await runner.crawl(crawler, **arguments)
        return Crawled(build_result(crawler), read_jsonl(feed), crawler)

    return run


@pytest.fixture
def command(tmp_path):
    """Runs `satirescout` in an empty folder, or `scrapy` in the checkout."""

    def run(program, *words, server=None, env=None, settings=None, wait=True):
        line = [str(Path(sys.executable).with_name(program)), *map(str, words)]
        if words[:1] == ("crawl",) or server:
            handlers = server.settings if server else {"DOWNLOAD_HANDLERS": {"http": None, "https": None}}
            for name, value in {**FAST, **handlers, **(settings or {})}.items():
                line.append(f"-s{name}={json.dumps(value) if isinstance(value, dict) else value}")
        env = {**os.environ, "SATIRESCOUT_NOW": NOW.isoformat(), **(env or {})}
        env["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), env.get("PYTHONPATH")]))
        options = {
            "cwd": ROOT if program == "scrapy" else tmp_path,
            "env": env,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
            "encoding": "utf-8",
        }
        return subprocess.run(line, timeout=120, **options) if wait else subprocess.Popen(line, **options)

    return run
