"""Translate a row that a PRAW or pandas script, BDFR or Apify saved into Reddit's own fields."""

import html
import math
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from satirescout.core.files import BadRow, FilePath, read_rows
from satirescout.core.files.cells import (
    decimal_number,
    is_left_open,
    marks_as_adult,
    whole_number,
    year_first,
)
from satirescout.core.json_values import as_array, as_numeral, as_string, dig

Row = dict[str, Any]

# Reddit's name, then the others in order of trust. They match in any case and spacing.
_NAMES = {
    "id": "id postid submissionid parsedid commentid",
    "title": "title posttitle submissiontitle",
    "selftext": "selftext body text posttext postbody content postcontent selfpost story",
    "subreddit": "subreddit subredditname parsedcommunityname communityname subredditnameprefixed community",
    "author": "author username authorname postauthor user",
    "permalink": "permalink postpermalink",
    "url": "url posturl link postlink",
    "score": "score upvotes ups postscore",
    "num_comments": "numcomments numberofcomments commsnum commentcount commentscount totalcomments comments",
    "upvote_ratio": "upvoteratio",
    "created_utc": "createdutc createdat created timestamp date createdon",
    "over_18": "over18 nsfw isnsfw",
    "link_flair_text": "linkflairtext flair",
    "is_self": "isself",
    "stickied": "stickied",
    "promoted": "promoted isad",
    "parent_id": "parentid",
}

_POST_URL = re.compile(
    r"(?:(?:https?://)?(?:\w+\.)?reddit\.com)?(?:/(r|u|user)/([\w-]+))?/comments/([a-z0-9]+)"
    r"|https?://redd\.it/([a-z0-9]+)"
)
# BDFR's marker, and what `str(post.author)` gives in PRAW.
_DELETED_AUTHORS = ("DELETED", "Deleted", "deleted", "None")
_NUMBERS = {"score": whole_number, "num_comments": whole_number, "upvote_ratio": decimal_number}
# A spreadsheet's date is a count of days since 1900.
_EXCEL_1970 = 25_569


@lru_cache(maxsize=256)
def _renames(keys: tuple[str, ...]) -> dict[str, str]:
    """Find the key that holds each of Reddit's fields. Cached, as a dump's rows share their keys."""
    folded = {re.sub(r"[\W_]", "", key.lower()): key for key in keys}
    found = {
        name: [folded[each] for each in others.split() if each in folded] for name, others in _NAMES.items()
    }
    return {name: others[0] for name, others in found.items() if others and name not in keys}


def is_post(row: Row) -> bool:
    """Tell whether a translated row names a post on Reddit, by its subreddit or its link."""
    return (
        not isinstance(row.get("title"), dict)
        and ("subreddit" in row or "permalink" in row)
        and ("id" in row or "title" in row)
    )


def as_reddit_row(saved: Row) -> Row:
    row = saved | {name: saved[key] for name, key in _renames(tuple(saved)).items()}
    if row.get("author") in _DELETED_AUTHORS:
        row["author"] = "[deleted]"
    if "subreddit_id" in saved and type(saved.get("score")) is int:  # One of Reddit's own objects.
        return row
    # pandas writes NaN for an empty cell, and a script may write Python's None as text.
    for name, value in row.items():
        if value in ("nan", "NaN", "None") or (isinstance(value, float) and math.isnan(value)):
            row[name] = "" if name == "selftext" else None
    links = (_POST_URL.match(as_string(row.get(name))) for name in ("permalink", "url"))
    if link := next(filter(None, links), None):
        post_id = link[3] or link[4]
        given = str(row.get("id") or row.get("name") or "").removeprefix("t3_")
        # A short number is the table's own count of its rows.
        if not given or (given.isdigit() and len(given) < 6):
            row["id"] = given = post_id
        # A link post's `url` may be another post's.
        if given == post_id:
            row["permalink"] = row.get("permalink") or (link.string if link[1] else None)
            row["subreddit"] = row.get("subreddit") or (link[2] if link[1] == "r" else None)
    for name, prefix in (("subreddit", "r/"), ("author", "u/")):
        if isinstance(row.get(name), str):
            row[name] = row[name].strip().removeprefix("/").removeprefix(prefix)
    for name, parse in _NUMBERS.items():
        try:
            row[name] = parse(row[name].strip()) if isinstance(row.get(name), str) else row.get(name)
        except ValueError:
            row[name] = "ambiguous"
    if (days := as_numeral(row.get("created_utc"))) and _EXCEL_1970 < days < 100_000:
        row["created_utc"] = round((days - _EXCEL_1970) * 86_400)
    elif isinstance(row.get("created_utc"), str):
        row["created_utc"] = year_first(row["created_utc"].strip())
    if isinstance(adult := row.get("over_18"), str | float):
        row["over_18"] = marks_as_adult(adult) if str(adult).strip() and not is_left_open(adult) else None
    if "dataType" in row:  # Apify escapes text as HTML.
        for name in ("title", "selftext", "body"):
            row[name] = row.get(name) and html.unescape(as_string(row[name]))
    return row


def table_rows(path: FilePath) -> Iterator[tuple[int, Any]]:
    """Yield the numbered rows of a CSV file or a workbook. Apify's come as one list, to join its comments."""
    apify = []
    for row in read_rows(path, ["title"]):
        if isinstance(row, BadRow):
            yield row.number, row
        elif "datatype" in row.fields:
            apify.append(
                row.fields | {"dataType": row.fields["datatype"], "postId": row.fields.get("postid")}
            )
        else:
            yield row.number, row.fields
    yield 0, apify


def unwrapped(document: Row) -> list[Any]:
    """Return the rows of pandas' column layout, or those under a key such as "posts"."""
    if isinstance(titles := as_reddit_row(document).get("title"), dict):
        return [{name: dig(column, index) for name, column in document.items()} for index in titles]
    rows = (row for value in document.values() for row in as_array(value) if isinstance(row, dict))
    return [row for row in rows if "title" in as_reddit_row(row)]


def with_comment_rows(rows: list[Any]) -> list[Any]:
    """Move Apify's rows of comments into the rows of their posts."""
    posts = {as_string(row.get("id")): row for row in rows if dig(row, "dataType") == "post"}
    others = []
    for row in rows:
        if dig(row, "dataType") == "comment" and (post := posts.get(as_string(row.get("postId")))):
            if not isinstance(post.get("comments"), list):
                post["comments"] = []
            post["comments"].append(row)
        elif dig(row, "dataType") not in ("community", "user"):
            others.append(row)
    return others
