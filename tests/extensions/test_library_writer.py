"""The library as crawls and commands use it."""

import json
from datetime import timedelta
from pathlib import Path

import pytest
from pytest_twisted import ensureDeferred

from satirescout.analysis.privacy import pseudonym
from satirescout.library.library import Library
from tests.support.fixtures import read_jsonl
from tests.support.scenes import KEYS, NOW, hours_ago, pages, posts
from tools.standin.reddit import FakeReddit, post_listing, post_row
from tools.standin.wordpress import FakePost, FakeWordPress


@pytest.fixture
def stored(library_location):
    return {"SATIRESCOUT_LIBRARY": library_location}


def held(stored):
    with Library(stored["SATIRESCOUT_LIBRARY"]) as library:
        return [json.loads(document) for document in library.records.documents()]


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
    if "://" not in stored["SATIRESCOUT_LIBRARY"]:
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


def test_four_crawls_at_once_into_a_new_library_lose_and_double_nothing(command, tmp_path, stored):
    rows = posts(900, author="one_made_up_author")
    # Each has more than one batch, and two meet the shared posts in the opposite order.
    shares = [rows[start : start + 600][::step] for start, step in ((0, 1), (100, -1), (200, 1), (300, -1))]
    for n, share in enumerate(shares):
        (tmp_path / f"{n}.json").write_text(json.dumps(post_listing(share)))
    crawls = [
        command("satirescout", "crawl", "reddit", f"-afile={n}.json", f"-o{n}.jsonl", env=stored, wait=False)
        for n in range(4)
    ]
    said = [each.communicate(timeout=120)[1] for each in crawls]
    assert [each.returncode for each in crawls] == [0] * 4, said
    records = held(stored)
    assert sorted(record["post_id"] for record in records) == sorted(f"p{n}" for n in range(900))
    fed = [record for n in range(4) for record in read_jsonl(tmp_path / f"{n}.jsonl")]
    with Library(stored["SATIRESCOUT_LIBRARY"]) as library:
        author = pseudonym("one_made_up_author", library.kv.pseudonym_key())
        assert (library.runs.count(), len(fed)) == (4, 2400)
    assert {record["source"]["author"] for record in fed + records} == {author}


def dump_with_copies(path):
    def copy(name, hours, **fields):
        return json.dumps(post_row(name, hours_ago(99), "tifu", retrieved_on=hours_ago(hours), **fields))

    lines = [
        copy("edited", 90, score=5),
        copy("gone", 90),
        copy("older", 10, score=700),
        copy("edited", 10, score=900, selftext="Now ring 202-555-0143."),
        copy("gone", 10, selftext="[deleted]"),
        copy("older", 90, score=7),
    ]
    path.write_text("\n".join(lines) + "\n")
    return str(path)


def check_copies_were_merged(stored):
    edited, older = held(stored)
    assert (edited["engagement"]["score"], edited["content"]["selftext"]) == (900, "Now ring [phone].")
    assert (edited["source"]["author"][:5], bool(edited["grade"])) == ("anon_", True)
    assert older["engagement"]["score"] == 700


@ensureDeferred
async def test_copies_within_one_crawl_are_merged_in_the_library(crawl, stored, tmp_path):
    crawled = await crawl(None, settings=stored, file=dump_with_copies(tmp_path / "dump"))
    assert (crawled.ids, crawled.stats["dropped/duplicate"]) == (["edited", "gone", "older"], 2)
    check_copies_were_merged(stored)


def test_copies_within_one_dump_are_merged_in_the_library(command, tmp_path):
    stored = {"SATIRESCOUT_LIBRARY": str(tmp_path / "library.db")}
    dump = dump_with_copies(tmp_path / "dump")
    assert (
        command("satirescout", "backfill", dump, "--subreddit=tifu", "--workers=1", env=stored).returncode
        == 0
    )
    check_copies_were_merged(stored)


@ensureDeferred
async def test_stories_that_share_a_page_keep_their_ids_from_day_to_day(crawl, stored, tmp_path):
    for day in (["goose"], ["heron"], ["goose", "heron", "swan"], ["swan"], ["goose"]):
        items = (
            f"<item><title>A {name} Waits</title><link>https://a.test/b#{name}</link></item>" for name in day
        )
        (feed := tmp_path / "feed.xml").write_text(f"<rss><channel>{''.join(items)}</channel></rss>")
        await crawl(None, "satire", stored, file=str(feed))
    assert {each["source"]["url"]: each["headline"] for each in held(stored)} == {
        "https://a.test/b": "A goose Waits",
        "https://a.test/b#heron": "A heron Waits",
        "https://a.test/b#swan": "A swan Waits",
    }


@ensureDeferred
async def test_a_withdrawal_takes_cached_answers_that_may_quote_it(serve, crawl, stored):
    archive = FakeReddit(posts(1))
    await crawl(serve(archive), settings=stored, subreddit="AITA")
    with Library(stored["SATIRESCOUT_LIBRARY"]) as library:
        library.kv.set("llm/outline", '{"logline":"A made-up quotation"}')
        library.kv.set("llm/piece", '{"satire_angle":"Geese"}')
        archive.posts[0]["selftext"] = "[deleted]"
        await crawl(serve(archive), settings=stored, subreddit="AITA")
        assert (library.kv.get("llm/outline"), bool(library.kv.get("llm/piece"))) == (None, True)
