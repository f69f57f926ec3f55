"""Made-up posts for the drama tests."""

from satirescout.analysis.drama import score_drama
from satirescout.records import RedditPost

FILLER = (
    "We met at the usual place on a grey morning and walked along the river for an hour, "
    "talking about nothing much until the rain came and we turned around. "
)


def post(title, body=None, subreddit="AmItheAsshole", **engagement):
    source = {
        "subreddit": subreddit,
        "source_url": "https://www.reddit.com/comments/abc123/",
        "crawl_time": "2026-01-01T00:00:00Z",
        "route": "file",
    }
    content = {"title": title, "selftext": body or None}
    return RedditPost(post_id="abc123", source=source, content=content, engagement=engagement)


def drama_of(*text, **engagement):
    return score_drama(post(*text, **engagement))
