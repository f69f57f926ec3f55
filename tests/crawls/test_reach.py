"""The rule is tested as a function. In crawls, every request goes to the stand-in, whatever its URL."""

import pytest
from pytest_twisted import ensureDeferred

from satirescout.net.reach import may_follow
from tests.crawls.scenes import KEYS, always, posts, redirect
from tools.standin.reddit import FakeReddit
from tools.standin.server import Reply

PUBLIC = "https://blog.example/feed/"


@pytest.mark.parametrize(
    "target",
    [
        "file:///made-up.txt",
        "http://localhost./",
        "http://127.1/",
        "http://2130706433/",
        "http://0x7f.0.0.1/",
        "http://[::ffff:127.0.0.1]/",
        "http://[::1]/",
        "http://10.0.0.1/",
        "http://169.254.0.1/",
        "http://intranet/",
        "http://blog.example@127.0.0.1/",
        "http://[broken/",
    ],
)
def test_what_a_public_site_cannot_lead_to(target):
    assert not may_follow(PUBLIC, target)


def test_what_stays_in_reach():
    assert may_follow(PUBLIC, "http://other.example/story")
    assert may_follow("http://127.0.0.1:8000/feed/", "http://localhost:9000/story")
    assert not may_follow("http://127.0.0.1:8000/feed/", "file:///made-up.txt")


@ensureDeferred
async def test_neither_a_feeds_link_nor_a_redirect_reaches_loopback(serve, crawl):
    server = serve()
    inside = f"http://127.0.0.1:{server.port}/secret"
    items = "".join(
        f"<item><title>Made-Up Man Waits {n}</title><link>{link}</link><description>He waits […]</description></item>"
        for n, link in enumerate((inside, "https://blog.example/moved"))
    )
    feed = Reply(f'<rss version="2.0"><channel>{items}</channel></rss>', content_type="application/rss+xml")
    server.services += [
        always(lambda seen: seen.path == "/rss", feed),
        always(lambda seen: seen.path == "/moved", redirect(inside)),
    ]
    crawled = await crawl(server, "satire", feed="https://blog.example/rss")
    assert [any("private address" in note for note in record["notes"]) for record in crawled.records] == [
        True,
        True,
    ]
    assert {seen.host for seen in server.seen} == {"blog.example"}


@ensureDeferred
async def test_an_api_is_not_followed_to_another_host(serve, crawl):
    moved = always(lambda seen: seen.host == "oauth.reddit.com", redirect("https://other.example/"))
    server = serve(moved, FakeReddit(posts(1)))
    crawled = await crawl(server, settings=KEYS, subreddit="AITA", route="api")
    assert crawled.stats["source/AITA/reason"].startswith("out_of_reach")
    assert "other.example" not in {seen.host for seen in server.seen}
