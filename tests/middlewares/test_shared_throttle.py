"""Several crawls, one server. Only floors are asserted, so a slow machine cannot fail these."""

import json
import logging
import threading
from itertools import pairwise

import pytest
from pytest_twisted import ensureDeferred

from satirescout.library import rate_limits
from satirescout.library.library import Library
from satirescout.library.rate_limits import Backoff, Cap, RateLimitStore, Ticket, Turn
from tests.support.fixtures import read_jsonl
from tests.support.scenes import always, gaps, is_archive, is_json_page, pages, posts, when
from tools.standin.reddit import ALLOW_ALL, FakeReddit
from tools.standin.server import Reply

DELAY = 0.3
GAP = 0.75 * DELAY
PACED = {"DOWNLOAD_DELAY": DELAY, "AUTOTHROTTLE_ENABLED": True}


@pytest.fixture(autouse=True)
def store_file(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    return tmp_path / "data" / "satirescout" / "pace.db"


@pytest.fixture
def start(command, tmp_path):
    started = []

    def run(server, subreddit, env=None, sort="new"):
        words = ("crawl", "reddit", f"-asubreddit={subreddit}", f"-asort={sort}", "-o", f"{subreddit}.jsonl")
        started.append(command("satirescout", *words, server=server, env=env, settings=PACED, wait=False))
        return started[-1]

    yield run
    for process in started:
        process.kill()
        process.communicate()


def reddit(count=25):
    rows = posts(count, "a", "tifu") + posts(count, "b", "pettyrevenge")
    return FakeReddit(rows, robots=ALLOW_ALL, page_size=3)


def succeeds(process):
    _, errors = process.communicate(timeout=120)
    assert process.returncode == 0, errors


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_two_processes_share_one_rate_limit(serve, start, tmp_path, request, database):
    if database == "postgres":  # Two machines: they have nothing in common but the library.
        url = request.getfixturevalue("postgres_url")
        envs = [{"SATIRESCOUT_LIBRARY": url, "XDG_DATA_HOME": str(tmp_path / name)} for name in "ab"]
    else:
        envs = [{"SATIRESCOUT_LIBRARY": "off"}, {"SATIRESCOUT_LIBRARY": str(tmp_path / "own.db")}]
    slow_down = Reply("slow down", 429, {"Retry-After": "1"})
    refused = []

    def trouble(seen):
        """Once both are under way. The stall also makes AutoThrottle hold back that crawl's next request."""
        if len({earlier.path for earlier in pages(server)}) == 2 and len(refused) < 2:
            refused.append(seen)
            return slow_down if len(refused) == 1 else Reply("busy", 503, stall=0.8)
        return None

    server = serve(trouble, reddit())
    for process in [start(server, "tifu", envs[0]), start(server, "pettyrevenge", envs[1])]:
        succeeds(process)
    assert [len(read_jsonl(tmp_path / f"{name}.jsonl")) for name in ("tifu", "pettyrevenge")] == [25, 25]
    assert sum(earlier.path != later.path for earlier, later in pairwise(pages(server))) >= 4
    assert min(gaps(server.seen)) >= GAP
    assert gaps(server.seen)[server.seen.index(refused[0])] >= 1
    assert len(list(tmp_path.rglob("pace.db"))) == (database == "sqlite")


def test_two_processes_share_the_archives_cap(serve, start):
    rows = posts(700, "a", "tifu", apart=0.01) + posts(700, "b", "pettyrevenge", apart=0.01)
    server = serve(FakeReddit(rows))
    for process in [start(server, name, sort="hot") for name in ("tifu", "pettyrevenge")]:
        succeeds(process)
    times = [seen.at for seen in server.seen if is_archive(seen)]
    assert min(later - earlier for earlier, later in zip(times, times[10:], strict=False)) >= 15 * DELAY


def test_a_process_killed_in_its_turn_does_not_stop_the_next(serve, start):
    arrived = threading.Event()

    def stall(seen):
        if "tifu" in seen.path:
            arrived.set()
            return Reply("late", stall=3)
        return None

    server = serve(stall, reddit(3))
    doomed = start(server, "tifu")
    assert arrived.wait(60)
    doomed.kill()
    succeeds(start(server, "pettyrevenge"))
    assert min(gaps(server.seen)) >= GAP


@ensureDeferred
async def test_a_wait_of_a_year_sends_the_next_crawl_to_the_archive(serve, crawl):
    server = serve(always(is_json_page, Reply("away", 429, {"Retry-After": "31536000"})), reddit(3))
    await crawl(server, settings=PACED, subreddit="tifu")
    before = len(server.seen)
    crawled = await crawl(server, settings=PACED, subreddit="tifu")
    assert crawled.stats["source/tifu/route"] == "archive"
    assert all(map(is_archive, server.seen[before:]))


@ensureDeferred
async def test_a_wait_is_remembered_no_longer_than_the_longest_wait(serve, crawl):
    server = serve(when(is_json_page, Reply("away", 429, {"Retry-After": "31536000"})), reddit(3))
    settings = {**PACED, "SATIRESCOUT_LONGEST_WAIT": GAP / 2}
    routes = [
        (await crawl(server, settings=settings, subreddit="tifu")).stats["source/tifu/route"] for _ in "12"
    ]
    assert routes == ["archive", "json"]


@ensureDeferred
async def test_nothing_is_reserved_without_a_delay_in_a_replay_or_for_a_file(
    serve, crawl, store_file, tmp_path
):
    dump = tmp_path / "dump.jsonl"
    dump.write_text(json.dumps(posts(1)[0]) + "\n")
    assert (await crawl(serve(reddit(3)), subreddit="tifu")).records
    assert (await crawl(None, settings={**PACED, "SATIRESCOUT_REPLAY": "sample"}, subreddit="AITA")).records
    assert (await crawl(None, settings=PACED, file=str(dump))).records
    assert not store_file.exists()


@pytest.mark.parametrize("fault", ["folder", "garbage"])
@ensureDeferred
async def test_an_unusable_store_costs_one_warning(serve, crawl, store_file, caplog, fault):
    store_file.parent.mkdir(parents=True)
    store_file.mkdir() if fault == "folder" else store_file.write_text("not a database" * 100)
    server = serve(reddit(6))
    with caplog.at_level(logging.WARNING):
        crawled = await crawl(server, settings=PACED, subreddit="tifu")
    assert (crawled.status, len(crawled.records)) == (0, 6)
    assert len([line for line in caplog.messages if "pace.db" in line]) == 1


class Clock:
    now = 1_000_000.0

    def time(self):
        return self.now


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(rate_limits, "time", Clock())
    return rate_limits.time


@pytest.fixture
def queue(store_file, clock):
    opened = RateLimitStore(str(store_file))
    yield opened
    opened.close()


def ticket(name):
    return Ticket(name, crawl=name[0], slot="reddit", service="reddit.com", lease=9)


def test_a_crawl_alone_never_waits_but_cannot_jump_the_queue(queue):
    assert queue.acquire(ticket("a1")) == Turn(0)
    queue.release(ticket("a1"), rest=3)
    assert queue.acquire(ticket("a2")) == Turn(0)
    assert queue.acquire(ticket("b1")) == Turn(None)
    queue.release(ticket("a2"), rest=3)
    assert (queue.acquire(ticket("a3")), queue.acquire(ticket("b1"))) == (Turn(None), Turn(3))


def test_a_cap_counts_the_requests_of_every_crawl(queue):
    for name in ("a1", "b1"):
        assert not queue.acquire(ticket(name)).held
        queue.release(ticket(name), rest=0, cap=Cap(2, 60))
    assert queue.acquire(ticket("c1")) == Turn(held=60)


def test_a_turn_lasts_while_it_is_renewed(queue, clock):
    queue.acquire(ticket("a1"))
    for _ in range(3):
        clock.now += 8
        queue.renew(ticket("a1"))
        assert queue.acquire(ticket("b1")) == Turn(None)
    clock.now += 9
    assert queue.acquire(ticket("b1")) == Turn(0)


def test_a_clock_set_back_lengthens_no_wait(queue, clock):
    queue.release(ticket("a1"), rest=3, hold=Backoff(asked=5, kept=5))
    clock.now -= 86_400
    assert queue.acquire(ticket("b1")).held == 5
    clock.now += 5
    assert queue.acquire(ticket("b1")) == Turn(0)


def test_a_damaged_queue_starts_afresh(queue, store_file):
    with Library(str(store_file)) as library:
        library.kv.set("pace/reddit", '{"rest": "soon"')
    assert queue.acquire(ticket("a1")) == Turn(0)
