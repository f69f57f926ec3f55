import pytest

from satirescout.sources.exchange import ParseFailure, Refusal
from satirescout.sources.reddit.page import More, Page
from satirescout.sources.reddit.read import read_listing, read_more, read_thread, read_token
from satirescout.sources.reddit.rows import post_from_row
from tests.sources.reddit.made_up import (
    FEED,
    HOUR,
    LAST_WEEK,
    NOW,
    SEARCH_PAGE,
    answer,
    comment,
    envelope,
    listing,
    row,
)

YESTERDAY = LAST_WEEK + 144 * HOUR


def live(**fields):
    return read_listing(answer(listing(row(**fields))), "api", NOW).posts[0]


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({}, "live"),
        ({"stickied": True}, "pinned"),
        ({"promoted": True}, "advert"),
        ({"removed_by_category": "moderator", "stickied": True}, "deleted"),
        ({"_meta": {"was_deleted_later": True}}, "deleted"),
        ({"crosspost_parent": "t3_o", "crosspost_parent_list": []}, "deleted"),
        ({"crosspost_parent_list": [row("o", selftext="[removed]")]}, "deleted"),
    ],
)
def test_status(fields, status):
    assert live(**fields).status == status


def test_a_crosspost_takes_its_originals_text_and_flag():
    content = live(selftext="", crosspost_parent_list=[row("o", selftext="Honk.", over_18=True)]).content
    assert (content.selftext, content.is_nsfw, content.link_post) == ("Honk.", True, False)


def test_entities_are_undone_once_and_only_when_escaped():
    text = "&amp;lt;3"
    assert live(selftext=text).content.selftext == text
    assert live(selftext=text, selftext_html="&lt;div&gt;").content.selftext == "&lt;3"
    old = {"selftext": text, "created_utc": "1400000000"}
    assert post_from_row(row(**old), "file", NOW).content.selftext == "&lt;3"
    assert post_from_row(row(**old, title="Q&A"), "file", NOW).content.selftext == text
    assert post_from_row(row(selftext=text, retrieved_on=LAST_WEEK), "file", NOW).content.selftext == text
    assert post_from_row(row(selftext=text), "file", NOW).content.selftext == "&lt;3"


@pytest.mark.parametrize("spacer", ["&#x200B;", "&amp;#x200B;", "&#8203;", "&nbsp;"])
def test_the_editors_empty_paragraphs_are_dropped(spacer):
    text = f"{spacer}\n\nOne.\n\n{spacer}\n\nTwo.\n\n{spacer}"
    thread = read_thread(answer([listing(row(selftext=text)), envelope([comment(body=text)])]), "api", NOW)
    assert thread.post.content.selftext == thread.comments[0].body == "One.\n\nTwo."


@pytest.mark.parametrize(
    ("fields", "score"),
    [
        ({"created_utc": YESTERDAY}, None),
        ({"created_utc": YESTERDAY, "_meta": {"retrieved_2nd_on": YESTERDAY + HOUR}}, 40),
        ({"retrieved_on": LAST_WEEK + 9, "_meta": {}, "score": 1, "num_comments": 2}, None),
        ({"retrieved_on": LAST_WEEK + 9, "_meta": {}}, 40),
        ({"retrieved_on": LAST_WEEK + 9, "score": 1, "num_comments": 0}, None),
        ({"retrieved_on": LAST_WEEK + 9}, 40),
        ({"retrieved_on": LAST_WEEK + 40 * HOUR, "score": 1, "num_comments": 0}, 1),
        ({}, 40),
    ],
)
def test_the_archives_unsettled_counts_are_null_with_a_note(fields, score):
    (post,) = read_listing(answer({"data": [row(**fields)]}), "archive", NOW).posts
    assert post.engagement.score == score
    assert any("score, num_comments and upvote_ratio" in note for note in post.notes) == (score is None)


def test_one_broken_post_costs_only_itself():
    page = read_listing(
        answer(listing(row("a"), row("b", title=None), 7, row("c", score="many"))), "api", NOW
    )
    assert [isinstance(post, ParseFailure) for post in page.posts] == [False, True, True, False]
    assert page.posts[3].notes == ["score is missing: the source's row does not carry it"]


def test_comments_keep_the_dead_and_count_the_broken():
    stub = {"kind": "more", "data": {"id": "_", "parent_id": "t1_c2", "children": []}}
    reply = comment("c2", parent_id=77, score_hidden=True, replies=envelope([stub]))
    nodes = [comment(author="[deleted]", body="[deleted]", replies=envelope([reply])), None]
    thread = read_thread(answer([listing(row()), envelope(nodes)]), "api", NOW)
    assert [(one.parent_id, one.score) for one in thread.comments] == [("t3_p1", 3), ("t1_c1", None)]
    assert (thread.more, thread.broken) == ([More("t1_c2", [])], 1)
    assert "score" in thread.notes[0]
    assert thread.post.notes == thread.notes


def test_a_thread_whose_commenters_have_all_left_is_no_change_at_the_source():
    nodes = [comment(f"c{n}", author="[deleted]") for n in range(3)]
    assert len(read_thread(answer([listing(row()), envelope(nodes)]), "api", NOW).comments) == 3


def test_old_search_results():
    page = read_listing(answer(SEARCH_PAGE), "html", NOW)
    (post,) = page.posts
    assert (page.after, post.source.subreddit, post.source.created_utc) == ("t3_s1", "AITAH", LAST_WEEK)
    assert post.source.source_url == "https://www.reddit.com/r/AITAH/comments/s1/goose/"
    assert (post.content.title, post.engagement.score, post.engagement.num_comments) == (
        "Goose & I",
        1204,
        87,
    )
    assert post.content.selftext == "It said I was blocked by network security. Twice.\n\n- bread\n\none\ntwo"


def test_a_feed_entry_without_an_author_is_deleted():
    (post,) = read_listing(answer(FEED), "rss", NOW).posts
    assert (post.status, post.content.post_type) == ("deleted", "text")
    assert (post.content.title, post.content.selftext) == ("Is 1 < 2 & fair?", "A js_challenge, R&D said.")


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("api", listing()),
        ("archive", {"data": []}),
        ("html", b'<div id="siteTable"><p id="noresults">nothing here</p></div>'),
        ("rss", b'<feed xmlns="http://www.w3.org/2005/Atom"><title>x</title></feed>'),
    ],
)
def test_an_empty_listing_is_an_empty_page(route, body):
    assert read_listing(answer(body), route, NOW) == Page([], None)


@pytest.mark.parametrize("route", ["api", "json", "html", "rss", "archive"])
@pytest.mark.parametrize(
    "body",
    [{}, {"data": {"posts": []}}, {"data": [{"headline": "x"}]}, listing({}), b"<html><p>New!</p></html>"],
)
def test_another_shape_is_never_an_empty_success(route, body):
    for read in (read_listing, read_thread):
        with pytest.raises(Refusal, match="may have changed"):
            read(answer(body), route, NOW)


@pytest.mark.parametrize("read", [read_token, read_more])
def test_tokens_and_stubs_in_another_shape(read):
    with pytest.raises(Refusal, match="may have changed"):
        read(answer({"json": {"errors": [["TOO_LONG"]]}}))
