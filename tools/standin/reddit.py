"""Mock Reddit and the archive, in their wire formats."""

import re
from dataclasses import dataclass, field
from datetime import UTC, datetime
from html import escape
from typing import Any
from urllib.parse import parse_qsl

from satirescout.sources.reddit.endpoints import ARCHIVE_HOST
from tools.standin.server import Reply, Seen, json_reply

Row = dict[str, Any]

BAN_ALL = "User-agent: *\nDisallow: /\n"
ALLOW_ALL = "User-agent: *\nDisallow:\n"
TOKEN = "made-up-bearer-token"


def post_row(post_id: str, created: int, subreddit: str = "AmItheAsshole", **fields: Any) -> Row:
    title = fields.get("title", f"AITA for keeping the made-up casserole dish {post_id}?")
    slug = "_".join(re.findall(r"[a-z0-9]+", title.lower()))[:44].strip("_")
    permalink = f"/r/{subreddit}/comments/{post_id}/{slug}/"
    return {
        "_meta": {"retrieved_2nd_on": created + 36 * 3600},
        "id": post_id,
        "name": f"t3_{post_id}",
        "subreddit": subreddit,
        "title": title,
        "selftext": "My sister (31F) lent me a dish for the wedding, and now she wants it back with $40 on top.",
        "author": f"sample_{post_id}",
        "created_utc": created,
        "permalink": permalink,
        "url": f"https://www.reddit.com{permalink}",
        "is_self": True,
        "over_18": False,
        "stickied": False,
        "link_flair_text": None,
        "removed_by_category": None,
        "score": 100,
        "num_comments": 40,
        "upvote_ratio": 0.9,
        "total_awards_received": 0,
    } | fields


def comment_row(comment_id: str, parent_id: str, **fields: Any) -> Row:
    row = {"id": comment_id, "name": f"t1_{comment_id}", "parent_id": parent_id, "score": 5}
    return row | {"author": f"sample_{comment_id}", "body": f"NTA, says {comment_id}."} | fields


def listing(children: list[Row], after: str | None = None) -> Row:
    return {"kind": "Listing", "data": {"after": after, "before": None, "children": children}}


def post_listing(rows: list[Row], after: str | None = None) -> Row:
    return listing([{"kind": "t3", "data": row} for row in rows], after)


def comment_tree(rows: list[Row], parent_id: str) -> list[Row]:
    def node(row: Row) -> Row:
        replies = comment_tree(rows, row["name"])
        return {"kind": "t1", "data": {**row, "replies": listing(replies) if replies else ""}}

    return [node(row) for row in rows if row["parent_id"] == parent_id]


def old_html(rows: list[Row], next_url: str | None) -> str:
    things = "".join(
        f'<div class="thing link self" data-fullname="{row["name"]}" data-author="{row["author"]}"'
        f' data-subreddit="{row["subreddit"]}" data-score="{row["score"]}" data-nsfw="false"'
        f' data-comments-count="{row["num_comments"]}" data-timestamp="{row["created_utc"] * 1000}"'
        f' data-permalink="{row["permalink"]}" data-url="{row["permalink"]}" data-promoted="false"'
        f' data-domain="self.{row["subreddit"]}"><div class="entry">'
        f'<a class="title" href="{row["permalink"]}">{escape(row["title"])}</a></div></div>'
        for row in rows
    )
    onward = f'<span class="next-button"><a href="{escape(next_url)}">next</a></span>' if next_url else ""
    return f'<!doctype html><html><body><div id="siteTable" class="sitetable">{things}{onward}</div></body></html>'


def atom(rows: list[Row]) -> str:
    def entry(row: Row) -> str:
        text = f'<!-- SC_OFF --><div class="md"><p>{escape(row["selftext"])}</p></div><!-- SC_ON -->'
        links = f' submitted by <a href="{row["url"]}">[link]</a> <a href="{row["url"]}">[comments]</a>'
        published = datetime.fromtimestamp(row["created_utc"], UTC).isoformat()
        return (
            f'<entry><author><name>/u/{row["author"]}</name></author><category term="{row["subreddit"]}"/>'
            f'<content type="html">{escape(text + links)}</content><id>{row["name"]}</id>'
            f'<link href="{row["url"]}"/><published>{published}</published>'
            f"<title>{escape(row['title'])}</title></entry>"
        )

    entries = "".join(map(entry, rows))
    return f'<?xml version="1.0" encoding="UTF-8"?><feed xmlns="http://www.w3.org/2005/Atom">{entries}</feed>'


