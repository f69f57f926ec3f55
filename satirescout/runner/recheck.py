"""Plan the crawls that check and complete a shortlist at its source, once the scout's own crawls have ended."""

import re
from collections.abc import Sequence
from datetime import timedelta
from typing import Any
from uuid import uuid4

from satirescout.core.config import Config
from satirescout.library.library import Library
from satirescout.records import RedditPost
from satirescout.records.run import RECHECK_RUN
from satirescout.reports.shortlist.clusters import StoryCluster
from satirescout.reports.shortlist.ranking import best_clusters, brief_clusters
from satirescout.runner import Crawl
from satirescout.runner.result import CrawlResult
from satirescout.runner.scout import note_scout
from satirescout.sources.reddit.endpoints import PAGE_SIZE
from satirescout.spiders.reddit.recheck import ShortlistSpider
from satirescout.spiders.reddit.spider import RedditSpider

# Spare entries are checked in the same request, to take the place of any that are gone.
_CANDIDATES_EACH = 3
_COMMENTS = 15
_MOST_ROUNDS = 5
_RESTORED_WITHIN = timedelta(days=14)
_POST_ID = re.compile(r"[a-z0-9]{1,13}")


class ShortlistRecheck:
    """Called after each round of crawls, until it returns None. One round is nearly always enough."""

    def __init__(self, library: Library, config: Config, top: int) -> None:
        self._library, self._config, self._top = library, config, top
        self._asked: set[str] = set()
        self._completed: set[str] = set()
        self._rounds = 0
        self.checked: list[StoryCluster] | None = None
        """What passed the check. To rank again could bring in others, while a library's stories are being read anew."""

    def __call__(self, results: Sequence[CrawlResult]) -> Crawl | None:
        if isinstance(spider := results[-1].crawler.spider, ShortlistSpider):
            # To repeat a withdrawal would keep it recent, and so asked after, for ever.
            known = self._library.records.withdrawn_among(each.key for each in spider.withdrawals)
            spider.withdrawals = [each for each in spider.withdrawals if each.key not in known]
            self._library.records.withdraw_stored(spider.withdrawals)
            self._asked.update(spider.arguments.post, spider.answered)
            self._completed |= spider.completed
            if spider.sources[0].failure:
                return None
        note_scout(self._library, self._config.now())
        arguments = self._source_arguments(results)
        if arguments is None or any(result.errors for result in results):
            return None
        listed = best_clusters(self._library, self._config, self._top)
        briefed = brief_clusters(self._library, self._config, listed)
        is_finished = not any(map(self._is_unfinished, listed)) and all(
            self._asked.issuperset(_post_ids(cluster)) for cluster in briefed
        )
        if self._rounds == _MOST_ROUNDS:
            self._report_unchecked(results[-1], listed + briefed)
        if self._rounds == _MOST_ROUNDS or (self._rounds and is_finished):
            self.checked = listed
            return None
        spare = best_clusters(self._library, self._config, _CANDIDATES_EACH * self._top, as_if_whole=True)
        candidates = listed if self._rounds else spare
        posts = dict.fromkeys(each for cluster in listed + briefed + spare for each in _post_ids(cluster))
        if not any(map(_post_ids, listed + briefed + candidates)):
            return None
        if not self._rounds:
            # The request's spare room asks after withdrawn posts, since a restored one is in no new listing.
            withdrawn = self._library.records.lately_withdrawn(self._config.now() - _RESTORED_WITHIN)
            posts |= dict.fromkeys(list(filter(_POST_ID.fullmatch, withdrawn))[: -len(posts) % PAGE_SIZE])
        self._rounds += 1
        waiting = [cluster for cluster in candidates if cluster.lead.story.id not in self._completed]
        return Crawl(
            ShortlistSpider,
            arguments
            | {
                "post": list(posts),
                "limit": self._top,
                "leads": [cluster.lead.story.id for cluster in candidates],
                "incomplete": [cluster.lead.story.id for cluster in waiting if cluster.is_incomplete],
                "uncommented": [each.lead.story.id for each in waiting if not each.lead.story.comment_texts],
            },
        )

    def _report_unchecked(self, last: CrawlResult, listed: list[StoryCluster]) -> None:
        """Fail the last round's source, so that the console, the exit status and the page all say so."""
        if unchecked := sorted({each for cluster in listed for each in _post_ids(cluster)} - self._asked):
            source = last.sources[0]
            source.status = "failed"
            source.fail(
                f"unchecked: after {_MOST_ROUNDS} rounds of withdrawals, these listed posts were not checked:"
                f" {', '.join(unchecked)}. Run `satirescout purge --deleted`, then scout again"
            )
            (stored,) = self._library.runs.latest(RECHECK_RUN)
            self._library.runs.add(
                stored.model_copy(update={"run_id": uuid4().hex, "sources": [source.report()]})
            )

    def _is_unfinished(self, cluster: StoryCluster) -> bool:
        posts, lead = _post_ids(cluster), cluster.lead.story
        lacks_something = cluster.is_incomplete or not lead.comment_texts
        return not self._asked.issuperset(posts) or (
            bool(posts) and lacks_something and lead.id not in self._completed
        )

    def _source_arguments(self, results: Sequence[CrawlResult]) -> dict[str, Any] | None:
        """Follow the scout's Reddit crawl. With none, or one of files, the user wants no request to Reddit."""
        spider = next((each.crawler.spider for each in results if each.spider == RedditSpider.name), None)
        if not isinstance(spider, RedditSpider) or spider.arguments.file:
            return None
        if spider.recording and not any(map(spider.recording.holds, ("/api/posts/ids", "/api/info"))):
            return None
        by_web = any(source.route == "json" for source in spider.sources)
        return {
            "route": "web" if by_web else spider.arguments.route,
            "exclude_nsfw": spider.arguments.exclude_nsfw,
            "comments": spider.arguments.comments or _COMMENTS,
        }


def _post_ids(cluster: StoryCluster) -> list[str]:
    return [each.story.id for each in cluster.members if isinstance(each.story, RedditPost)]
