"""TikTok: trending hashtags from the Business API or the Creative Center, and the Creative Center's videos."""

from satirescout.sources.trends.model import Platform, Route
from satirescout.sources.trends.tiktok import business, hashtag_list, refusals, videos

# Asked for any other region, the Creative Center answers with US data and does not say so.
# The Business API publishes no list of its own, so it is held to the same one.
_HASHTAG_REGIONS = frozenset(
    {"AE", "AR", "AU", "BR", "CA", "CO", "DE", "EG", "ES", "FR", "GB", "ID", "IL", "IT"}
    | {"JP", "KR", "MX", "MY", "PH", "SA", "SG", "TH", "TR", "TW", "US", "VN", "ZA"}
)
_VIDEO_REGIONS = frozenset({"ID", "JP", "TH", "US", "VN"})

PLATFORM = Platform(
    "tiktok",
    (
        (
            Route(
                "business_api", business.gather, refusals.recognise_business, business.KEYS, _HASHTAG_REGIONS
            ),
            Route(
                "creative_center",
                hashtag_list.gather,
                refusals.recognise_creative_center,
                (),
                _HASHTAG_REGIONS,
            ),
        ),
        (
            Route(
                "creative_center_videos",
                videos.gather,
                refusals.recognise_creative_center,
                (),
                _VIDEO_REGIONS,
            ),
        ),
    ),
)
