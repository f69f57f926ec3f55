"""Parse subreddit names and post ids, as people type or paste them."""

import re
from urllib.parse import urlsplit

_ALIASES = {"aita": "AmItheAsshole"}
_SUBREDDIT = re.compile(r"[A-Za-z0-9][A-Za-z0-9_]{1,20}|u_[A-Za-z0-9_-]{3,20}|reddit\.com")
_POST_ID = re.compile(r"(?:t3_)?([a-z0-9]{1,20})")
_REDDIT_URL = re.compile(r"(?:https?://)?(?:[a-z0-9-]+\.){0,2}(?:reddit\.com|redd\.it)/", re.IGNORECASE)
_WRAPPING = " \t\r\n\xa0\u3000\ufeff\"'<>"


def subreddit_name(text: str) -> str:
    """Extract the bare name, as spelled, in `AITA`, `r/AITA` or a URL."""
    host, parts = _split(text)
    if len(parts) > 1 and parts[0].lower() == "r":
        name = re.sub(r"\.(?:json|rss)$", "", parts[1])
    else:
        name = parts[0] if len(parts) == 1 and not host else ""
    if not _SUBREDDIT.fullmatch(name):
        raise ValueError(
            f"{text.strip()!r} is not a subreddit: a name has 2 to 21 letters, digits or underscores, "
            "as in AITAH or r/AITAH"
        )
    return name


def canonical_subreddit(name: str) -> str:
    """Resolve an alias such as AITA."""
    return _ALIASES.get(name.lower(), name)


def post_id(text: str) -> str:
    """Extract the bare id from an id, a `t3_` name or the URL of a post or of one of its comments."""
    host, parts = _split(text.lower())
    in_community = len(parts) > 2 and parts[0] in ("r", "u", "user")
    if in_community:
        parts = parts[2:]
    candidate = ""
    if len(parts) > 1 and parts[0] == "s":
        raise ValueError(
            f"{text.strip()!r} is a share link, which hides the post's id: open it in a browser "
            "and use the address with /comments/ in it"
        )
    if len(parts) > 1 and parts[0] in ("comments", "gallery", "poll", "tb"):
        candidate = parts[1]
    elif len(parts) == 1 and not in_community and host in ("", "redd.it", "www.redd.it"):
        candidate = parts[0]
    match = _POST_ID.fullmatch(re.sub(r"\.(?:json|rss)$", "", candidate))
    if not match:
        raise ValueError(
            f"{text.strip()!r} is not a Reddit post: give an id such as 1abc234, "
            "or an address with /comments/ in it"
        )
    return match[1]


def _split(text: str) -> tuple[str, list[str]]:
    """Split into the Reddit host, if any, and the path segments."""
    host, path = "", text.strip(_WRAPPING)
    if _REDDIT_URL.match(path):
        url = urlsplit(path if path.lower().startswith(("http://", "https://")) else f"//{path}")
        host, path = url.netloc.lower(), url.path
    return host, [part.strip() for part in path.split("/") if part.strip()]
