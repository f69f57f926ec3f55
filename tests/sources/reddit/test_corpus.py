"""Every recorded answer. Expected values come from the raw files and the manifest's counts."""

import csv
import gzip
import html
import json
import re

import pytest

from satirescout.sources.exchange import Refusal, SourceResponse
from satirescout.sources.reddit.read import read_listing, read_more, read_thread, read_token
from satirescout.sources.reddit.refusals import detect_refusal
from satirescout.sources.reddit.saved import read_saved
from tests.sources.reddit.made_up import NOW

# Whether each was fetched without raw_json.
LISTINGS = {
    "listing_aita_hot.json": True,
    "listing_aitah_top.json": True,
    "search_restrict_sr.json": True,
    "listing_popular_hot_2026.json.gz": False,
    "listing_front_hot.json.gz": False,
    "listing_askreddit_top.json.gz": False,
    "listing_askreddit_new.json.gz": False,
    "listing_paged_1.json": False,
    "listing_paged_2.json": False,
}
# Route, post, comments, stubs, and stubs that mean "continue this thread".
THREADS = {
    "comments_aitah.json.gz": ("json", "1f3tcsd", 198, 163, 1),
    "comments_more_stubs.json.gz": ("api", "3hahrw", 470, 18, 6),
    "comments_poll.json": ("api", "g9zfex", 3, 0, 0),
    "old_comments.html.gz": ("html", "1lqa2hj", 196, 103, 0),
    "atom_comments.xml": ("rss", "1qcwxml", 33, 0, 0),
}
REFUSALS = {
    "error_401.json": (401, "bad_token"),
    "error_403_quarantined.json": (403, "quarantined"),
    "error_404.json": (404, "not_found"),
    "error_429.html": (429, "rate_limited"),
    "redirect_302_unknown_subreddit.html": (302, "unknown_subreddit"),
    "block_network_policy.html": (403, "blocked"),
    "block_js_challenge.html": (200, "challenge"),
    "old_over18_gate.html": (200, "age_gate"),
}
WITHOUT_POSTS = {
    "morechildren.json": "comments without",
    "arctic_comments_tree.json": "comments without",
    "dump_comments.ndjson": "comments without",
    "token.json": "OAuth token",
    "robots.txt": "robots.txt",
}
OTHER_POSTS = {
    "old_listing.html": rb'data-fullname="t3_(\w+)"',
    "atom_listing.xml": rb"<id>t3_(\w+)</id>",
    "arctic_posts_ids.json": rb'"name": "t3_(\w+)"',
    "dump_submissions.ndjson": rb'"permalink": ?"[^"]*/comments/(\w+)/',
}


@pytest.fixture
def raw(corpus):
    def read(name):
        data = (corpus / "reddit" / name).read_bytes()
        return gzip.decompress(data) if name.endswith(".gz") else data

    return read


@pytest.fixture
def saved(corpus):
    return lambda name: list(read_saved(corpus / "reddit" / name, NOW))


def test_every_file_in_the_manifest_is_covered(raw):
    manifest = csv.DictReader(
        raw("MANIFEST.tsv").decode().splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE
    )
    assert {line["file"] for line in manifest} == {
        *LISTINGS,
        *THREADS,
        *REFUSALS,
        *WITHOUT_POSTS,
        *OTHER_POSTS,
    }


@pytest.mark.parametrize("name", LISTINGS)
def test_listings(raw, saved, name):
    data = json.loads(raw(name))["data"]
    page = read_listing(SourceResponse(raw(name)), "api", NOW)
    assert page.after == data["after"]
    assert [post.content for post in saved(name)] == [post.content for post in page.posts]
    plain = html.unescape if LISTINGS[name] else str
    for post, child in zip(page.posts, data["children"], strict=True):
        row = child["data"]
        text = plain((row.get("crosspost_parent_list") or [row])[0]["selftext"]).strip()
        text = re.sub(r"(?m)^ *&(?:#x200B|nbsp); *\n*", "", text).strip()
        assert (post.post_id, post.source.author) == (row["id"], row["author"])
        assert post.source.source_url == "https://www.reddit.com" + row["permalink"]
        assert post.source.created_utc == row["created_utc"]
        assert (post.content.title, post.content.selftext) == (plain(row["title"]).strip(), text or None)
        assert post.content.link_post == (not text)
        assert text or post.content.url
        assert post.content.is_nsfw == row["over_18"]
        assert (post.engagement.score, post.engagement.num_comments) == (row["score"], row["num_comments"])
        assert post.engagement.upvote_ratio == row.get("upvote_ratio")
        assert (post.status == "pinned") == row["stickied"]
        assert (post.content.post_type == "gallery") == bool(row.get("is_gallery"))
        assert (post.content.post_type == "crosspost") == ("crosspost_parent" in row)


