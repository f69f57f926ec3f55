"""Mock a Lemmy or PieFed server, with made-up posts in their wire formats."""

from dataclasses import dataclass
from html import escape
from typing import Any, Literal

from tools.standin.reddit import ALLOW_ALL
from tools.standin.server import Reply, Seen, json_reply

View = dict[str, Any]

HOST, NAME = "lemmy.world", "relationship_advice"
NO_API = "User-agent: *\nDisallow: /api\n"


def _creator(name: str) -> View:
    return {"name": name, "actor_id": f"https://{HOST}/u/{name}", "deleted": False, "bot_account": False}


def post_view(number: int, *, score: int = 12, bot: bool = False, **fields: Any) -> View:
    post = {
        "id": number,
        "name": f"My sister gave the goose room {number}",
        "body": f"It bit me on day {number}.\n\nShe says that I provoked it.",
        "ap_id": f"https://{HOST}/post/{number}",
        "published": "2026-12-18T09:00:00.000000Z",
    }
    flags = dict.fromkeys(("deleted", "removed", "nsfw", "featured_community"), False)
    return {
        "post": post | flags | fields,
        "creator": _creator(f"heron{number}") | {"bot_account": bot},
        "community": {"name": NAME, "actor_id": f"https://{HOST}/c/{NAME}", "nsfw": False},
        "counts": {"score": score, "upvotes": score + 4, "downvotes": 4, "comments": 3},
    }


def comment_views() -> list[View]:
    rows = ((3, "0.1.3", "Agreed.", 30), (2, "0.2", "", 20), (1, "0.1", "NTA, move out.", 10))
    return [
        {
            "comment": {"id": number, "path": path, "content": text, "deleted": not text},
            "creator": _creator(f"coot{number}"),
            "counts": {"score": score},
        }
        for number, path, text, score in rows
    ]


def feed(views: list[View]) -> str:
    def item(view: View) -> str:
        post, user, counts = view["post"], view["creator"], view["counts"]
        head = (
            f'submitted by <a href="{user["actor_id"]}">{user["name"]}</a> to <a href="https://{HOST}/c/{NAME}">'
            f'{NAME}</a><br>{counts["score"]} points | <a href="{post["ap_id"]}">{counts["comments"]} comments</a>'
        )
        body = "".join(f"<p>{escape(part)}</p>" for part in (post["body"] or "").split("\n\n") if part)
        return (
            f"<item><title>{escape(post['name'])}</title><link>{post.get('url', post['ap_id'])}</link>"
            f"<description><![CDATA[{head}{body}]]></description><guid>{post['ap_id']}</guid>"
            f"<pubDate>Fri, 18 Dec 2026 09:00:00 +0000</pubDate><dc:creator>{user['actor_id']}</dc:creator></item>"
        )

    root = '<rss xmlns:dc="http://purl.org/dc/elements/1.1/" version="2.0">'
    return f"{root}<channel><title>Made up</title>{''.join(map(item, views))}</channel></rss>"


def _as_piefed(view: View) -> View:
    names = {"name": "title", "featured_community": "sticky"}
    creator = view["creator"]
    return view | {
        "post": {names.get(key, key): value for key, value in view["post"].items()},
        "creator": {"user_name": creator["name"], "bot": creator["bot_account"]},
    }


@dataclass
class FakeLemmy:
    """Lemmy 0.19 pages by cursor, 0.18 by number alone, and PieFed names the next number."""

    views: list[View]
    software: Literal["0.19", "0.18", "piefed"] = "0.19"
    page_size: int = 50
    robots: str = ALLOW_ALL

    def __call__(self, seen: Seen) -> Reply | None:
        if seen.host != HOST:
            return None
        api, query = "/api/alpha" if self.software == "piefed" else "/api/v3", seen.query
        page = int(query.get("page_cursor", "P0")[1:]) or int(query.get("page", 1))
        shown = self.views[(page - 1) * self.page_size : page * self.page_size]
        if seen.path == "/robots.txt":
            return Reply(self.robots, content_type="text/plain")
        if seen.path.startswith("/feeds/c/"):
            is_known = seen.path == f"/feeds/c/{NAME}.xml"
            return Reply(feed(shown), content_type="application/rss+xml") if is_known else Reply("No", 400)
        if seen.path == f"{api}/comment/list":
            return json_reply({"comments": comment_views()})
        if seen.path == f"{api}/post":
            view = next((each for each in self.views if str(each["post"]["id"]) == query["id"]), None)
            return (
                json_reply({"post_view": view}) if view else json_reply({"error": "couldnt_find_post"}, 404)
            )
        if seen.path != f"{api}/post/list":
            return None
        if query["community_name"] != f"{NAME}@{HOST}":
            return json_reply({"error": "couldnt_find_community"}, 404)
        if self.software == "piefed":
            following = str(page + 1) if page * self.page_size < len(self.views) else None
            return json_reply({"posts": list(map(_as_piefed, shown)), "next_page": following})
        cursor = {"next_page": f"P{page + 1}"} if shown and self.software == "0.19" else {}
        return json_reply({"posts": shown} | cursor)
