"""Run the Reddit checks that span records and traffic."""

from collections.abc import Mapping

from satirescout.rubrics.har import read_entry
from satirescout.rubrics.model import NOT_APPLICABLE, Fault, RunChecks, RunFacts, Skip, Verdict
from satirescout.rubrics.reddit.cleaning import CleaningTally
from satirescout.rubrics.reddit.endpoints import check_endpoints
from satirescout.rubrics.reddit.politeness import check_headers, check_pace, check_platform, check_recovery
from satirescout.rubrics.reddit.post import Post
from satirescout.rubrics.reddit.responses import ResponseTally
from satirescout.rubrics.reddit.traffic import Traffic, is_for_reddit

_TRAFFIC_PARTS = ("endpoints", "pace", "headers", "recovery", "platform")
_LACKING = Skip("no readable request for Reddit's posts is in evidence")


class RedditRun(RunChecks[Post]):
    def __init__(self) -> None:
        self._cleaning = CleaningTally()
        self._responses = ResponseTally()
        self._traffic = Traffic()
        self._unreadable = self._elsewhere = 0

    def see_exchange(self, entry: object) -> None:
        if (exchange := read_entry(entry)) is None:
            self._unreadable += 1
        elif self._traffic.add(exchange).status == 200 and is_for_reddit(exchange.url):
            self._responses.see_response(exchange.response.body)

    def see_record(self, post: Post) -> None:
        self._cleaning.see(post)
        self._responses.see_record(post)

    def verdicts(self, run: RunFacts) -> Mapping[str, Verdict]:
        traffic = self._traffic_verdicts(run.arguments or {})
        return {"mapping": self._responses.verdict(), **self._cleaning.verdicts(run), **traffic}

    def _traffic_verdicts(self, arguments: Mapping[str, object]) -> Mapping[str, Verdict]:
        traffic = self._traffic
        self._elsewhere += traffic.leave_out_other_sites()
        if not traffic.requests:
            return dict.fromkeys(_TRAFFIC_PARTS, NOT_APPLICABLE if arguments.get("file") else _LACKING)
        platform = check_platform(traffic)
        if self._unreadable:
            platform.append(Fault(f"HAR entries with no URL or time were left out ({self._unreadable})"))
        if self._elsewhere:
            platform.append(Fault(f"Requests to other sites were left out ({self._elsewhere})"))
        verdicts = {
            "endpoints": check_endpoints(traffic, arguments),
            "pace": check_pace(traffic),
            "headers": check_headers(traffic),
            "recovery": check_recovery(traffic, arguments),
            "platform": platform,
        }
        if any(request.step not in ("robots", "token") for request in traffic.requests):
            return verdicts
        # The records came from requests that are not in evidence, so finding no fault proves nothing.
        return {
            part: _LACKING if isinstance(verdict, Skip) or not any(each.cost for each in verdict) else verdict
            for part, verdict in verdicts.items()
        }
