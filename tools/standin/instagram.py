"""Mock the Instagram Graph API, in its wire format: hashtag search, top posts and trending audio."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

from satirescout.core.hashtags import hashtags_in
from tools.standin.server import Reply, Seen, json_reply


@dataclass(frozen=True)
class Post:
    """It is a top post of every hashtag in its caption. `code` is the last part of its link."""

    code: str
    caption: str
    reel: bool = True


class FakeInstagram:
    """With `token`, any other token is refused."""

    def __init__(
        self, posts: Sequence[Post], token: str | None = None, sounds: Sequence[str] = ("Made-up Tune",)
    ) -> None:
        self.sounds = sounds
        self.posts = list(posts)
        self.token = token

    def __call__(self, seen: Seen) -> Reply | None:
        if seen.host != "graph.facebook.com":
            return None
        if seen.path == "/robots.txt":
            return Reply("Not Found", 404)
        if "access_token" not in seen.query or self.token not in (None, seen.query["access_token"]):
            return _error(190)
        match seen.path.split("/")[2:]:
            case ["ig_hashtag_search"]:
                hashtag_id = _id(f"#{seen.query['q']}".lower())
                return json_reply({"data": [{"id": hashtag_id}]}) if self._tagged(hashtag_id) else _error(24)
            case ["ig_audio"]:
                kind = seen.query["audio_type"]
                rows = [
                    {"audio_id": _id(kind + title), "title": title, "display_artist": f"Made-up {kind} maker"}
                    for title in self.sounds
                ]
                return json_reply({"audio": rows})
            case [hashtag_id, "top_media"]:
                return self._top_media(hashtag_id, seen)
        return _error(100)

    def _tagged(self, hashtag_id: str) -> list[Post]:
        return [post for post in self.posts if hashtag_id in map(_id, hashtags_in(post.caption.lower()))]

    def _top_media(self, hashtag_id: str, seen: Seen) -> Reply:
        posts = self._tagged(hashtag_id)
        start = int(seen.query.get("after", 0))
        end = start + int(seen.query.get("limit", 25))
        page: dict[str, object] = {"data": [_media(post) for post in posts[start:end]]}
        if end < len(posts):
            following = f"https://{seen.host}{seen.path}?{urlencode({**seen.query, 'after': end})}"
            page["paging"] = {"cursors": {"after": str(end)}, "next": following}
        return json_reply(page)


def _id(text: str) -> str:
    return f"1784000{zlib.crc32(text.encode()):010}"


def _media(post: Post) -> dict[str, str]:
    return {
        "id": _id(post.code),
        "caption": post.caption,
        "media_type": "VIDEO" if post.reel else "IMAGE",
        "permalink": f"https://www.instagram.com/{'reel' if post.reel else 'p'}/{post.code}/",
    }


def _error(code: int) -> Reply:
    error = {"message": "Made-up refusal.", "type": "OAuthException", "code": code, "fbtrace_id": "AmadeUp"}
    return json_reply({"error": error}, 400)
