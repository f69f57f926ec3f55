import json
from datetime import timedelta

import pytest
from pytest_twisted import ensureDeferred

from satirescout.sources.column.blocks import blocks_of
from satirescout.sources.column.letters import letters_in
from satirescout.sources.column.read import EXCERPT_WORDS, TERMS_NOTE, stories_of
from satirescout.sources.wordpress import read_post
from tests.support.scenes import NOW, always
from tools.standin.column import ANSWER, letter_post
from tools.standin.server import Reply
from tools.standin.wordpress import FakePost, FakeWordPress

LONG = "My boss keeps a goose under my desk. " * 30 + "\n\nThe secret ending is a swan. What do I do?"
POSTS = [letter_post(f"goose-{n}", NOW - timedelta(days=n), f"It bit me on day {n}. Why?") for n in range(13)]


@pytest.mark.parametrize(
    ("markup", "letters"),
    [
        (
            "<p>A reader writes:</p><p><em>It bit me.</em></p><p><em>Why?</em></p><p>No idea.</p>",
            ["It bit me. Why?"],
        ),
        ('<p>A reader writes:</p><p style="padding-left: 40px">It bit me.</p><p>Run.</p>', ["It bit me."]),
        (
            "<p>A reader writes: It bit me.</p><p>Do I stay?</p><p>You should run.</p>",
            ["It bit me. Do I stay?"],
        ),
        ("<p>Dear Captain Goose,</p><p>It bit me.</p><p>Dear Bitten,</p><p>Run.</p>", ["It bit me."]),
        (
            "<p>DEAR MABEL: It bit me.</p><p>DEAR SORE: Run.</p><p>DEAR MABEL: It won.</p><p>DEAR LOSER: Sulk.</p>",
            ["It bit me.", "It won."],
        ),
        ("Q: It bit me.\n\nA: Run.\n\nQ: It won.\n\nA: Sulk.", ["It bit me.", "It won."]),
        (
            "<p>A reader writes:</p><blockquote>It bit me.</blockquote>"
            "<h3>1. Run</h3><blockquote>Say this.</blockquote><h3>2. Hide</h3><blockquote>Or this.</blockquote>",
            ["It bit me."],
        ),
        ("Q. It bit me.\n\nA. Run.\n\nQ. It won.\n\nA. Sulk.", ["It bit me.", "It won."]),
        ("Q: Which?\n\nA. Run.\n\nB. Hide.\n\nAnswer: Both.", ["Which? A. Run. B. Hide."]),
        ("<p>DEAR MISS GOOSE: It bit me.</p><p>GENTLE READER: Run.</p>", ["It bit me."]),
        ("<p>Dear Captain Goose,</p><p>It bit me.</p><p>Hi there!</p><p>Run.</p>", ["It bit me."]),
        (
            "<p>DEAR MABEL: It bit me.</p><p>DEAR SORE: Run.</p><p>Dear Mabel is written by Jo, a goose.</p>",
            ["It bit me."],
        ),
        (
            "<p><b>1. Goose</b><br>\n<em>It bit me.</em></p><p>Run.</p>"
            "<p><b>2. Swan</b> <br><em>It won.</em></p><p>Sulk.</p>",
            ["It bit me.", "It won."],
        ),
        ("<p>One.</p><p>Two.</p><p>Three.</p><p>The note said:</p><p>Dear Tenant, go.</p>", []),
    ],
    ids=range(14),
)
def test_a_letter_is_parted_from_its_answer(markup, letters):
    found = letters_in(blocks_of(markup, "Goose").blocks)
    assert [" ".join(letter.paragraphs) for letter in found] == letters
    assert all(letter.answer for letter in found)


