"""A crawl whose library is locked, damaged, too new or out of room."""

import json
import sqlite3
from contextlib import closing

import pytest
from pytest_twisted import ensureDeferred

from satirescout.library import database
from satirescout.library.library import Library
from satirescout.library.migrations import VERSION_TABLE
from tests.support.fixtures import read_jsonl
from tests.support.scenes import KEYS, posts
from tools.standin.reddit import FakeReddit


def make_newer(path):
    with Library(str(path)), closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(f"UPDATE {VERSION_TABLE} SET version_num = '9999'")


def make_corrupt(path):
    with Library(str(path)):
        pass
    path.write_bytes(path.read_bytes()[:100] + b"\xff" * 20_000)


@pytest.mark.parametrize(("spoil", "said"), [(make_newer, "newer SatireScout"), (make_corrupt, "is corrupt")])
def test_an_unusable_library_stops_a_crawl_before_any_request(command, serve, tmp_path, spoil, said):
    path, feed, server = tmp_path / "library.db", tmp_path / "out.jsonl", serve(FakeReddit(posts(3)))
    spoil(path)
    feed.write_text("yesterday\n")
    before = path.read_bytes()
    words = ("crawl", "reddit", "-asubreddit=AITA", "-Oout.jsonl")
    result = command("satirescout", *words, server=server, env={"SATIRESCOUT_LIBRARY": str(path)})
    assert (result.returncode, server.seen, feed.read_text(), path.read_bytes()) == (
        1,
        [],
        "yesterday\n",
        before,
    )
    (line,) = result.stderr.splitlines()
    assert said in line


@ensureDeferred
async def test_a_library_locked_midway_costs_no_record_and_doubles_none(serve, crawl, tmp_path, monkeypatch):
    monkeypatch.setattr(database, "_LOCK_WAIT", 0.1)
    path, feed = tmp_path / "library.db", tmp_path / "kept.jsonl"
    settings = KEYS | {"SATIRESCOUT_LIBRARY": str(path), "FEEDS": {str(feed): {"format": "jsonl"}}}
    arguments = {"subreddit": "AITA", "limit": "0", "only_new": "true"}
    with (
        Library(str(path)),
        closing(sqlite3.connect(path, isolation_level=None, check_same_thread=False)) as other,
    ):

        def lock(seen):
            if not other.in_transaction:
                other.execute("BEGIN IMMEDIATE")

        locked = await crawl(serve(lock, FakeReddit(posts(30))), settings=settings, **arguments)
    assert (locked.status, "locked by another program" in locked.outcome.errors[0]) == (1, True)
    again = await crawl(serve(FakeReddit(posts(30))), settings=settings, **arguments)
    with Library(str(path)) as library:
        assert (again.status, len(read_jsonl(feed)), library.records.counts()) == (0, 30, {"reddit": 30})


@pytest.mark.parametrize("full", ["out.jsonl", "library.db"])
def test_a_disk_that_fills_up_leaves_the_earlier_records_whole(command, tmp_path, full):
    pytest.importorskip("resource", reason="needs a limit on file size to play a full disk")
    (tmp_path / "small.py").write_text(
        "import resource\nresource.setrlimit(resource.RLIMIT_FSIZE, (250_000, 250_000))\n"
    )
    for name, rows in (("old", posts(5, "old")), ("new", posts(300))):
        (tmp_path / f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    is_feed = full == "out.jsonl"
    crawl = ("satirescout", "crawl", "reddit", "-oout.jsonl" if is_feed else f"-sSATIRESCOUT_LIBRARY={full}")
    command(*crawl, "-afile=old.jsonl")
    cramped = {"SCRAPY_SETTINGS_MODULE": "small", "PYTHONPATH": str(tmp_path)}
    result = command(*crawl, "-afile=new.jsonl", env=cramped)
    assert (result.returncode, "Traceback" in result.stderr) == (1, False)
    assert full in result.stderr.splitlines()[-1]
    assert command(*crawl, "-afile=new.jsonl").returncode == 0
    if is_feed:
        assert len(read_jsonl(tmp_path / full)) == 305
    else:
        with Library(str(tmp_path / full)) as library:
            assert library.records.counts() == {"reddit": 305}
