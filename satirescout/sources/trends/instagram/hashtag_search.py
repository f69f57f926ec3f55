"""Look up the hashtags that the user and the themes name, and read their top posts."""

import math
from collections.abc import AsyncIterator
from dataclasses import replace

from satirescout.core.hashtags import hashtags_in
from satirescout.core.json_values import as_string, dig
from satirescout.sources.exchange import ParseFailure, Refusal
from satirescout.sources.trends.instagram.api import HASHTAGS, call
from satirescout.sources.trends.instagram.media import Media, hashtag_trend, read_media, reel_trend
from satirescout.sources.trends.lookups import Lookups
from satirescout.sources.trends.model import Query, Session, TrendRow
from satirescout.sources.trends.responses import wrong_format

_FIELDS = "id,caption,media_type,permalink"
_PAGE_SIZE = 25
# A hashtag may have no Reels at all, so the number wanted cannot be the only bound.
_MOST_PAGES = 10


async def gather(query: Query, session: Session) -> AsyncIterator[TrendRow]:
    themes = {_fold(theme.hashtag): theme.name for theme in query.themes}
    tags = [tag for tag in dict.fromkeys([*map(_fold, query.hashtags), *themes]) if tag]
    if not tags:
        session.add_note("Instagram was not searched, because no theme or hashtag was named")
        return
    # Each hashtag has an even share of the limit, and is itself one record of that share.
    reels_each = math.ceil(query.limit / len(tags)) - 1 if query.limit else math.inf
    lookups = Lookups(session)
    for tag in tags:
        with lookups.attempt(f"the hashtag {tag!r}", named=tag in map(_fold, query.hashtags)):
            async for row in _search(tag, themes.get(tag), reels_each, query, session):
                yield row
        if lookups.closed:
            break
    lookups.report_refusals()


def _fold(tag: str) -> str:
    # Not `casefold`, which would ask for "strasse" in place of "straße".
    return tag.strip().lstrip("#＃").lower()


async def _search(
    tag: str, theme: str | None, reels_wanted: float, query: Query, session: Session
) -> AsyncIterator[TrendRow]:
    if not (tag.isdecimal() or hashtags_in(f"#{tag}") == [f"#{tag}"]):
        advice = "Use letters, digits and underscores, with no spaces or emoji"
        raise Refusal("bad_hashtag", f"Instagram cannot search for {tag!r}", advice)
    # Reading a hashtag's posts counts against the limit even when its id is known.
    session.spend(HASHTAGS, tag)
    hashtag_id, name = await _look_up(tag, query, session)
    posts: dict[str, Media] = {}
    after, reels = None, 0
    for _ in range(_MOST_PAGES):
        try:
            path = f"{hashtag_id}/top_media"
            page = await call(query, session, path, fields=_FIELDS, limit=_PAGE_SIZE, after=after)
        except Refusal as refusal:
            if not posts:
                raise
            session.missed(f"the later posts of the hashtag {tag!r}", refusal)
            break
        known = len(posts)
        for row in page.data:
            if not (post := read_media(row)):
                yield ParseFailure("an Instagram post has no readable id")
            elif posts.setdefault(post.id, post) is post and (reel := reel_trend(post, len(posts))):
                reels += 1
                yield reel
        if not posts:
            if page.data:
                raise wrong_format("Instagram's list of posts")
            raise Refusal("empty", f"Instagram gave no posts for the hashtag {tag!r}", "Try another hashtag")
        # The cursor can be the same on every page, so only the ids show that the list has ended.
        after = page.after
        if not after or len(posts) == known or reels >= reels_wanted:
            break
    else:
        session.add_note(f"Instagram's hashtag {tag!r} was read no further than {_MOST_PAGES} pages")
    asked_as = tag if tag in map(_fold, query.hashtags) else None
    yield replace(hashtag_trend(name, posts.values(), theme), asked_as=asked_as)


async def _look_up(tag: str, query: Query, session: Session) -> tuple[str, str]:
    """Return a hashtag's id, which never changes, and its name as Instagram spells it."""
    key = f"instagram_hashtag:{tag}"
    if remembered := session.get(key):
        hashtag_id, _, name = remembered.partition(" ")
        return hashtag_id, name
    page = await call(query, session, "ig_hashtag_search", q=tag)
    if not page.data:
        raise Refusal("not_found", f"Instagram has no hashtag {tag!r}", "Check the spelling")
    hashtag_id, name = as_string(dig(page.data[0], "id")), as_string(dig(page.data[0], "name")) or tag
    if not (hashtag_id.isascii() and hashtag_id.isdigit()):
        raise wrong_format("Instagram's hashtag")
    session.set(key, f"{hashtag_id} {name}")
    return hashtag_id, name
