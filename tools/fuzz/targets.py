"""List the fuzz targets. A new parser is one entry in TARGETS, and a new trend platform one in MOCKS."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from functools import partial

from satirescout.records.reddit import Route as RedditRoute
from satirescout.sources.articles import web_link
from satirescout.sources.exchange import Refusal, SourceResponse
from satirescout.sources.lemmy import refusals as lemmy_refusals
from satirescout.sources.reddit import read as reddit
from satirescout.sources.reddit import refusals as reddit_refusals
from satirescout.sources.satire import read as satire
from satirescout.sources.satire import refusals as satire_refusals
from satirescout.sources.satire.metadata import PageMetadata
from satirescout.sources.satire.pages import card_entries, discover_feed, read_article
from satirescout.sources.satire.urls import normalise_url, story_key
from satirescout.sources.stackexchange import refusals as stackexchange_refusals
from satirescout.sources.trends.model import Route, ThemeSearch
from satirescout.sources.trends.platforms import PLATFORMS
from satirescout.sources.wordpress import read_category_id
from tools.fuzz import seeds
from tools.fuzz.contract import Target
from tools.fuzz.route_run import NOW, RouteRun, body_of
from tools.fuzz.story_targets import STORY_TARGETS
from tools.standin.google import FakeGoogle, Search
from tools.standin.instagram import FakeInstagram, Post
from tools.standin.pinterest import FakePinterest, PinKeyword
from tools.standin.reddit import atom, comment_row, comment_tree, listing, old_html, post_listing, post_row
from tools.standin.server import Reply, Seen, Service
from tools.standin.tiktok import FakeTikTok, TikTokTag, TikTokVideo
from tools.standin.wordpress import FakePost, FakeWordPress
from tools.standin.x import FakeX, XTopic
from tools.standin.youtube import FakeYouTube, Video

_KEY = "made-up"
_WORDS = ("goose", "heron")
_THEMES = [ThemeSearch("goose", "goose", "goose")]

# By platform, or by platform and route, as in "x.trends24".
MOCKS: dict[str, Service] = {
    "google": FakeGoogle([Search(word) for word in _WORDS], {"goose": [50] * 14}, NOW.date()),
    "instagram": FakeInstagram([Post(word, f"A {word} #goose") for word in _WORDS]),
    "pinterest": FakePinterest([PinKeyword(word) for word in _WORDS], _KEY),
    "tiktok": FakeTikTok(
        [TikTokTag(word, 900, 9, daily={NOW.date() - timedelta(1): 2000}) for word in _WORDS],
        [TikTokVideo(f"74{number}", f"A #{word}", 900) for number, word in enumerate(_WORDS)],
        _KEY,
        _WORDS,
        _KEY,
    ),
    "x": FakeX([XTopic(word, [5] * 14, 70) for word in _WORDS], _KEY),
    "youtube": FakeYouTube([Video(word, f"A {word}, a goose", 900, category=1) for word in _WORDS]),
}

_ROUTES = [(name, route) for name, one in PLATFORMS.items() for chain in one.chains for route in chain]
_POSTS = [post_row(word, int(NOW.timestamp()) - 10**6) for word in _WORDS]
_TREE = comment_tree([comment_row("c1", "t3_goose"), comment_row("c2", "t1_c1")], "t3_goose")
_MORE = {"kind": "more", "data": {"parent_id": "t3_goose", "children": ["c3"]}}
_SITE = FakeWordPress(
    "gazette.test", [FakePost(word, word.title(), "It won.", NOW, "Local") for word in _WORDS]
)
_STATUSES = (200, 200, 302, 400, 401, 403, 404, 429, 503)


def _json(value: object) -> bytes:
    return json.dumps(value).encode()


def _listing(route: RedditRoute, body: bytes) -> Sequence[object]:
    return reddit.read_listing(SourceResponse(body), route, NOW).posts


def _thread(route: RedditRoute, body: bytes) -> Sequence[object]:
    """A post stands beside its comments, so that a thread with none of them counts as empty."""
    thread = reddit.read_thread(SourceResponse(body), route, NOW)
    return [(thread.post, thread.more, comment) for comment in thread.comments]


def _satire(
    read: Callable[[SourceResponse], Sequence[object]], seed: str | bytes, *, lists_rows: bool = True
) -> Target:
    """A string is the path of the mock server's answer."""
    if isinstance(seed, str):
        seed = body_of(_SITE(Seen(0, "GET", _SITE.host, seed, {"_embed": "1"}, {}, b"")) or Reply())
    return Target(lambda body: read(SourceResponse(body, f"{_SITE.origin}/goose/")), seed, lists_rows)


