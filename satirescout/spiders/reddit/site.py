"""Read Reddit's own hosts: the OAuth API, and the logged-out JSON, old HTML and Atom."""

import math
from dataclasses import replace
from time import monotonic

from satirescout.middlewares.policy import RequestPolicy
from satirescout.records import RedditPost
from satirescout.sources.exchange import ParseFailure, Refusal, SourceRequest, SourceResponse, stuck_cursor
from satirescout.sources.reddit.endpoints import (
    PAGE_SIZE,
    Listing,
    Step,
    author_request,
    info_request,
    listing_request,
    more_request,
    thread_request,
    token_request,
)
from satirescout.sources.reddit.page import More, Thread
from satirescout.sources.reddit.read import read_listing, read_more, read_thread, read_token
from satirescout.sources.reddit.refusals import detect_refusal
from satirescout.spiders.progress import SourceProgress
from satirescout.spiders.reddit.route import SLOT, FetchedThread, Posts, RouteContext

_PAGES = RequestPolicy("reddit.com", detect_refusal, slot=SLOT, shared=True)
_API = replace(_PAGES, documented=True)
_TOKEN_MARGIN = 60
# Reddit ends a listing at 1,000 posts, and leaves the removed ones out of that count.
_LONGEST_LISTING = 1000
_NEARLY_LONGEST = 800
_MOST_BARREN_STUBS = 3
_CAPPED = "Reddit ends a listing at about 1,000 posts; -a route=archive reaches further back"


class SiteRoute:
    def __init__(self, step: Step, context: RouteContext) -> None:
        self._step = step
        self._context = context

    @property
    def name(self) -> str:
        return self._step

    async def listing(self, source: SourceProgress, subreddit: str | None) -> Posts:
        arguments = self._context.arguments
        listing = Listing(subreddit, arguments.sort, arguments.time, arguments.query)
        after, count = None, 0
        cursors: set[str] = set()
        listed: set[str] = set()
        barren_pages = 0
        while True:
            source.requests_left = math.ceil(((source.asked or _LONGEST_LISTING) - source.kept) / PAGE_SIZE)
            response = await self._fetch(listing_request(self._step, listing, after=after, count=count))
            source.requests_left = 0
            page = read_listing(response, self._step, self._context.now)
            for post in page.posts:
                yield post
            if self._past_since(page.posts[-1] if page.posts else None):
                return
            ids = {post.post_id for post in page.posts if isinstance(post, RedditPost)}
            barren_pages = barren_pages + 1 if ids <= listed else 0
            listed |= ids
            if page.after is None:
                if len(listed) >= _NEARLY_LONGEST:
                    source.add_note(_CAPPED)
                return
            if page.after in cursors or barren_pages >= _LONGEST_LISTING // PAGE_SIZE:
                if self._step == "rss":
                    return  # A feed never says that it has ended; it repeats itself.
                raise stuck_cursor("the listing")
            cursors.add(page.after)
            after, count = page.after, count + len(page.posts)

    async def post(self, post_id: str) -> FetchedThread:
        return await self.thread(post_id)

    async def posts(self, post_ids: list[str]) -> list[RedditPost | ParseFailure]:
        return read_listing(
            await self._fetch(info_request(self._step, post_ids)), self._step, self._context.now
        ).posts

    async def posts_by(self, author: str) -> list[RedditPost | ParseFailure]:
        response = await self._fetch(author_request(self._step, author))
        return read_listing(response, self._step, self._context.now).posts

    async def thread(self, post_id: str) -> FetchedThread:
        wanted = self._context.arguments.comments
        response = await self._fetch(thread_request(self._step, post_id, comments=wanted))
        thread = read_thread(response, self._step, self._context.now)
        if self._step in ("api", "json") and thread.post and self._context.would_keep(thread.post):
            try:
                await self._expand(post_id, thread, wanted)
            except Refusal as refusal:
                return FetchedThread(thread, cut=refusal)
        return FetchedThread(thread)

    async def _fetch(self, request: SourceRequest) -> SourceResponse:
        return await self._context.fetch(request, _PAGES)

    def _past_since(self, last: object) -> bool:
        arguments = self._context.arguments
        if arguments.sort != "new" or arguments.since is None or not isinstance(last, RedditPost):
            return False
        return (last.source.created_utc or math.inf) < arguments.since.timestamp()

    async def _expand(self, post_id: str, thread: Thread, wanted: int) -> None:
        """Expand `more` stubs, one request at a time, until there are enough live comments."""
        known = {comment.comment_id for comment in thread.comments}
        opened: set[str] = set()
        barren = 0
        while barren < _MOST_BARREN_STUBS and sum(comment.is_live() for comment in thread.comments) < wanted:
            # Stubs are pooled: a large thread has hundreds that hide one reply each.
            hidden = [child for stub in thread.more for child in stub.children]
            children = [each for each in dict.fromkeys(hidden) if each not in known and each not in opened]
            del children[PAGE_SIZE:]
            deeper = next(
                (stub for stub in thread.more if not stub.children and stub.parent_id not in opened), None
            )
            if children:
                opened.update(children)
                found = read_more(await self._fetch(more_request(self._step, post_id, children)))
            elif deeper:
                opened.add(deeper.parent_id)
                found = await self._continue(post_id, deeper, wanted)
            else:
                thread.more.clear()
                break
            fresh = [comment for comment in found.comments if comment.comment_id not in known]
            barren = 0 if fresh else barren + 1
            thread.comments.extend(fresh)
            known.update(comment.comment_id for comment in found.comments)
            thread.more.extend(found.more)
            thread.notes.extend(note for note in found.notes if note not in thread.notes)

    async def _continue(self, post_id: str, stub: More, wanted: int) -> Thread:
        request = thread_request(
            self._step, post_id, comments=wanted, focus=stub.parent_id.removeprefix("t1_")
        )
        return read_thread(await self._fetch(request), self._step, self._context.now)


class ApiRoute(SiteRoute):
    def __init__(self, context: RouteContext, client_id: str, secret: str) -> None:
        super().__init__("api", context)
        self._grant = token_request(client_id, secret)
        self._token = ""
        self._expires = -math.inf

    async def _fetch(self, request: SourceRequest) -> SourceResponse:
        try:
            return await self._fetch_with_token(request)
        except Refusal as refusal:
            if refusal.code != "bad_token" or not self._token:
                raise
        # A token can be withdrawn before its time, so a 401 earns one fresh token.
        self._expires = -math.inf
        return await self._fetch_with_token(request)

    async def _fetch_with_token(self, request: SourceRequest) -> SourceResponse:
        if monotonic() >= self._expires:
            self._token = ""
            token = read_token(await self._context.fetch(self._grant, _API, free=True))
            self._token, self._expires = token.value, monotonic() + token.expires_in - _TOKEN_MARGIN
        headers = {**request.headers, "Authorization": f"bearer {self._token}"}
        return await self._context.fetch(replace(request, headers=headers), _API)
