"""Build the trend of a search phrase, alike for every Google route."""

from urllib.parse import quote, urlencode

from satirescout.records.raw_trend import RawTrend
from satirescout.sources.trends.google.responses import SITE

LOWER_BOUND = "views_or_posts is a lower bound of searches: Google gives only a bracket"
NO_HASHTAGS = "no related_hashtags: Google lists search phrases, not hashtags"


def fold(phrase: str) -> str:
    return " ".join(phrase.casefold().split())


def phrase_trend(phrase: str, region: str) -> RawTrend:
    search = {"q": phrase} if region == "UNKNOWN" else {"q": phrase, "geo": region}
    page = f"{SITE}/trends/explore?{urlencode(search, quote_via=quote)}"
    return RawTrend("google_trends", region, "keyword", fold(phrase), phrase, page)
