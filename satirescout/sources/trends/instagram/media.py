"""Build trends from a hashtag's top posts: one for the hashtag, and one for each Reel."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import quote

from satirescout.core.hashtags import hashtags_in
from satirescout.core.json_values import as_string, dig
from satirescout.records.raw_trend import RawTrend

_REGION = "UNKNOWN"
_ID = re.compile(r"[A-Za-z0-9_]+")
_REEL = re.compile(r"https://(?:www\.)?instagram\.com/(?:[\w.]+/)?reel/([\w-]+)", re.ASCII)
_NOTES = (
    "views_or_posts: Instagram's hashtag search gives likes, but no count of views or posts",
    "growth_7d: Instagram gives no count or history to compare",
    "region: Instagram's hashtag search has no regions",
)


class Media(NamedTuple):
    id: str
    caption: str
    media_type: str
    permalink: str


def read_media(row: object) -> Media | None:
    media = Media(*(as_string(dig(row, field)) for field in Media._fields))
    return media if _ID.fullmatch(media.id) else None


def reel_trend(media: Media, source_rank: int) -> RawTrend | None:
    link = _REEL.match(media.permalink)
    if media.media_type != "VIDEO" or not link:
        return None
    caption = media.caption
    return RawTrend(
        platform="instagram_reels",
        region=_REGION,
        content_type="video",
        item=media.id,
        name=caption.splitlines()[0].strip() if caption else f"Reel {link[1]}",
        source_url=f"https://www.instagram.com/reel/{link[1]}/",
        source_rank=source_rank,
        related_hashtags=hashtags_in(caption),
        context=caption,
        confidence="low",
        notes=_NOTES if caption else (*_NOTES, "name: this Reel has no caption, so it goes by its code"),
    )


def hashtag_trend(name: str, posts: Iterable[Media], theme: str | None) -> RawTrend:
    """Build a hashtag's trend, with its related hashtags most used first."""
    tags = [tag for post in posts for tag in hashtags_in(post.caption)]
    first_spelling = {tag.casefold(): tag for tag in reversed(tags)}
    uses = Counter(tag.casefold() for tag in tags)
    del uses[f"#{name.casefold()}"]
    return RawTrend(
        platform="instagram",
        region=_REGION,
        content_type="hashtag",
        item=name.casefold(),
        name=name,
        source_url=f"https://www.instagram.com/explore/tags/{quote(name, safe='')}/",
        related_hashtags=[first_spelling[tag] for tag, _ in uses.most_common()],
        searched_theme=theme,
        confidence="low",
        notes=(
            *_NOTES,
            "rank: Instagram has no trending list; this hashtag is here because it was asked for",
        ),
    )