def _url(body: bytes) -> Sequence[object]:
    link = web_link(body.decode(errors="surrogateescape"), _SITE.origin)
    return [normalise_url(link), story_key(link)] if link else []


def _refusals(body: bytes) -> Sequence[object]:
    """The body picks its own status, so that the fuzzer can reach them all."""
    headers = {"location": body[:200].decode("latin-1")}
    answer = SourceResponse(body, _SITE.origin, _STATUSES[len(body) % len(_STATUSES)], headers)
    recognisers = {route.detect_refusal: None for _, route in _ROUTES}
    return [
        str(each(answer))
        for each in (
            reddit_refusals.detect_refusal,
            satire_refusals.detect_refusal,
            lemmy_refusals.detect_refusal,
            stackexchange_refusals.detect_refusal,
            *recognisers,
        )
    ]


def _step(route: Route, replies: dict[str, Reply], path: str, body: bytes) -> Sequence[object]:
    """Run the whole route, with `body` as the response at `path`."""
    changed = {**replies, path: replace(replies[path], body=body)}
    return RouteRun(route, lambda seen: changed.get(seen.path), room=20).gather(themes=_THEMES)


def _trend_targets() -> Iterator[tuple[str, Target]]:
    """Make a target of each address that a route requests, numbered in order, if a mock server serves it."""
    for platform, route in _ROUTES:
        run = RouteRun(route, MOCKS.get(f"{platform}.{route.name}") or MOCKS[platform])
        try:
            run.gather(themes=_THEMES)
        except Refusal:
            if any(map(run.service, run.seen)):
                raise
            continue
        replies: dict[str, Reply] = {}
        for seen in run.seen:
            replies.setdefault(seen.path, run.service(seen) or Reply())
        for number, (path, reply) in enumerate(replies.items(), 1):
            target = Target(partial(_step, route, replies, path), body_of(reply))
            yield f"{platform}.{route.name}.{number}", target


TARGETS: dict[str, Target] = {
    "reddit.listing": Target(partial(_listing, "api"), _json(post_listing(_POSTS, "t3_heron"))),
    "reddit.thread": Target(
        partial(_thread, "api"), _json([post_listing(_POSTS[:1]), listing([*_TREE, _MORE])])
    ),
    "reddit.more": Target(
        lambda body: reddit.read_more(SourceResponse(body)).comments,
        _json({"json": {"data": {"things": _TREE}}}),
    ),
    "reddit.token": Target(
        lambda body: [reddit.read_token(SourceResponse(body))],
        _json({"access_token": _KEY, "expires_in": 60}),
    ),
    "reddit.archive": Target(partial(_listing, "archive"), _json({"data": _POSTS})),
    "reddit.archive_tree": Target(partial(_thread, "archive"), _json({"data": _TREE})),
    "reddit.html": Target(partial(_listing, "html"), old_html(_POSTS, "/?after=t3_heron").encode()),
    "reddit.html_search": Target(partial(_listing, "html"), seeds.OLD_SEARCH),
    "reddit.html_thread": Target(partial(_thread, "html"), seeds.OLD_THREAD),
    "reddit.atom": Target(partial(_listing, "rss"), atom(_POSTS).encode()),
    "reddit.atom_thread": Target(
        partial(_thread, "rss"), atom(_POSTS[:1]).replace("</feed>", f"{seeds.ATOM_COMMENTS}</feed>").encode()
    ),
    "satire.rss": _satire(lambda answer: satire.read_feed(answer, NOW).entries, "/feed/"),
    "satire.atom": _satire(lambda answer: satire.read_feed(answer, NOW).entries, seeds.SATIRE_ATOM),
    "satire.posts": _satire(lambda answer: satire.read_posts(answer, NOW).entries, "/wp-json/wp/v2/posts"),
    "satire.category": _satire(lambda answer: [read_category_id(answer)], "/wp-json/wp/v2/categories"),
    "satire.article": _satire(lambda answer: [read_article(answer, NOW)], "/goose/"),
    "satire.unmarked_article": _satire(lambda answer: [read_article(answer, NOW)], seeds.UNMARKED_ARTICLE),
    "satire.home": _satire(
        lambda answer: [*card_entries(PageMetadata(answer), NOW, ()), discover_feed(answer)],
        seeds.CARDS,
        lists_rows=False,
    ),
    "satire.url": Target(
        _url, b"https://www.theonion.com:443/a%2fb/amp/?utm_source=x&p=1#top", lists_rows=False
    ),
    "block_detection.page": Target(_refusals, seeds.BLOCK_PAGE, lists_rows=False),
    "block_detection.error": Target(_refusals, seeds.ERROR, lists_rows=False),
    **STORY_TARGETS,
    **dict(_trend_targets()),
}
