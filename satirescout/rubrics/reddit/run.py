"""The Reddit checks across records and on traffic."""

from collections.abc import Mapping

from satirescout.rubrics.model import RunFacts, Verdict
from satirescout.rubrics.reddit.cleaning import CleaningTally
from satirescout.rubrics.reddit.post import Post


class RedditRun:
    def __init__(self) -> None:
        self._cleaning = CleaningTally()

    def see_exchange(self, entry: object) -> None:
        """Traffic is not judged yet."""

    def see_record(self, post: Post) -> None:
        self._cleaning.see(post)

    def verdicts(self, run: RunFacts) -> Mapping[str, Verdict]:
        return {
            "filters": self._cleaning.filters(run),
            "dedupe": self._cleaning.dedupe(),
            "completeness": self._cleaning.completeness(run),
        }
