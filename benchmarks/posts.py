"""Wrap the texts in made-up posts with as many fields as Reddit's own."""

import re
from collections.abc import Iterator
from random import Random
from typing import Any

from benchmarks.texts import Story, Texts

Row = dict[str, Any]

WANTED = "AmItheAsshole"
ONE_IN = 500
NOW = 1_767_225_600

_NULL = """approved_at_utc approved_by author_flair_background_color author_flair_css_class
author_flair_template_id author_flair_text author_flair_text_color banned_at_utc banned_by category
content_categories discussion_type distinguished likes link_flair_css_class link_flair_text media mod_note
mod_reason_by mod_reason_title num_reports removal_reason removed_by removed_by_category report_reasons
secure_media suggested_sort thumbnail_height thumbnail_width top_awarded_type view_count"""
_FALSE = """allow_live_comments archived author_is_blocked author_patreon_flair author_premium can_gild
can_mod_post clicked contest_mode edited hidden hide_score is_created_from_ads_ui is_meta is_original_content
is_reddit_media_domain is_video locked media_only no_follow over_18 pinned quarantine saved spoiler stickied
visited"""
_LISTS = (
    "all_awardings author_flair_richtext awarders link_flair_richtext mod_reports treatment_tags user_reports"
)
_UNVARYING: Row = {
    **dict.fromkeys(_NULL.split()),
    **dict.fromkeys(_FALSE.split(), False),
    **{name: [] for name in _LISTS.split()},
    **{name: {} for name in ("gildings", "media_embed", "secure_media_embed")},
    **dict.fromkeys(("is_crosspostable", "is_robot_indexable", "send_replies"), True),
    **dict.fromkeys(("downs", "gilded", "num_crossposts", "total_awards_received"), 0),
    **dict.fromkeys(("author_flair_type", "link_flair_type"), "text"),
    "link_flair_background_color": "",
    "link_flair_text_color": "dark",
    "pwls": 6,
    "wls": 6,
    "subreddit_type": "public",
}
_WORD = re.compile(r"[a-z0-9]+")


class Posts:
    """The same stories and seed give the same posts."""

    def __init__(self, stories: list[Story], seed: int = 0) -> None:
        self._random = Random(seed)
        self._texts = Texts(stories, self._random)
        self._made = 0

    def wanted(self) -> Row:
        return self._post(WANTED, *self._texts.story())

    def month(self, lines: int) -> Iterator[Row]:
        """One post in ONE_IN is wanted, and as many are crossposts that name the wanted subreddit inside."""
        for line in range(lines):
            if line % ONE_IN == 0:
                yield self.wanted()
            elif line % ONE_IN == ONE_IN // 2:
                parent = self.wanted()
                yield self._other() | {"crosspost_parent": parent["name"], "crosspost_parent_list": [parent]}
            else:
                yield self._other()

    def _other(self) -> Row:
        """Of ten, six are links, three are short and one is as long as a story."""
        random, texts = self._random, self._texts
        subreddit, kind = f"community_{int(20_000 ** random.random())}", random.random()
        if kind >= 0.6:
            sentences = random.randint(2, 5) if kind < 0.9 else random.randint(8, 30)
            return self._post(subreddit, texts.title(), texts.body(sentences))
        image = f"{random.getrandbits(52):013x}"
        sizes = [
            {
                "height": width * 3 // 4,
                "url": f"https://preview.redd.it/{image}.jpg?width={width}&amp;s={random.getrandbits(160):040x}",
                "width": width,
            }
            for width in ((108, 320, 640, 1080) if kind < 0.3 else ())
        ]
        link = {"domain": "i.redd.it", "is_self": False, "url": f"https://i.redd.it/{image}.jpg"}
        post = self._post(subreddit, texts.title(), "") | link | {"thumbnail": "default"}
        if sizes:
            post["preview"] = {"images": [{"id": image, "resolutions": sizes[:-1], "source": sizes[-1]}]}
        return post

    def _post(self, subreddit: str, title: str, body: str) -> Row:
        self._made += 1
        random, post_id = self._random, f"1{self._made:06x}"
        created, score = NOW - random.randrange(2 * 86400, 32 * 86400), int(20_000 ** random.random())
        permalink = f"/r/{subreddit}/comments/{post_id}/{'_'.join(_WORD.findall(title[:50].lower()))}/"
        return _UNVARYING | {
            "_meta": {"retrieved_2nd_on": created + 36 * 3600},
            "author": f"sample_{random.getrandbits(40):x}",
            "author_fullname": f"t2_{random.getrandbits(40):x}",
            "created": created,
            "created_utc": created,
            "domain": f"self.{subreddit}",
            "id": post_id,
            "is_self": True,
            "name": f"t3_{post_id}",
            "num_comments": int(score * random.random()),
            "permalink": permalink,
            "retrieved_on": created + 20,
            "score": score,
            "selftext": body,
            "subreddit": subreddit,
            "subreddit_id": f"t5_{subreddit[-5:].lower()}",
            "subreddit_name_prefixed": f"r/{subreddit}",
            "subreddit_subscribers": random.randrange(10**6),
            "thumbnail": "self",
            "title": title,
            "ups": score,
            "upvote_ratio": random.randint(50, 100) / 100,
            "url": f"https://www.reddit.com{permalink}",
        }
