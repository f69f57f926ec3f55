"""Mock a satire site, in WordPress's wire formats."""

import re
from dataclasses import KW_ONLY, dataclass
from datetime import UTC, datetime, timedelta, timezone
from email.utils import format_datetime
from html import escape
from math import ceil
from typing import Any
from urllib.parse import urlencode

from satirescout.sources.satire.entries import slug_of
from tools.standin.reddit import ALLOW_ALL
from tools.standin.server import Reply, Seen, json_reply

FEED_PAGE = 10
EXCERPT_WORDS = 20
# Not UTC, so that reading `date` for `date_gmt` shows.
SITE_ZONE = timezone(timedelta(hours=-6))

_FEED_PATH = re.compile(r"(?:(?:/category)?/([^/]+))?/feed/?")


@dataclass(frozen=True)
class FakePost:
    """Blank lines part the paragraphs of `body`."""

    slug: str
    headline: str
    body: str | None
    published: datetime
    section: str | None = None
    markup: str | None = None
    """The post's HTML, where it is more than plain paragraphs."""

    @property
    def paragraphs(self) -> list[str]:
        return self.body.strip().split("\n\n") if self.body else []

    @property
    def content(self) -> str:
        return self.markup or "".join(f"<p>{escape(paragraph)}</p>\n" for paragraph in self.paragraphs)

    @property
    def excerpt(self) -> str:
        words = (self.body or "").split()
        return escape(" ".join(words[:EXCERPT_WORDS])) + (" [&hellip;]" if words[EXCERPT_WORDS:] else "")