@pytest.mark.parametrize("name", THREADS)
def test_threads(raw, saved, name):
    route, post_id, comments, stubs, continued = THREADS[name]
    thread = read_thread(SourceResponse(raw(name)), route, NOW)
    assert (thread.post.post_id, len(thread.comments), thread.broken) == (post_id, comments, 0)
    assert (len(thread.more), sum(not stub.children for stub in thread.more)) == (stubs, continued)
    known = {None if route == "rss" else f"t3_{post_id}"}
    for comment in thread.comments:
        assert comment.parent_id in known
        known.add(f"t1_{comment.comment_id}")
    assert all(stub.parent_id in known for stub in thread.more)
    (post,) = saved(name)
    assert (post.source.route, post.comments) == ("file", thread.comments)
    assert any("stubs" in note for note in post.notes) == bool(stubs)


@pytest.mark.parametrize("name", REFUSALS)
def test_refusals_live_and_saved(raw, saved, name):
    status, code = REFUSALS[name]
    assert detect_refusal(SourceResponse(raw(name), status=status)).code == code
    with pytest.raises(Refusal, match=f"^{code}:"):
        saved(name)


@pytest.mark.parametrize("name", WITHOUT_POSTS)
def test_good_answers_that_hold_no_posts(raw, saved, name):
    assert detect_refusal(SourceResponse(raw(name))) is None
    with pytest.raises(Refusal, match=WITHOUT_POSTS[name]):
        saved(name)


@pytest.mark.parametrize("name", OTHER_POSTS)
def test_other_files_give_every_post_in_order(raw, saved, name):
    assert [post.post_id.encode() for post in saved(name)] == re.findall(OTHER_POSTS[name], raw(name))


def test_old_listing(raw):
    page = read_listing(SourceResponse(raw("old_listing.html")), "html", NOW)
    pinned, image = page.posts[:2]
    assert page.after == "t3_1kdhsm9"
    assert (pinned.status, pinned.source.created_utc) == ("pinned", 1743879499)
    assert (pinned.engagement.score, pinned.engagement.num_comments) == (372, 47)
    assert (pinned.content.selftext, pinned.content.link_post) == (None, False)
    assert any("selftext" in note for note in pinned.notes)
    assert (image.content.post_type, image.content.link_post) == ("image", True)
    assert any("selftext" in note for note in image.notes)


def test_old_thread(saved):
    (post,) = saved("old_comments.html.gz")
    assert (post.source.author, post.engagement.score, post.engagement.upvote_ratio) == (
        "[deleted]",
        8724,
        0.93,
    )
    assert (post.comments[0].comment_id, post.comments[0].score) == ("n113cp2", 2215)
    assert sum(comment.body in ("[deleted]", "[removed]") for comment in post.comments) == 6
    assert not any(re.search(r"\t|  |\n ", comment.body) for comment in post.comments)


def test_atom_thread(saved):
    (post,) = saved("atom_comments.xml")
    assert post.source.created_at == "2026-01-14T19:32:56Z"
    assert post.content.selftext.count("\n\n") == 1
    assert "submitted by" not in post.content.selftext
    assert (post.engagement.score, post.content.is_nsfw) == (None, None)
    assert sum(comment.author == "[deleted]" for comment in post.comments) == 2


def test_dump(raw, saved):
    rows = [json.loads(line) for line in raw("dump_submissions.ndjson").splitlines()]
    posts = saved("dump_submissions.ndjson")
    assert [post.engagement.score for post in posts] == [row["score"] for row in rows]
    assert [post.source.created_utc for post in posts] == [int(row["created_utc"]) for row in rows]
    assert [post.content.title for post in posts] == [html.unescape(row["title"]).strip() for row in rows]
    assert [post.post_id for post in posts if post.status == "deleted"] == ["1afwvvh"]


def test_token_stubs_and_archive(raw):
    assert read_token(SourceResponse(raw("token.json"))).expires_in == 86400
    assert len(read_more(SourceResponse(raw("morechildren.json"))).comments) == 7
    tree = read_thread(SourceResponse(raw("arctic_comments_tree.json")), "archive", NOW)
    assert (tree.post, len(tree.comments)) == (None, 4)
    assert sum(comment.parent_id == "t3_1xsjnud" for comment in tree.comments) == 3
    (post,) = read_listing(SourceResponse(raw("arctic_posts_ids.json")), "archive", NOW).posts
    assert (post.engagement.score, post.engagement.upvote_ratio, post.source.route) == (3, 1, "archive")
