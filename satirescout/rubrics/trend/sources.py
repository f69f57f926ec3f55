"""Check `sources`: platform, region and content type agree with `source_url`."""

import re
from urllib.parse import SplitResult, parse_qsl

from satirescout.rubrics.model import Fault
from satirescout.rubrics.trend.row import CONTENT_TYPES, FEW_SLIPS, PLATFORMS, Row, service_of

_SERVICES = {
    "tiktok.com": "tiktok",
    "youtube.com": "youtube",
    "youtu.be": "youtube",
    "instagram.com": "instagram",
    "x.com": "x",
    "twitter.com": "x",
    "pinterest.com": "pinterest",
    "trends.google.com": "google",
}
_REGION_PARAMETERS = frozenset({"geo", "country", "countrycode", "country_code", "region", "regioncode"})
_PHRASES = ("keyword", "hashtag")
# A sound or an effect may be shown by a video that uses it.
_CLIPS = ("video", "audio", "effect")
# By a step of the path: the content types that such a page can show.
_PAGES = {
    **dict.fromkeys(("tag", "tags", "hashtag"), ("hashtag",)),
    **dict.fromkeys(("music", "audio"), ("audio",)),
    **dict.fromkeys(("sticker", "effect", "effects"), ("effect",)),
    **dict.fromkeys(("video", "watch", "shorts", "reel", "p", "status", "pin"), _CLIPS),
    **dict.fromkeys(("search", "results"), _PHRASES),
}
_PAGE_PLATFORMS = {"shorts": "youtube_shorts", "watch": "youtube", "reel": "instagram_reels"}
_NO_PLATFORM = Fault("`platform` is missing, or is none of the eight", 8)
_WRONG_PLATFORM = Fault(
    "`platform` disagrees with `source_url`, whose host is another platform's", 5, ceiling=5
)


def check_origin(row: Row) -> list[Fault]:
    if row.platform is None or row.platform not in PLATFORMS:
        return [_NO_PLATFORM]
    if row.url is None:
        return [Fault("`source_url` is missing or not a web address, so nothing bears out `platform`", 5)]
    host = f".{row.url.hostname}"
    service = next((name for domain, name in _SERVICES.items() if host.endswith(f".{domain}")), None)
    if service is None:
        return [Fault("`platform` disagrees with `source_url`, whose host is no platform's", 5)]
    if service != service_of(row.platform):
        return [_WRONG_PLATFORM]

    faults = []
    page = next((step for step in row.url.path.split("/") if step in _PAGES), "")
    if _PAGE_PLATFORMS.get(page, row.platform) != row.platform:
        faults.append(Fault(f"`platform` does not fit `source_url`, which is a /{page} page", 1.5))
    if not row.url.path.strip("/") and not row.url.query:
        faults.append(Fault("`source_url` is a home page, which shows no particular trend", 1.5))
    listed = _PHRASES if service in ("google", "pinterest") else CONTENT_TYPES
    if row.content_type not in _PAGES.get(page, listed):
        faults.append(Fault("`content_type` is not what the page at `source_url` shows", 2))
    if (regions := _regions_in(row.url)) and (row.region or "").upper() not in regions:
        faults.append(Fault("`region` differs from the region in `source_url`", 2))
    return faults


class OriginTally:
    def __init__(self) -> None:
        self._records = self._slips = self._misplaced = 0

    def see(self, row: Row) -> None:
        faults = check_origin(row)
        self._records += 1
        self._slips += bool(faults)
        self._misplaced += _NO_PLATFORM in faults or _WRONG_PLATFORM in faults

    def verdict(self) -> list[Fault]:
        faults = []
        if self._slips > FEW_SLIPS:
            message = f"`platform`, `region` or `content_type` is repeatedly off ({self._slips} records)"
            faults.append(Fault(message, 2))
        if self._misplaced > max(FEW_SLIPS, self._records / 2):
            message = f"`platform` is mostly wrong or absent ({self._misplaced} of {self._records} records)"
            faults.append(Fault(message, ceiling=3))
        return faults


def _regions_in(url: SplitResult) -> set[str]:
    """Pinterest groups countries, as in GB+IE, and Google divides them, as in US-CA."""
    return {
        code.partition("-")[0]
        for name, value in parse_qsl(url.query)
        if name.lower() in _REGION_PARAMETERS
        for code in re.split(r"[+ ,]", value.upper())
    }