@dataclass
class FakeReddit:
    """Listings come in the order of `posts`. A thread shows `shown_comments`, and a stub for the rest."""

    posts: list[Row]
    comments: dict[str, list[Row]] = field(default_factory=dict)
    robots: str = BAN_ALL
    page_size: int = 100
    shown_comments: int = 200
    inclusive_bounds: bool = False

    def __call__(self, seen: Seen) -> Reply | None:
        if seen.host == ARCHIVE_HOST:
            return self._archive(seen)
        if not seen.host.endswith(".reddit.com"):
            return None
        if seen.path == "/robots.txt":
            return Reply(self.robots, content_type="text/plain; charset=UTF-8")
        if seen.path == "/api/v1/access_token":
            return json_reply(
                {"access_token": TOKEN, "token_type": "bearer", "expires_in": 86400, "scope": "*"}
            )
        if seen.host == "oauth.reddit.com" and seen.headers.get("authorization") != f"bearer {TOKEN}":
            return json_reply({"message": "Unauthorized", "error": 401}, 401)
        if seen.path.startswith("/api/morechildren"):
            return self._more(seen.query | dict(parse_qsl(seen.body.decode())))
        if seen.path == "/api/info":
            return json_reply(
                post_listing([row for row in self.posts if row["name"] in seen.query["id"].split(",")])
            )
        if user := re.match(r"/user/([^/]+)/submitted", seen.path):
            return json_reply(post_listing([row for row in self.posts if row["author"] == user[1]]))
        if thread := re.match(r"/comments/(\w+)", seen.path):
            return self._thread(thread[1])
        return self._listing(seen)

    def _matching(self, subreddit: str | None, words: str) -> list[Row]:
        return [
            row
            for row in self.posts
            if (subreddit is None or row["subreddit"].lower() == subreddit.lower())
            and words.lower() in f"{row['title']} {row['selftext']}".lower()
        ]

    def _listing(self, seen: Seen) -> Reply:
        community = re.match(r"/r/(\w+)", seen.path)
        rows = self._matching(community[1] if community else None, seen.query.get("q", ""))
        names = [row["name"] for row in rows]
        first = names.index(seen.query["after"]) + 1 if "after" in seen.query else 0
        page = rows[first : first + self.page_size]
        after = page[-1]["name"] if first + self.page_size < len(rows) else None
        if seen.host == "old.reddit.com":
            return Reply(
                old_html(page, after and f"https://old.reddit.com{seen.path}?count=25&after={after}")
            )
        if seen.path.endswith(".rss"):
            return Reply(atom(page), content_type="application/atom+xml; charset=UTF-8")
        return json_reply(post_listing(page, after))

    def _thread(self, post_id: str) -> Reply:
        rows = [row for row in self.posts if row["id"] == post_id]
        if not rows:
            return json_reply({"message": "Not Found", "error": 404}, 404)
        comments = self.comments.get(post_id, [])
        tree = comment_tree(comments[: self.shown_comments], f"t3_{post_id}")
        if hidden := [row["id"] for row in comments[self.shown_comments :]]:
            stub = {"id": hidden[0], "parent_id": f"t3_{post_id}", "count": len(hidden), "children": hidden}
            tree.append({"kind": "more", "data": stub})
        return json_reply([post_listing(rows), listing(tree)])

    def _more(self, form: dict[str, str]) -> Reply:
        asked = form["children"].split(",")
        rows = [row for row in self.comments[form["link_id"].removeprefix("t3_")] if row["id"] in asked]
        things = [{"kind": "t1", "data": {**row, "replies": ""}} for row in rows]
        return json_reply({"json": {"errors": [], "data": {"things": things}}})

    def _archive(self, seen: Seen) -> Reply | None:
        query = seen.query
        if seen.path == "/api/posts/ids":
            return json_reply({"data": [row for row in self.posts if row["id"] in query["ids"].split(",")]})
        if seen.path == "/api/comments/tree":
            post_id = query["link_id"].removeprefix("t3_")
            return json_reply({"data": comment_tree(self.comments.get(post_id, []), f"t3_{post_id}")})
        if seen.path != "/api/posts/search":
            return None
        if "author" in query:
            return json_reply({"data": [row for row in self.posts if row["author"] == query["author"]]})
        after = int(query.get("after", 0)) - self.inclusive_bounds
        before = int(query["before"]) + self.inclusive_bounds
        rows = self._matching(query["subreddit"], query.get("query", ""))
        rows = sorted(
            (row for row in rows if after < row["created_utc"] < before), key=lambda row: -row["created_utc"]
        )
        return json_reply({"data": rows[: int(query["limit"])]})
