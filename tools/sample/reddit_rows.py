"""Turn the made-up stories into the rows that Reddit would send."""

import tomllib
from datetime import datetime
from pathlib import Path

from tools.standin.reddit import FakeReddit, comment_row, post_row

_STORIES = Path(__file__).parent / "reddit"


def subreddits() -> list[str]:
    return sorted(path.stem for path in _STORIES.glob("*.toml"))


def made_up_reddit(now: datetime) -> FakeReddit:
    reddit = FakeReddit([])
    for subreddit in subreddits():
        for story in tomllib.loads((_STORIES / f"{subreddit}.toml").read_text(encoding="utf-8"))["post"]:
            number = len(reddit.posts) + 1
            # Longer than any real id, so that a link can never lead to someone's post.
            post_id = f"madeup{number:04}"
            created = int(now.timestamp()) - story.pop("hours_old") * 3600 - number * 37
            reddit.comments[post_id] = [
                comment_row(
                    f"{post_id}c{index}",
                    f"t1_{post_id}c{comment.pop('reply_to')}" if "reply_to" in comment else f"t3_{post_id}",
                    **comment,
                )
                for index, comment in enumerate(story.pop("comments", []))
            ]
            story["link_flair_text"] = story.pop("flair", None)
            reddit.posts.append(post_row(post_id, created, subreddit, **story))
    return reddit
