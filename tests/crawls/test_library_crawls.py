"""The library as crawls and commands use it."""

import json
from datetime import timedelta
from pathlib import Path

import pytest
from pytest_twisted import ensureDeferred

from satirescout.library.library import Library
from tests.crawls.scenes import KEYS, NOW, pages, posts
from tools.standin.reddit import FakeReddit, post_listing
from tools.standin.wordpress import FakePost, FakeWordPress


@pytest.fixture
def stored(tmp_path):
    return {"SATIRESCOUT_LIBRARY": str(tmp_path / "library.db")}


def held(stored):
    with Library(stored["SATIRESCOUT_LIBRARY"]) as library:
        return [json.loads(document) for document in library.shelf.documents()]


@ensureDeferred
async def test_a_post_seen_again_is_updated_under_the_same_pseudonym(serve, crawl, stored):
    first = await crawl(serve(FakeReddit(posts(3, score=10))), settings=stored, subreddit="AITA")
    second = await crawl(serve(FakeReddit(posts(3, score=99))), settings=stored, subreddit="AITA")
    assert held(stored) == second.records
    assert first.records[0]["source"]["author"] == second.records[0]["source"]["author"]
    with Library(stored["SATIRESCOUT_LIBRARY"]) as library:
        runs = library.runs.latest("reddit", count=None)
    assert [run.grade.total for run in runs] == [
        each.stats["benchmark/reddit/total"] for each in (second, first)
    ]


@ensureDeferred
async def test_only_new_pages_on_past_what_is_held(serve, crawl, stored):
    server = serve(
        FakeReddit(posts(50)), FakeWordPress("clickhole.com", [FakePost("a", "Made-Up Man Waits", None, NOW)])
    )
    first = await crawl(server, settings=stored, subreddit="AITA", limit="20")
    server.seen.clear()
    second = await crawl(server, settings=stored, subreddit="AITA", limit="20", only_new="true", comments="1")
    assert (len(set(first.ids + second.ids)), second.stats["dropped/seen"]) == (40, 20)
    assert sum("comments" in seen.path for seen in pages(server)) == 20
    counts = [
        len((await crawl(server, "satire", stored, site="clickhole", only_new="yes")).records) for _ in "12"
    ]
    assert counts == [1, 0]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full to play a full disk")
def test_nothing_is_stored_that_the_feed_did_not_get(command, tmp_path, stored):
    (tmp_path / "in.json").write_text(json.dumps(post_listing(posts(2))))
    result = command("satirescout", "crawl", "reddit", "-afile=in.json", "-o/dev/full:jsonl", env=stored)
    assert (result.returncode, held(stored)) == (1, [])


def test_export_gives_the_feed_again_and_purge_forgets_by_id_and_age(command, tmp_path, stored):
    for name, rows, days in (("old", posts(2, "old"), -100), ("new", posts(600), 0)):
        (tmp_path / "in.json").write_text(json.dumps(post_listing(rows)))
        now = {"SATIRESCOUT_NOW": (NOW + timedelta(days=days)).isoformat()}
        command("satirescout", "crawl", "reddit", "-afile=in.json", f"-O{name}.jsonl", env=stored | now)
    feeds = "".join((tmp_path / f"{name}.jsonl").read_text("utf-8") for name in ("old", "new"))
    assert command("satirescout", "export", env=stored).stdout == feeds
    assert command("satirescout", "export", "--kind", "satire", env=stored).stdout == ""
    assert command("satirescout", "purge", "p1", "nope", env=stored).returncode == 2
    assert (
        "Would forget 2 "
        in command("satirescout", "purge", "--older-than", "90", "--dry-run", env=stored).stderr
    )
    assert "Forgot 3 " in command("satirescout", "purge", "t3_p1", "--older-than", "90d", env=stored).stderr
    assert len(held(stored)) == 599
    assert b"old0" not in (tmp_path / "library.db").read_bytes()


@pytest.mark.parametrize("keys", [{}, KEYS])
def test_purge_forgets_posts_since_deleted_at_the_source(command, serve, stored, keys):
    rows = posts(3)
    server = serve(FakeReddit(rows))
    command("satirescout", "crawl", "reddit", "-asubreddit=AITA", server=server, env=stored)
    rows[0]["selftext"] = "[deleted]"
    del rows[1]
    result = command("satirescout", "purge", "--deleted", server=server, env=stored | keys)
    assert (result.returncode, sorted(record["post_id"] for record in held(stored))) == (0, ["p1", "p2"])
    assert "2 of 3 stored posts" in result.stderr
