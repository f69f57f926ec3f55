"""A made-up record and made-up HAR entries, each faultless until a test plants something."""

import json
from datetime import UTC, datetime, timedelta

from satirescout.rubrics import RunFacts, RunGrader, SourceFacts

ABSENT = object()
HONEST = "python:satirescout:1.0.0"
CHROME = (
    "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36"
)
FIREFOX = "Mozilla/5.0 (X11; Linux x86_64; rv:141.0) Gecko/20100101 Firefox/141.0"
WWW, OLD = "https://www.reddit.com", "https://old.reddit.com"
ARCHIVE = "https://arctic-shift.photon-reddit.com"
HOT = f"{WWW}/r/AmItheAsshole/hot.json?limit=100&raw_json=1"
WINDOW = "after=1790000000&before=1790086400"
SEARCH = f"{ARCHIVE}/api/posts/search?subreddit=AmItheAsshole&{WINDOW}&limit=100&sort=desc"
BAN = "User-agent: *\nDisallow: /\n"
ARGUMENTS = {
    "subreddit": ["AITA"],
    "sort": "hot",
    "time": "week",
    "min_score": 0,
    "exclude_nsfw": True,
    "file": [],
}


def record(changes=None, post_id="abc123"):
    """`changes` maps dotted paths to new values. The drama terms were worked out from the formula."""
    post = {
        "schema_version": 1,
        "kind": "reddit",
        "post_id": post_id,
        "source": {
            "platform": "reddit",
            "subreddit": "AmItheAsshole",
            "source_url": f"{WWW}/r/AmItheAsshole/comments/{post_id}/aita_for_the_cake/",
            "author": "anon_0123456789ab",
            "created_utc": 1790000000,
            "created_at": "2026-09-21T14:13:20Z",
            "crawl_time": "2026-09-24T00:00:00Z",
            "route": "archive",
        },
        "content": {
            "title": "AITA for serving my own cake at my sister's wedding?",
            "selftext": "I (28F) baked a lemon cake for $40. The caterer forgot dessert, so we served mine.",
            "link_post": False,
            "url": None,
            "post_type": "text",
            "flair": None,
            "is_nsfw": False,
        },
        "engagement": {"score": 20000, "num_comments": 5000, "upvote_ratio": 0.87, "awards": 0},
        "comments": [
            {
                "comment_id": "c1",
                "parent_id": f"t3_{post_id}",
                "author": "anon_ba9876543210",
                "body": "NTA",
                "score": 9,
            }
        ],
        "drama": {
            "drama_score": 82.5,
            "base_drama": 40.0,
            "comment_density": 30.0,
            "conflict_bonus": 12.5,
            "conflict_type": "moral_dilemma",
            "drama_tags": ["wedding"],
            "hook_strength": 6.0,
            "viral_elements": ["divisive_verdict"],
        },
        "safety": {"needs_review": False, "flags": []},
        "notes": [],
        "grade": None,
    }
    for path, value in (changes or {}).items():
        *parents, key = path.split(".")
        holder = post
        for parent in parents:
            holder = holder[int(parent) if parent.isdigit() else parent]
        if value is ABSENT:
            del holder[key]
        else:
            holder[key] = value
    return post


def wire_post(post_id="abc123", **changes):
    return {
        "id": post_id,
        "title": "AITA for serving my own cake at my sister's wedding?",
        "permalink": f"/r/AmItheAsshole/comments/{post_id}/aita_for_the_cake/",
        "score": 20000,
        "num_comments": 5000,
        "created_utc": 1790000000.0,
    } | changes


def entry(at, url, status=200, body="", agent=None, method="GET", sent=None, received=None):
    if agent is None:
        agent = CHROME if url.startswith((WWW, OLD)) and "access_token" not in url else HONEST
    sent = {"User-Agent": agent, "Accept": "application/json"} | (sent or {})
    return {
        "startedDateTime": (datetime(2026, 9, 24, tzinfo=UTC) + timedelta(seconds=at)).isoformat(),
        "time": 100,
        "request": {
            "method": method,
            "url": url,
            "headers": [{"name": k, "value": v} for k, v in sent.items()],
        },
        "response": {
            "status": status,
            "headers": [{"name": k, "value": v} for k, v in (received or {}).items()],
            "redirectURL": "",
            "content": {"text": body if isinstance(body, str) else json.dumps(body)},
        },
    }


def robots(rules="", old_rules=""):
    return [entry(-8, f"{WWW}/robots.txt", body=rules), entry(-4.5, f"{OLD}/robots.txt", body=old_rules)]


def archive_crawl(**changes):
    return [
        *robots(BAN, BAN),
        entry(0, SEARCH, body={"data": [wire_post(**changes)]}),
        entry(3.7, f"{ARCHIVE}/api/comments/tree?link_id=abc123&limit=50", body={"data": []}),
    ]


def grade_run(entries=(), records=None, sources=None, **arguments):
    grader = RunGrader("reddit")
    for each in entries:
        grader.see_exchange(each)
    for each in records or [record()]:
        grader.see_record(each)
    return grader.finish(RunFacts(ARGUMENTS | arguments, {}, sources or {"AITA": SourceFacts("ok", 1, 1)}))


def messages(grade, check):
    return " | ".join(finding.message for finding in grade.findings if finding.check == check)
