"""Made-up answers in Reddit's wire formats."""

import json
from datetime import UTC, datetime

from satirescout.sources.exchange import SourceResponse

NOW = datetime(2026, 12, 1, tzinfo=UTC)
HOUR = 3600
LAST_WEEK = int(NOW.timestamp()) - 168 * HOUR

SEARCH_PAGE = b"""<html><body class="combined-search-page"><div class="search-result-listing">
<div class="search-result search-result-link" data-fullname="t3_s1"><header>
<a class="search-title" href="https://old.reddit.com/r/AITAH/comments/s1/goose/">Goose &amp; I</a>
<span class="linkflairlabel" title="Advice Needed">Advice Needed</span></header>
<div class="search-result-meta"><span class="search-score">1,204 points</span>
<a class="search-comments" href="https://old.reddit.com/r/AITAH/comments/s1/goose/">87 comments</a>
<span class="search-time"><time datetime="2026-11-24T00:00:00+00:00">a week ago</time></span>
<span class="search-author">by <a class="author">pondkeeper</a></span>
<a class="search-subreddit-link">r/AITAH</a></div>
<div class="search-result-body"><div class="md">
    <p>It said I was
       <em>blocked by network security</em>.<!-- aside --> Twice.</p>
    <ul> <li> <p>bread</p> </li> </ul><p>one<br>two</p></div></div></div>
<footer><span class="nextprev"><a rel="nofollow next" href="/search?q=goose&amp;after=t3_s1">next</a></span>
</footer></div></body></html>"""

FEED = b"""<?xml version="1.0" encoding="UTF-8"?><feed xmlns="http://www.w3.org/2005/Atom">
<entry><category term="AITAH"/><content type="html">&lt;div class="md"&gt;&lt;p&gt;A js_challenge,
R&amp;amp;D said.&lt;/p&gt;&lt;/div&gt; submitted by &lt;a href="https://www.reddit.com/r/AITAH/comments/f1/x/"
&gt;[link]&lt;/a&gt;</content><id>t3_f1</id><link href="https://www.reddit.com/r/AITAH/comments/f1/x/"/>
<published>2026-11-24T00:00:00+00:00</published><title>Is 1 &lt; 2 &amp; fair?</title></entry></feed>"""


def row(post_id="p1", **fields):
    return {
        "id": post_id,
        "subreddit": "AITAH",
        "permalink": f"/r/AITAH/comments/{post_id}/goose/",
        "url": f"https://www.reddit.com/r/AITAH/comments/{post_id}/goose/",
        "author": "pondkeeper",
        "title": "AITA for billing a goose?",
        "selftext": "It ate my lunch.",
        "is_self": True,
        "over_18": False,
        "created_utc": LAST_WEEK,
        "score": 40,
        "num_comments": 7,
        "upvote_ratio": 0.9,
    } | fields


def comment(comment_id="c1", **fields):
    data = {
        "id": comment_id,
        "parent_id": "t3_p1",
        "author": "heron",
        "body": "NTA",
        "score": 3,
        "replies": "",
    }
    return {"kind": "t1", "data": data | fields}


def envelope(children, after=None):
    return {"kind": "Listing", "data": {"after": after, "children": children}}


def listing(*rows):
    return envelope([{"kind": "t3", "data": data} for data in rows])


def answer(document, **fields):
    return SourceResponse(
        document if isinstance(document, bytes) else json.dumps(document).encode(), **fields
    )
