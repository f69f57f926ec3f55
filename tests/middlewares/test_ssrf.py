"""The rule is tested as a function. In crawls, every request goes to the mock server, whatever its URL."""

from contextlib import nullcontext

import pytest
from pytest_twisted import ensureDeferred
from scrapy import Request, Spider
from scrapy.crawler import Crawler
from scrapy.utils.defer import deferred_from_coro
from twisted.internet import defer, error

from satirescout.middlewares.ssrf import SsrfMiddleware, may_follow
from satirescout.runner import project_settings
from satirescout.sources.exchange import Refusal
from tests.support.scenes import KEYS, always, posts, redirect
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


@pytest.mark.parametrize(
    ("start", "target", "is_refused"),
    [
        ("blog.example", "inside.example", True),
        ("unknown.example", "inside.example", True),
        ("blog.example", "other.example", False),
        ("blog.example", "unknown.example", False),
        ("office.example", "inside.example", False),
    ],
)
@ensureDeferred
async def test_a_public_name_of_a_private_address_is_out_of_reach(monkeypatch, start, target, is_refused):
    """The middleware alone, with made-up answers for names: nothing is looked up or sent."""
    from twisted.internet import reactor

    public, private = "1.2.3.4", "127.0.0.1"
    addresses = {"blog": public, "other": public, "inside": private, "office": private}

    def resolve(host):
        address = addresses.get(host.removesuffix(".example"))
        return defer.succeed(address) if address else defer.fail(error.DNSLookupError(host))

    monkeypatch.setattr(reactor, "resolve", resolve)
    request = Request(f"https://{target}/", meta={"redirect_urls": [f"https://{start}/"]})
    with pytest.raises(Refusal, match="private address") if is_refused else nullcontext():
        middleware = SsrfMiddleware(Crawler(Spider, project_settings()))
        await deferred_from_coro(middleware.process_request(request))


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
