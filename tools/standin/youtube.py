"""Mock the YouTube Data API, in its wire format: charts, search, videos by id, and channels."""

from collections.abc import Sequence
from dataclasses import dataclass

from tools.standin.server import Reply, Seen, json_reply


@dataclass(frozen=True)
class Video:
    """A search finds it when its title or description has every word. With no `category` it is on no chart."""

    id: str
    title: str
    views: int | None
    seconds: int = 45
    vertical: bool = True
    description: str = ""
    category: int | None = 24
    channel_id: str = "UCmadeUpChannel000000001"
    handle: str = "@madeupdramas"


class FakeYouTube:
    """With `key`, any other key is refused."""

    def __init__(self, videos: Sequence[Video], key: str | None = None) -> None:
        self.videos = list(videos)
        self.key = key

    def __call__(self, seen: Seen) -> Reply | None:
        if seen.host != "youtube.googleapis.com":
            return None
        if seen.path == "/robots.txt":
            return Reply("Not Found", 404)
        if "key" not in seen.query or self.key not in (None, seen.query["key"]):
            error = {"code": 400, "message": "Made-up refusal.", "details": [{"reason": "API_KEY_INVALID"}]}
            return json_reply({"error": error}, 400)
        resources = {"videos": self._videos, "search": self._search, "channels": self._channels}
        resource = resources.get(seen.path.removeprefix("/youtube/v3/"))
        return resource(seen.query) if resource else None

    def _videos(self, query: dict[str, str]) -> Reply:
        if "id" in query:
            found = [_resource(video) for video in self.videos if video.id in query["id"].split(",")]
            return _page("video", found, {"maxResults": "50"})
        chart = [_resource(video) for video in self.videos if str(video.category) == query["videoCategoryId"]]
        return _page("video", chart, query)

    def _search(self, query: dict[str, str]) -> Reply:
        words = query.get("q", "").casefold().split()
        results = [
            {
                "kind": "youtube#searchResult",
                "id": {"kind": "youtube#video", "videoId": video.id},
                "snippet": _snippet(video),
            }
            for video in sorted(self.videos, key=lambda video: -(video.views or 0))
            if video.seconds < 240
            and query.get("channelId", video.channel_id) == video.channel_id
            and all(word in f"{video.title} {video.description}".casefold() for word in words)
        ]
        return _page("search", results, query)

    def _channels(self, query: dict[str, str]) -> Reply:
        name = query.get("forHandle", query.get("forUsername", "")).lstrip("@").casefold()
        ids = [video.channel_id for video in self.videos if video.handle.lstrip("@").casefold() == name]
        return _page("channel", [{"kind": "youtube#channel", "id": found} for found in ids[:1]], query)


def _page(kind: str, items: Sequence[object], query: dict[str, str]) -> Reply:
    start, size = int(query.get("pageToken", "P0")[1:]), int(query.get("maxResults", 5))
    return json_reply(
        {
            "kind": f"youtube#{kind}ListResponse",
            "items": items[start : start + size],
            "pageInfo": {"totalResults": len(items), "resultsPerPage": size},
            **({"nextPageToken": f"P{start + size}"} if start + size < len(items) else {}),
        }
    )


def _snippet(video: Video) -> dict[str, str]:
    return {"channelId": video.channel_id, "title": video.title, "description": video.description}


def _resource(video: Video) -> dict[str, object]:
    return {
        "kind": "youtube#video",
        "id": video.id,
        "snippet": _snippet(video),
        "contentDetails": {"duration": f"PT{video.seconds // 60}M{video.seconds % 60}S".replace("T0M", "T")},
        "statistics": {} if video.views is None else {"viewCount": str(video.views)},
        "player": {"embedWidth": "405" if video.vertical else "1280", "embedHeight": "720"},
    }
