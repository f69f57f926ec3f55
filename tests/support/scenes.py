"""Made-up posts and server behaviour that crawl tests are built from."""

from datetime import UTC, datetime
from itertools import pairwise

from tools.standin.reddit import post_row
from tools.standin.server import Reply

NOW = datetime(2026, 12, 20, 12, tzinfo=UTC)
FAST = {"DOWNLOAD_DELAY": 0, "AUTOTHROTTLE_ENABLED": False, "SATIRESCOUT_RETRY_WAITS": "0,0,0"}
KEYS = {"REDDIT_CLIENT_ID": "made-up-client-id", "REDDIT_CLIENT_SECRET": "made-up-client-secret"}
BLOCK_PAGE = "<html><h1>whoa there, pardner!</h1>This was blocked due to a network policy.</html>"


def hours_ago(hours):
    return int(NOW.timestamp() - hours * 3600)


def posts(count, prefix="p", subreddit="AmItheAsshole", newest=49, apart=0.1, **fields):
    """Newest first, with scores in no order."""
    return [
        post_row(
            f"{prefix}{n}",
            hours_ago(newest + n * apart),
            subreddit,
            **{"score": 10 + n * 37 % 1009, **fields},
        )
        for n in range(count)
    ]


def when(condition, *replies, forever=False):
    """A service that gives these replies in turn to the requests that match, and then stands aside."""
    left = list(replies)

    def service(seen):
        if not left or not condition(seen):
            return None
        return left[0] if forever else left.pop(0)

    return service


def always(condition, reply):
    return when(condition, reply, forever=True)


def is_json_page(seen):
    return seen.host == "www.reddit.com" and seen.path.endswith(".json")


def is_old_page(seen):
    return seen.host == "old.reddit.com" and seen.path != "/robots.txt"


def is_archive(seen):
    return "arctic-shift" in seen.host


def pages(server):
    return [seen for seen in server.seen if seen.path != "/robots.txt"]


def gaps(seen):
    return [later.at - earlier.at for earlier, later in pairwise(seen)]


def redirect(location):
    return Reply("", 302, {"Location": location})


def only(*spiders):
    """The config tables that switch every other bundled spider off."""
    others = {"reddit", "satire", "trends", "stackexchange", "lemmy", "column"} - set(spiders)
    return "".join(f"[{name}]\nenabled = false\n" for name in sorted(others))