@pytest.mark.parametrize(
    ("opening", "count"),
    [("<p>Remember the goose? Here’s the update.</p>", 1), ("<p><b>{}. The goose</b></p>", 2)],
)
def test_an_update_is_a_whole_letter_with_no_answer(opening, count):
    markup = "".join(
        opening.format(n + 1) + "<p><i>It left.</i></p><p><i>I won.</i></p>" for n in range(count)
    )
    post = {
        "link": "https://www.askamanager.org/up",
        "title": {"rendered": "Up"},
        "content": {"rendered": markup},
    }
    stories = list(stories_of([read_post(post)], NOW, "file"))
    assert [story.text for story in stories] == ["It left.\n\nI won."] * count


@ensureDeferred
async def test_any_feed_gives_whole_letters_and_whole_stories(crawl, serve):
    story = FakePost("plain", "A plain story", LONG, NOW - timedelta(days=1))
    site = FakeWordPress("agony.test", [letter_post("two-letters", NOW, LONG, "It won. Now what?"), story])
    result = await crawl(serve(site), "column", feed="https://agony.test/")
    contents = [record["content"] for record in result.records]
    assert [each["title"] for each in contents] == ["Goose trouble 1", "Goose trouble 2", "A plain story"]
    assert [each["selftext"][-10:] for each in contents] == ["t do I do?", " Now what?", "t do I do?"]
    assert [[each["body"] for each in record["comments"]] for record in result.records] == [
        [ANSWER],
        [ANSWER],
        [],
    ]


@pytest.mark.parametrize(
    "arguments", [{"site": "Ask a Manager"}, {"feed": "https://askamanager.org/wp-json"}, None]
)
@ensureDeferred
async def test_a_listed_column_gives_only_an_excerpt_by_every_route(crawl, serve, tmp_path, arguments):
    thread = FakePost("chat", "weekend open thread", "Talk among yourselves.", NOW)
    site = FakeWordPress("www.askamanager.org", [letter_post("my-boss", NOW, LONG), thread])
    (tmp_path / "saved.xml").write_text(site._feed(None, 1).body)
    result = await crawl(serve(site), "column", **(arguments or {"file": str(tmp_path / "saved.xml")}))
    (record,) = result.records
    text = record["content"]["selftext"]
    assert (text.startswith("My boss"), text.endswith("desk. […]"), TERMS_NOTE in record["notes"]) == (
        True,
    ) * 3
    assert len(text.split()) <= EXCERPT_WORDS + 1
    assert not any(words in json.dumps(record) for words in ("secret ending", ANSWER))
    assert record["source"]["credit"] == "Ask a Manager, https://www.askamanager.org/my-boss/"


@pytest.mark.parametrize(
    ("options", "route"), [({}, "feed"), ({"feed": False}, "api"), ({"excerpts": True}, "api")]
)
@ensureDeferred
async def test_it_pages_to_the_end_by_the_feed_or_the_api(crawl, serve, options, route):
    result = await crawl(
        serve(FakeWordPress("agony.test", POSTS, **options)), "column", feed="https://agony.test/feed/"
    )
    assert (result.status, len(result.records), result.stats["source/agony.test/route"]) == (0, 13, route)


@ensureDeferred
async def test_since_stops_the_paging_and_an_empty_feed_is_read(crawl, serve):
    server = serve(FakeWordPress("captainawkward.com", POSTS), FakeWordPress("www.askamanager.org", []))
    result = await crawl(server, "column", since="3d")
    assert (result.status, len(result.records), any("paged" in seen.query for seen in server.seen)) == (
        0,
        4,
        False,
    )


@pytest.mark.parametrize(
    ("reply", "code"),
    [
        (Reply("<html><title>Just a moment...</title><body>Wait</body></html>", 403), "challenge"),
        (Reply("", 302, {"Location": "/wp-login.php"}), "login_wall"),
        (Reply("slow down", 429), "rate_limited"),
        (Reply("<html>For sale</html>"), "unrecognised"),
        (Reply(""), "soft_block"),
    ],
)
@ensureDeferred
async def test_each_refusal_is_named(crawl, serve, reply, code):
    result = await crawl(
        serve(always(lambda seen: seen.path != "/robots.txt", reply)), "column", site="askamanager"
    )
    assert (result.status, result.stats["source/askamanager/reason"].partition(":")[0]) == (1, code)
