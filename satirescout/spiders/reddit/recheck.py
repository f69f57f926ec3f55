"""Check stored posts at their source, and fetch what a shortlist entry lacks: its first part and its comments."""

from pydantic import Field

from satirescout.analysis.similarity import is_sequel, linked_posts, original_of
from satirescout.library.withdrawals import Withdrawal, withdrawal_of
from satirescout.pipelines.filter import drop_reason
from satirescout.records import RedditPost
from satirescout.records.run import RECHECK_RUN
from satirescout.sources.exchange import ParseFailure, Refusal
from satirescout.sources.reddit.endpoints import PAGE_SIZE
from satirescout.spiders.progress import Quota, SourceProgress
from satirescout.spiders.reddit.arguments import RedditArguments
from satirescout.spiders.reddit.route import Posts, RedditRoute
from satirescout.spiders.reddit.spider import RedditSpider

_MOST_LINKS = 5
# After so many refusals, each with its retries, the shortlist goes out without the rest.
_MOST_REFUSALS = 2


class RecheckSpider(RedditSpider):
    """Ask which posts are deleted or marked adult. It has no name, so that `scrapy crawl` cannot run it."""

    name = ""
    source_name = "reddit"

    def plan_sources(self) -> list[SourceProgress]:
        super().plan_sources()
        self._unasked = list(self.arguments.post)
        self.answered: set[str] = set()
        self.withdrawals: list[Withdrawal] = []
        return [SourceProgress(self.source_name, {"": Quota(0)})]

    def open_routes(self) -> list[RedditRoute]:
        """Return the routes that can look posts up by id."""
        usable = ("json",) if self.arguments.route == "web" else ("api", "archive")
        return [route for route in super().open_routes() if route.name in usable]

    async def read_by(self, route: RedditRoute, source: SourceProgress) -> Posts:
        async for post in self._live_posts(route, source):
            if isinstance(post, ParseFailure):
                yield post

    async def _live_posts(self, route: RedditRoute, source: SourceProgress) -> Posts:
        while self._unasked:
            source.requests_left = len(self._unasked) / PAGE_SIZE
            asked = self._unasked[:PAGE_SIZE]
            for post in await route.posts(asked):
                if isinstance(post, ParseFailure):
                    yield post
                elif post.post_id in asked:
                    source.read += 1
                    self.answered.add(post.post_id)
                    if withdrawal := withdrawal_of(post, drop_reason(post, self.filters)):
                        self.withdrawals.append(withdrawal)
                    else:
                        yield post
            del self._unasked[:PAGE_SIZE]


class ShortlistArguments(RedditArguments):
    leads: list[str] = Field([], description="The id of each candidate entry, of any kind, best first.")
    incomplete: list[str] = Field([], description="The leads that lack their first part.")
    uncommented: list[str] = Field([], description="The leads that lack comments.")


class ShortlistSpider(RecheckSpider):
    """Check the candidates, then complete the first `limit` that survive. The library gets each post as it is now."""

    source_name = "check of the listed posts"
    arguments_model = ShortlistArguments
    arguments: ShortlistArguments

    def plan_sources(self) -> list[SourceProgress]:
        self.name = RECHECK_RUN
        self.completed: set[str] = set()
        """The leads for which nothing more is to be asked."""
        self._refusals = 0
        return super().plan_sources()

    def requests_left(self) -> float:
        wanted = set(self.arguments.leads[: self.arguments.limit]) - self.completed
        return len(wanted.intersection(self.arguments.uncommented))

    async def read_by(self, route: RedditRoute, source: SourceProgress) -> Posts:
        live: dict[str, RedditPost] = {}
        async for post in self._live_posts(route, source):
            if isinstance(post, ParseFailure):
                yield post
            else:
                live[post.post_id] = post
        arguments, places = self.arguments, self.arguments.limit
        gone = self.answered - set(live)
        for lead_id in (each for each in arguments.leads if each not in gone):
            if not places or len(self.completed) >= 2 * arguments.limit:
                break
            self.completed.add(lead_id)
            lead = live.get(lead_id)
            if lead and lead_id in arguments.incomplete:
                parts = await self._earlier_parts(lead, route, source)
                if not parts:
                    continue
                live = {part.post_id: part for part in parts} | live
                lead = live[parts[0].post_id]
                self.answered.update(part.post_id for part in parts)
                self.completed.add(lead.post_id)
            if lead and (lead_id in arguments.uncommented or lead.post_id != lead_id):
                await self._add_comments(lead, route, source)
            places -= 1
        for post in live.values():
            yield post

    async def _earlier_parts(
        self, update: RedditPost, route: RedditRoute, source: SourceProgress
    ) -> list[RedditPost]:
        """Fetch the first part by the update's links, or else by its author. It comes before any other parts."""

        def usable(posts: list[RedditPost | ParseFailure]) -> list[RedditPost]:
            return [each for each in posts if isinstance(each, RedditPost) and self._would_keep(each)]

        if self._refusals >= _MOST_REFUSALS:
            return []
        try:
            links = [each for each in dict.fromkeys(linked_posts(update)) if each != update.post_id]
            found = usable(await route.posts(links[:_MOST_LINKS])) if links else []
            if not original_of(update, found) and update.author:
                found = usable(await route.posts_by(update.author))
        except Refusal as refusal:
            self._note_refusal(source, "first parts", refusal)
            return []
        first = original_of(update, found)
        between = (each for each in filter(is_sequel, found) if original_of(each, found) is first)
        return [first, *between] if first else []

    async def _add_comments(self, post: RedditPost, route: RedditRoute, source: SourceProgress) -> None:
        if post.engagement.num_comments == 0 or self._refusals >= _MOST_REFUSALS:
            return
        try:
            fetched = await route.thread(post.post_id)
        except Refusal as refusal:
            self._note_refusal(source, "comments", refusal)
            return
        # The verdict is in the best top-level comments, and the archive does not send those first.
        top_level = f"t3_{post.post_id}"
        fetched.thread.comments.sort(
            key=lambda each: (0, -(each.score or 0)) if each.parent_id == top_level else (1, 0)
        )
        self._comments.attach(post, source, route, fetched)

    def _note_refusal(self, source: SourceProgress, what: str, refusal: Refusal) -> None:
        self._refusals += 1
        source.mark_partial(f"some {what} could not be fetched: {refusal.cause}")