@dataclass
class FakeWordPress:
    """Serves `posts` newest first. With `excerpts`, the feed cuts a text after EXCERPT_WORDS words.

    With `paged=False` it is a look-alike, as The Babylon Bee is: one page of first paragraphs, and no API.
    """

    host: str
    posts: list[FakePost]
    _: KW_ONLY
    api: bool = True
    feed: bool = True
    section_feeds: bool = True
    excerpts: bool = False
    paged: bool = True
    robots: str = ALLOW_ALL

    def __call__(self, seen: Seen) -> Reply | None:
        if seen.host.removeprefix("www.") != self.host.removeprefix("www."):
            return None
        if seen.path == "/robots.txt":
            return Reply(self.robots, content_type="text/plain; charset=UTF-8")
        if self.feed and (feed := _FEED_PATH.fullmatch(seen.path)):
            section = feed[1] or seen.query.get("category_name")
            if not section or (self.section_feeds and self.paged):
                return self._feed(section, int(seen.query.get("paged", 1)) if self.paged else 1)
        if self.api and self.paged and seen.path.rstrip("/") == "/wp-json/wp/v2/posts":
            return self._posts(seen.query)
        if self.api and self.paged and seen.path.rstrip("/") == "/wp-json/wp/v2/categories":
            rows = [row for row in self._categories() if seen.query.get("slug") in (None, row["slug"])]
            return json_reply(rows, headers={"X-WP-Total": str(len(rows)), "X-WP-TotalPages": "1"})
        if seen.path == "/":
            head = f'<link rel="alternate" type="application/rss+xml" href="{self.feed_url}">'
            return Reply(f'<html><head><title>Home</title>{head}</head><body class="home"></body></html>')
        post = next((post for post in self.posts if post.slug == seen.path.strip("/")), None)
        return self._article(post) if post else Reply("<html><title>Page not found</title></html>", 404)

    @property
    def origin(self) -> str:
        return f"{'http' if ':' in self.host else 'https'}://{self.host}"

    @property
    def feed_url(self) -> str:
        return f"{self.origin}/feed/" if self.paged else f"{self.origin}/feed"

    def link(self, post: FakePost) -> str:
        return f"{self.origin}/{post.slug}/"

    def _newest(self, section: str | None = None) -> list[FakePost]:
        posts = [post for post in self.posts if section in (None, slug_of(post.section or ""))]
        return sorted(posts, key=lambda post: post.published, reverse=True)

    def _feed(self, section: str | None, page: int) -> Reply:
        posts = self._newest(section)[(page - 1) * FEED_PAGE : page * FEED_PAGE]
        generator = "<generator>https://wordpress.org/?v=6.1.9</generator>" if self.paged else ""
        xml = (
            '<?xml version="1.0" encoding="UTF-8"?>'
            '<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel>'
            f"<title>Made-up satire</title><link>{self.origin}</link><language>en-US</language>"
            f"{generator}\n{''.join(map(self._item, posts))}</channel></rss>"
        )
        return Reply(
            xml, 200 if posts or page == 1 else 404, content_type="application/rss+xml; charset=UTF-8"
        )

    def _item(self, post: FakePost) -> str:
        link, title = self.link(post), escape(post.headline)
        footer = (
            f'<p>The post <a href="{link}">{title}</a> appeared first on <a href="/">{self.host}</a>.</p>'
        )
        summary = post.excerpt if self.paged else escape("".join(post.paragraphs[:1]))
        category = f"<category><![CDATA[{escape(post.section)}]]></category>" if post.section else ""
        content = f"<content:encoded><![CDATA[{post.content}{footer}]]></content:encoded>"
        return (
            f"<item><title>{title}</title><link>{link}</link>"
            f"<pubDate>{format_datetime(post.published.astimezone(UTC))}</pubDate>{category}"
            f'<guid isPermaLink="false">{self.origin}/?p={self.posts.index(post) + 1}</guid>'
            f"<description><![CDATA[<p>{summary}</p>{footer}]]></description>"
            f"{content if self.paged and not self.excerpts else ''}</item>\n"
        )

    def _categories(self) -> list[dict[str, Any]]:
        names = sorted({post.section for post in self.posts if post.section})
        return [
            {"id": number, "name": escape(name), "slug": slug_of(name), "taxonomy": "category"}
            for number, name in enumerate(names, 2)
        ]

    def _posts(self, query: dict[str, str]) -> Reply:
        size, page, category = (
            query.get("per_page", "10"),
            query.get("page", "1"),
            query.get("categories", "0"),
        )
        if not (size + page + category).isdecimal() or not 1 <= int(size) <= 100 or int(page) < 1:
            return _error("rest_invalid_param", "Invalid parameter(s)")
        slugs = {row["id"]: row["slug"] for row in self._categories()}
        posts = self._newest(slugs.get(int(category), "?") if "categories" in query else None)
        if "after" in query:
            if "T" not in query["after"]:
                return _error("rest_invalid_param", "Invalid parameter(s): after")
            after = datetime.fromisoformat(query["after"])
            posts = [
                post for post in posts if post.published > after.replace(tzinfo=after.tzinfo or SITE_ZONE)
            ]
        pages = ceil(len(posts) / int(size))
        if posts and int(page) > pages:
            return _error("rest_post_invalid_page_number", "There is no such page.")
        headers = {"X-WP-Total": str(len(posts)), "X-WP-TotalPages": str(pages)}
        if int(page) < pages:
            following = urlencode(query | {"page": int(page) + 1})
            headers["Link"] = f'<{self.origin}/wp-json/wp/v2/posts?{following}>; rel="next"'
        shown = posts[(int(page) - 1) * int(size) : int(page) * int(size)]
        return json_reply([self._row(post, embed="_embed" in query) for post in shown], headers=headers)

    def _row(self, post: FakePost, *, embed: bool) -> dict[str, Any]:
        terms = [row for row in self._categories() if row["slug"] == slug_of(post.section or "")]
        return {
            "id": self.posts.index(post) + 1,
            "date": f"{post.published.astimezone(SITE_ZONE):%Y-%m-%dT%H:%M:%S}",
            "date_gmt": f"{post.published.astimezone(UTC):%Y-%m-%dT%H:%M:%S}",
            "slug": post.slug,
            "link": self.link(post),
            "title": {"rendered": escape(post.headline)},
            "content": {"rendered": post.content, "protected": False},
            "excerpt": {"rendered": f"<p>{post.excerpt}</p>\n" if post.body else "", "protected": False},
            "categories": [term["id"] for term in terms],
        } | ({"_embedded": {"wp:term": [terms, []]}} if embed else {})

    def _article(self, post: FakePost) -> Reply:
        title = escape(post.headline)
        facts = {
            "og:type": "article",
            "og:title": title,
            "article:published_time": post.published.isoformat(),
            "article:section": escape(post.section or ""),
        }
        metas = "".join(
            f'<meta property="{name}" content="{value}">' for name, value in facts.items() if value
        )
        return Reply(
            f'<!DOCTYPE html><html lang="en-US"><head><title>{title} - Made-up satire</title>{metas}'
            f'<link rel="canonical" href="{self.link(post)}"></head><body class="single single-post">'
            f'<nav>Share</nav><article><h1>{title}</h1><div class="entry-content">{post.content}</div>'
            "</article><footer><p>Related Coverage</p></footer></body></html>"
        )


def _error(code: str, message: str) -> Reply:
    return json_reply({"code": code, "message": message, "data": {"status": 400}}, 400)
