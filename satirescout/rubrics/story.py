"""Define the `story` rubric: the Reddit rubric for any other platform, less Reddit's own checks."""

from collections.abc import Mapping
from dataclasses import replace

from satirescout.rubrics.har import Exchange, read_entry
from satirescout.rubrics.model import NOT_APPLICABLE, Fault, Rubric, RunChecks, RunFacts, Skip, Verdict
from satirescout.rubrics.reddit import REDDIT
from satirescout.rubrics.reddit.cleaning import CleaningTally
from satirescout.rubrics.reddit.politeness import check_pace, check_platform, check_recovery, is_honest_agent
from satirescout.rubrics.reddit.post import Post
from satirescout.rubrics.reddit.traffic import Step, Traffic, by_cause
from satirescout.sources.satire.refusals import detect_refusal

_TRAFFIC_PARTS = ("pace", "headers", "recovery", "platform")
# Their own terms govern these, not robots.txt.
_DOCUMENTED_APIS = ("api.stackexchange.com",)


class StoryView(Post):
    kind, id_field = "story", "story_id"


def _step(exchange: Exchange) -> Step:
    if exchange.url.path == "/robots.txt":
        return "robots"
    return "api" if exchange.url.hostname in _DOCUMENTED_APIS else "page"


def _check_headers(traffic: Traffic) -> Verdict:
    """A small site is owed one agent that says who is asking. A browser's is accepted on pages, as on Reddit."""
    return by_cause(
        Fault("`User-Agent` is a library's default: it does not name the project", 20)
        for request in traffic.requests
        if not is_honest_agent(request.agent) and not (request.step != "api" and "Mozilla/" in request.agent)
    )


class StoryRun(RunChecks[Post]):
    def __init__(self) -> None:
        self._cleaning = CleaningTally(StoryView.id_field)
        self._traffic = Traffic(_step, detect_refusal)

    def see_exchange(self, entry: object) -> None:
        if exchange := read_entry(entry):
            self._traffic.add(exchange)

    def see_record(self, post: Post) -> None:
        self._cleaning.see(post)

    def verdicts(self, run: RunFacts) -> Mapping[str, Verdict]:
        return {**self._cleaning.verdicts(run), **self._traffic_verdicts(run.arguments or {})}

    def _traffic_verdicts(self, arguments: Mapping[str, object]) -> Mapping[str, Verdict]:
        traffic = self._traffic
        if all(request.step == "robots" for request in traffic.requests):
            lacking = NOT_APPLICABLE if arguments.get("file") else Skip("no request is in evidence")
            return dict.fromkeys(_TRAFFIC_PARTS, lacking)
        return {
            "pace": check_pace(traffic),
            "headers": _check_headers(traffic),
            "recovery": check_recovery(traffic, arguments),
            "platform": check_platform(traffic),
        }


STORY: Rubric[Post] = replace(REDDIT, name="story", view=StoryView, run_checks=StoryRun)
