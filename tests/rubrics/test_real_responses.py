"""The grader against the crawler's own requests and parsers, which it must agree with and yet not trust."""

import gzip
from datetime import UTC, datetime

import pytest

from satirescout.sources.reddit import endpoints
from satirescout.sources.reddit.saved import read_saved
from tests.rubrics.samples import HOT, entry, grade_run, messages

NOW = datetime(2026, 12, 1, tzinfo=UTC)


@pytest.mark.parametrize("query", [None, "cake"])
@pytest.mark.parametrize("sort", ["hot", "new", "top", "rising", "controversial"])
def test_the_crawlers_requests_keep_their_contracts(sort, query):
    listing = endpoints.Listing("AmItheAsshole", sort, "week", query)
    sent = [
        endpoints.token_request("id", "secret"),
        endpoints.archive_search_request("AmItheAsshole", after=None, before=1790000000, query=query),
        endpoints.archive_posts_request(["abc123"]),
        endpoints.archive_tree_request("abc123"),
        endpoints.archive_author_request("made_up_name"),
        *(endpoints.more_request(step, "abc123", ["c1"]) for step in ("api", "json")),
    ]
    for step in ("api", "json", "html", "rss"):
        sent.append(endpoints.listing_request(step, listing, after="t3_abc123", count=100))
        sent.append(endpoints.thread_request(step, "abc123", comments=300, focus="c1"))
    grade = grade_run(
        [entry(0, sent_request.url, method=sent_request.method) for sent_request in sent], sort=sort
    )
    assert (grade.dimensions["accuracy"], messages(grade, "endpoints")) == (100, "")


@pytest.mark.parametrize(
    "name",
    [
        "listing_aita_hot.json",
        "listing_popular_hot_2026.json.gz",
        "comments_aitah.json.gz",
        "arctic_posts_ids.json",
        "old_listing.html",
        "old_comments.html.gz",
    ],
)
def test_mapping_agrees_with_real_answers_until_two_counts_are_swapped(corpus, name):
    path = corpus / "reddit" / name
    body = gzip.decompress(path.read_bytes()) if name.endswith(".gz") else path.read_bytes()
    evidence = [entry(0, HOT, body=body.decode())]
    posts = [post.model_dump(mode="json") for post in read_saved(path, NOW)]
    assert messages(grade_run(evidence, posts), "mapping") == ""
    for counts in (post["engagement"] for post in posts):
        counts["score"], counts["num_comments"] = counts["num_comments"], counts["score"]
    assert "`engagement.score` differs" in messages(grade_run(evidence, posts), "mapping")


def test_mapping_agrees_with_a_real_feed_until_a_time_is_moved(corpus):
    path = corpus / "reddit" / "atom_listing.xml"
    evidence = [entry(0, HOT, body=path.read_text("utf-8"))]
    posts = [post.model_dump(mode="json") for post in read_saved(path, NOW)]
    assert messages(grade_run(evidence, posts), "mapping") == ""
    posts[0]["source"]["created_utc"] += 3600
    assert "`source.created_utc` differs" in messages(grade_run(evidence, posts), "mapping")
