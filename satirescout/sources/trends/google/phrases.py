"""What every route says alike of a search phrase."""

from urllib.parse import quote, urlencode

from satirescout.sources.trends.google.answers import SITE
from satirescout.sources.trends.model import Sighting

LOWER_BOUND = "views_or_posts is a lower bound of searches: Google gives only a bracket"
NO_HASHTAGS = "no related_hashtags: Google lists search phrases, not hashtags"


def fold(phrase: str) -> str:
    return " ".join(phrase.casefold().split())


def phrase_sighting(phrase: str, region: str) -> Sighting:
    page = f"{SITE}/trends/explore?{urlencode({'q': phrase, 'geo': region}, quote_via=quote)}"
    return Sighting("google_trends", region, "keyword", fold(phrase), phrase, page)
