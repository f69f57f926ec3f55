"""Normalise a story's URL, which is its id."""

import re
from string import ascii_letters, digits
from urllib.parse import quote, urlsplit, urlunsplit

from satirescout.sources.articles import host_of
from satirescout.sources.satire.sites import site_for_url

_TRACKING = re.compile(
    r"(?:utm_[^=]*|mc_[ce]id|_hs\w+|_ga|_gl|(?:fb|g|d|y|tt|tw)clid|msclkid|[gw]braid|igshid|mkt_tok"
    r"|ref|ref_src|ref_url|cmpid|ncid|share|amp)(?:=|$)|m=[01]$",
    re.IGNORECASE,
)
# Tracking codes, and the places that any page has.
_NO_STORY_FRAGMENT = re.compile(
    r"[.:].*|.*[=&].*|(?:top|main|content|respond|disqus_thread|rss|feed|(?:more|comments?)(?:-\d+)?)?",
    re.IGNORECASE,
)
_ESCAPE = re.compile(r"%([0-9A-Fa-f]{2})?")
_UNRESERVED = frozenset(ascii_letters + digits + "-._~")


def normalise_url(url: str) -> str:
    """Spell a link one way, with no tracking or fragment. What is not a web address comes back trimmed."""
    url = url.strip()
    if not (host := host_of(url)):
        return url
    parts = urlsplit(url)
    scheme = parts.scheme
    site = site_for_url(url)
    if site and host.removeprefix("www.") == site.host.removeprefix("www."):
        scheme, host = urlsplit(site.origin).scheme, site.host
    segments = [segment for segment in _respell(parts.path).split("/") if segment]
    while len(segments) > 1 and segments[-1] == "amp":
        segments.pop()
    path = "/" + "/".join(segments)
    # WordPress spells its links with the slash. Elsewhere a link is likelier to work without one.
    if site and site.cms == "wordpress" and segments and "." not in segments[-1]:
        path += "/"
    pairs = [pair for pair in _respell(parts.query).split("&") if pair and not _TRACKING.match(pair)]
    return urlunsplit((scheme, host, path, "&".join(sorted(pairs)), ""))


def anchor_of(url: str) -> str:
    """Return the URL's "#fragment" if that could name one story on a page of several, else ""."""
    fragment = url.strip().partition("#")[2]
    return "" if _NO_STORY_FRAGMENT.fullmatch(fragment) else f"#{_respell(fragment)}"


def story_key(url: str) -> str:
    """Key an id, so that on any site the scheme and a leading www make no difference."""
    key = normalise_url(url)
    return re.sub(r"^https?://(?:www\.)*", "", key) + anchor_of(url) if host_of(key) else key


def _respell(part: str) -> str:
    return quote(_ESCAPE.sub(_one_escape, part), safe="%/:@!$&'()*+,;=?", errors="replace")


def _one_escape(match: re.Match[str]) -> str:
    if not match[1]:
        return "%25"
    character = chr(int(match[1], 16))
    return character if character in _UNRESERVED else match[0].upper()
