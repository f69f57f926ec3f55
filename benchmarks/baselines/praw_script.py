"""PRAW writing flat JSONL, with no validation: `PORT SUBREDDIT LIMIT OUT`."""

import json
import sys
from pathlib import Path

import praw

FIELDS = (
    *("id", "permalink", "created_utc", "title", "selftext", "is_self", "url", "link_flair_text", "over_18"),
    *("score", "num_comments", "upvote_ratio", "total_awards_received"),
)

if __name__ == "__main__":
    port, subreddit, limit, output = sys.argv[1:]
    reddit = praw.Reddit(
        client_id="made-up-id",
        client_secret="made-up-secret",
        user_agent="python:benchmark:1",
        check_for_updates=False,
        **dict.fromkeys(("oauth_url", "reddit_url", "short_url"), f"http://127.0.0.1:{port}"),
    )
    with Path(output).open("w", encoding="utf-8") as out:
        for post in reddit.subreddit(subreddit).new(limit=int(limit)):
            row = {name: getattr(post, name) for name in FIELDS}
            out.write(json.dumps(row | {"subreddit": str(post.subreddit), "author": str(post.author)}) + "\n")
