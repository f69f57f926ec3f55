"""Mock TikTok's Creative Center and Business API, in their wire formats."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from tools.standin.server import Reply, Seen, json_reply

_ENTERTAINMENT = "23000000000"
_SIGNED_OUT_HASHTAGS = 3
_SIGNED_OUT_VIDEOS = 4


@dataclass(frozen=True)
class TikTokTag:
    name: str
    views: int
    posts: int
    entertainment: bool = False
    daily: Mapping[date, int | None] = field(default_factory=dict)


@dataclass(frozen=True)
class TikTokVideo:
    id: str
    title: str
    views: int
    author: str = "madeupcreator"


@dataclass
class FakeTikTok:
    """Rows are in rank order. With no videos, the video page is an empty shell."""

    hashtags: Sequence[TikTokTag] = ()
    videos: Sequence[TikTokVideo] = ()
    token: str = "made-up-tiktok-token"
    tracks: Sequence[str] = ()
    account_token: str = "made-up-tiktok-account-token"

    def __call__(self, seen: Seen) -> Reply | None:
        match seen.host, seen.method, seen.path:
            case "ads.tiktok.com" | "business-api.tiktok.com", "GET", "/robots.txt":
                return Reply("User-agent: *\nAllow: /\n", content_type="text/plain")
            case "ads.tiktok.com", "POST", "/CreativeOne/KnowledgeAPI/GetHashtagList":
                return self._hashtag_list(str(json.loads(seen.body).get("industryID")) == _ENTERTAINMENT)
            case "ads.tiktok.com", "GET", "/creative/creativeCenter/trends/video":
                return self._video_page()
            case "business-api.tiktok.com", "GET", "/open_api/v1.3/discovery/trending_list/":
                return self._trending_list(seen)
            case "business-api.tiktok.com", "GET", "/open_api/v1.3/discovery/cml/trending_list/":
                return self._music(seen)
        return None

    def _music(self, seen: Seen) -> Reply:
        if seen.headers.get("access-token") != self.account_token or "business_id" not in seen.query:
            return json_reply({"code": 40105, "message": "Unknown token", "request_id": "1", "data": {}})
        rows = [
            {
                "commercial_music_id": str(7000 + rank),
                "commercial_music_name": name,
                "artist": "The Made-ups",
                "rank_position": str(rank),
                "trending_history": [],
            }
            for rank, name in enumerate(self.tracks, 1)
        ]
        return json_reply({"code": 0, "message": "OK", "request_id": "1", "data": {"list": rows}})

    def _hashtag_list(self, entertainment: bool) -> Reply:
        tags = [tag for tag in self.hashtags if tag.entertainment or not entertainment][:_SIGNED_OUT_HASHTAGS]
        items = [
            {
                "hashtagID": str(1000 + self.hashtags.index(tag)),
                "hashtagName": tag.name,
                "industryIDs": [_ENTERTAINMENT] if tag.entertainment else [],
                "popularityCurve": [],
                "publishCnt": str(tag.posts),
                "rankIndex": str(rank),
                "topCreators": [],
                "vv": str(tag.views),
            }
            for rank, tag in enumerate(tags, 1)
        ]
        pagination = {"hasMore": False, "limit": _SIGNED_OUT_HASHTAGS, "page": 1, "totalCount": len(items)}
        return json_reply(
            {"BaseResp": {"StatusCode": 0, "StatusMessage": ""}, "items": items, "pagination": pagination}
        )

    def _video_page(self) -> Reply:
        rows = [
            {
                "itemInfo": {"itemID": video.id, "title": video.title},
                "itemMetrics": {"videoViews": video.views},
                "itemAuthorInfo": {"handlerName": video.author},
            }
            for video in self.videos[:_SIGNED_OUT_VIDEOS]
        ]
        cached = {"queryKey": ["trends", "videos"], "state": {"data": {"pages": [{"entityInfos": rows}]}}}
        loader = {"dehydratedState": {"mutations": [], "queries": [cached] if rows else []}}
        data = json.dumps({"loaderData": {"layout": None, "creativeCenter/trends/(tab)/page": loader}})
        escaped = data.replace("<", "\\u003c")
        script = f'<script id="__MODERN_ROUTER_DATA__" type="application/json">{escaped}</script>'
        return Reply(f'<!doctype html><html><body><div id="root"></div>{script}</body></html>')

    def _trending_list(self, seen: Seen) -> Reply:
        if seen.headers.get("access-token") != self.token:
            return json_reply({"code": 40105, "message": "Unknown token", "request_id": "1", "data": {}})
        rows = [
            {
                "hashtag_id": str(999 + rank),
                "hashtag_name": tag.name,
                "rank_position": str(rank),
                "rank_change": "NEW",
                "views": tag.views,
                "posts": tag.posts,
                "trending_history": [
                    {"date": str(day), "views_daily": views} for day, views in tag.daily.items()
                ],
            }
            for rank, tag in enumerate(self.hashtags, 1)
        ]
        return json_reply({"code": 0, "message": "OK", "request_id": "1", "data": {"list": rows}})
