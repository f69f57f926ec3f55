"""Page through Stack Exchange sites by their API, for `scrapy crawl stackexchange`."""

from collections import defaultdict
from collections.abc import AsyncGenerator, Iterator
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from satirescout.core.config import Config
from satirescout.library.connection import library_of
from satirescout.middlewares.budget import BUDGET_SPENT
from satirescout.middlewares.policy import RequestPolicy
from satirescout.records import StoryRecord
from satirescout.sources.exchange import ParseFailure, Refusal, SourceRequest, SourceResponse
from satirescout.sources.stackexchange.endpoints import (
    API_HOST,
    LAST_KEYLESS_PAGE,
    PAGE_SIZE,
    Listing,
    answers_request,
)
from satirescout.sources.stackexchange.read import Answer, Question, read_answers, read_questions, read_saved
from satirescout.sources.stackexchange.refusals import PAGE_CAP, detect_refusal, wait_asked_for
from satirescout.sources.story_rows import StoryRow
from satirescout.spiders.progress import SourceProgress
from satirescout.spiders.stackexchange.arguments import DEFAULT_SITES, StackExchangeArguments
from satirescout.spiders.stackexchange.quota import DailyQuota
from satirescout.spiders.story_spider import StoryRows, StorySpider

Page = list[Question | ParseFailure]

# The archive hardly changes, so each day's scout takes the best questions that the library lacks.
_IN_THE_SCOUT = {"limit": 10, "only_new": True}


class StackExchangeSpider(StorySpider[StackExchangeArguments]):
    name = "stackexchange"
    arguments_model = StackExchangeArguments

    @classmethod
    def scout_arguments(cls, given: dict[str, Any], config: Config) -> dict[str, Any] | None:
        return super().scout_arguments(given if given.get("file") else _IN_THE_SCOUT | given, config)

    @classmethod
    def probes(cls) -> list[dict[str, Any]]:
        return [{"site": DEFAULT_SITES[0]}]

    def read_saved(self, path: Path) -> Iterator[StoryRow]:
        return read_saved(path, self.started_at)

    def is_from_a_named_source(self, story: StoryRecord) -> bool:
        sites, tags = self.arguments.site, self.arguments.tagged
        return (not sites or story.source.community in sites) and set(tags) <= set(story.extra["tags"])

    async def read_live(self, source: SourceProgress) -> StoryRows:
        async for page in self._pages(source):
            answers: dict[int, list[Answer]] = {}
            for place, question in enumerate(page):
                if isinstance(question, ParseFailure):
                    yield question
                    continue
                if question.id not in answers and self._wants_answers(question):
                    answers |= await self._answers(source, page[place:])
                yield question.story(self.started_at, "api", answers.get(question.id, ()))

    async def _pages(self, source: SourceProgress) -> AsyncGenerator[Page, None]:
        """Page to the end. Past the keyless page cap, go on by date, in windows of that many pages."""
        arguments = self.arguments
        since = int(arguments.since.timestamp()) if arguments.since else None
        until = int(arguments.until.timestamp()) - 1 if arguments.until else None
        tags = tuple(arguments.tagged)
        listing = Listing(source.name, arguments.sort, tags, since, until, arguments.min_score)
        seen: set[int] = set()
        in_window: set[int] = set()
        number, oldest = 1, None
        while True:
            try:
                rows, has_more = read_questions(await self._get(source, listing.request(number)))
            except Refusal as refusal:
                if refusal.code != PAGE_CAP or number == 1:
                    raise
                number = LAST_KEYLESS_PAGE
            else:
                source.route = "api"
                questions = [row for row in rows if isinstance(row, Question)]
                ids = {question.id for question in questions}
                yield [row for row in rows if isinstance(row, ParseFailure) or row.id not in seen]
                if not has_more:
                    return
                if ids <= in_window:
                    raise _stuck()
                seen, in_window = seen | ids, in_window | ids
                dates = (question.item.published_at for question in reversed(questions))
                oldest = next((int(date.timestamp()) for date in dates if isinstance(date, datetime)), None)
            if number < LAST_KEYLESS_PAGE:
                number += 1
                continue
            if listing.sort != "creation":
                source.add_note(
                    f"past the keyless page cap, questions come by date and not by {listing.sort}"
                )
                listing = replace(listing, sort="creation")
            elif oldest is None or oldest == listing.todate:
                raise _stuck()
            else:
                listing = replace(listing, todate=oldest)
            number, in_window = 1, set()

    def _wants_answers(self, row: Question | ParseFailure) -> bool:
        if not self.arguments.comments or isinstance(row, ParseFailure) or row.item.num_comments == 0:
            return False
        return self.will_keep(row.story(self.started_at, "api"))

    async def _answers(self, source: SourceProgress, rows: Page) -> dict[int, list[Answer]]:
        """Fetch the best answers of as many of these questions as `limit` still has room for, all at once."""
        quota = source.quotas[""]
        room = max(1, quota.limit - quota.kept - quota.in_flight) if quota.limit else PAGE_SIZE
        ids = [row.id for row in rows if isinstance(row, Question) and self._wants_answers(row)][:room]
        found: dict[int, list[Answer]] = defaultdict(list)
        try:
            for number in range(1, LAST_KEYLESS_PAGE + 1):
                page = read_answers(await self._get(source, answers_request(source.name, ids, number)))
                for answer in page.rows:
                    found[answer.question_id].append(answer)
                if not page.has_more or all(len(found[each]) >= self.arguments.comments for each in ids):
                    break
        except Refusal as refusal:
            if refusal.code == BUDGET_SPENT:
                source.cut_short(refusal)
            else:
                source.fail(f"{refusal.code}: answers are missing, as {refusal.cause}. {refusal.advice}.")
        return {each: found[each][: self.arguments.comments] for each in ids}

    async def _get(self, source: SourceProgress, request: SourceRequest) -> SourceResponse:
        source.requests_left = 1
        with self.breaker.guard("api"):
            return await self.fetch(request, self._policy)

    @cached_property
    def _policy(self) -> RequestPolicy:
        library = None if self.recording else library_of(self.crawler)
        quota = DailyQuota(library.kv if library else None, self.config.now)

        def wait_after(answer: SourceResponse) -> float:
            quota.note(answer)
            return wait_asked_for(answer)

        return RequestPolicy(
            API_HOST,
            detect_refusal,
            slot=API_HOST,
            documented=True,
            shared=True,
            before_sending=quota.spend,
            wait_after=wait_after,
        )


def _stuck() -> Refusal:
    return Refusal(
        "stuck_cursor", "Stack Exchange says there is more, and sends nothing new", "Try again later"
    )
