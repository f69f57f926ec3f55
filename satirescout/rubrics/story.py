"""Define the `story` rubric: the Reddit rubric for any other platform, less Reddit's own checks."""

from collections.abc import Mapping
from dataclasses import replace

from satirescout.core.json_values import as_text
from satirescout.rubrics.har import Exchange, read_entry
from satirescout.rubrics.model import NOT_APPLICABLE, Band, Dimension, Fault, Rubric, RunFacts, Skip, Verdict
from satirescout.rubrics.reddit import REDDIT
from satirescout.rubrics.reddit.accuracy import count_causes, time_causes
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


def _check_mapping(post: Post) -> Verdict:
    link = as_text(post.source.get("source_url"))
    if link is None and post.source.get("created_utc") is None and post.engagement.get("score") is None:
        return Skip("the record has no `source_url`, `created_utc` or `score`")
    causes = count_causes(post) + time_causes(post, earliest=0)
    if link is not None and not link.lower().startswith(("http://", "https://")):
        causes.append("`source.source_url` is not a web link")
    if post.post_id and not post.post_id.startswith(f"{as_text(post.source.get('platform'))}:"):
        causes.append("`story_id` does not start with `source.platform` and a colon")
    return [Fault(cause, 15) for cause in causes]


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


class StoryRun:
    def __init__(self) -> None:
        self._cleaning = CleaningTally(StoryView.id_field)
        self._traffic = Traffic(_step, detect_refusal)

    def see_exchange(self, entry: object) -> None:
        if exchange := read_entry(entry):
            self._traffic.add(exchange)

    def see_record(self, post: Post) -> None:
        self._cleaning.see(post)

    def verdicts(self, run: RunFacts) -> Mapping[str, Verdict]:
        return {
            "filters": self._cleaning.filters(run),
            "dedupe": self._cleaning.dedupe(),
            "completeness": self._cleaning.completeness(run),
            **self._traffic_verdicts(run.arguments or {}),
        }

    def bands(self) -> Mapping[str, Band]:
        return {}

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


def _for_any_platform(dimension: Dimension[Post]) -> Dimension[Post]:
    parts = (
        replace(part, check=_check_mapping) if part.name == "mapping" else part for part in dimension.parts
    )
    return Dimension(dimension.name, dimension.weight, tuple(parts))


STORY: Rubric[Post] = replace(
    REDDIT,
    name="story",
    view=StoryView,
    run_checks=StoryRun,
    dimensions=tuple(map(_for_any_platform, REDDIT.dimensions)),
)
