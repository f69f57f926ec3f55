"""Build the trend of a hashtag or phrase on X, alike on either route."""

from urllib.parse import quote

from satirescout.records.raw_trend import RawTrend

NO_RELATED = "related_hashtags is empty: X's trends and counts carry no posts"


def topic_trend(name: str, region: str, rank: int | None = None) -> RawTrend:
    is_hashtag = name.startswith(("#", "＃"))
    return RawTrend(
        platform="x",
        region=region,
        content_type="hashtag" if is_hashtag else "keyword",
        item=(name[1:] if is_hashtag else name).casefold(),
        name=name,
        source_url=f"https://x.com/search?q={quote(name, safe='')}",
        source_rank=rank,
    )
