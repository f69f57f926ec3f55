"""Declare TikTok's routes to trending hashtags, videos and music."""

from functools import partial

from satirescout.sources.trends.model import Platform, Route
from satirescout.sources.trends.tiktok import business, hashtag_list, music, refusals, videos

CREATIVE_CENTER = "creative_center"
CREATIVE_CENTER_HOST = "ads.tiktok.com"

# Asked for any other region, the Creative Center answers with US data and does not say so.
# The Business API publishes no list of its own, so it is held to the same one.
_HASHTAG_REGIONS = frozenset(
    {"AE", "AR", "AU", "BR", "CA", "CO", "DE", "EG", "ES", "FR", "GB", "ID", "IL", "IT"}
    | {"JP", "KR", "MX", "MY", "PH", "SA", "SG", "TH", "TR", "TW", "US", "VN", "ZA"}
)
_VIDEO_REGIONS = frozenset({"ID", "JP", "TH", "US", "VN"})

_BUSINESS, _MUSIC = (
    Route(name, api.gather, partial(refusals.detect_api_refusal, keys=api.KEYS), api.KEYS, regions)
    for name, api, regions in (("business_api", business, _HASHTAG_REGIONS), ("music_library", music, None))
)
_CENTER_HASHTAGS, _CENTER_VIDEOS = (
    Route(name, gather, refusals.detect_center_refusal, regions=regions, opt_in=CREATIVE_CENTER)
    for name, gather, regions in (
        ("creative_center", hashtag_list.gather, _HASHTAG_REGIONS),
        ("creative_center_videos", videos.gather, _VIDEO_REGIONS),
    )
)

PLATFORM = Platform("tiktok", ((_BUSINESS, _CENTER_HASHTAGS), (_CENTER_VIDEOS,), (_MUSIC,)))
