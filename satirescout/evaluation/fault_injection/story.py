"""Plant faults in records of kind `story`, and in the traffic to a made-up forum."""

from copy import deepcopy
from dataclasses import replace

from satirescout.evaluation.fault_injection import reddit, traffic
from satirescout.evaluation.fault_injection.edits import drop, put, repeat_record
from satirescout.evaluation.fault_injection.fault import InjectedFault
from satirescout.evaluation.output import Output

_FORUM = "https://forum.example"


def as_forum_crawl(posts: Output) -> Output:
    """Recast a Reddit crawl as a polite one of a forum, so that the `story` rubric has good output to spoil."""
    output = Output("story", deepcopy(posts.records), facts=replace(posts.facts, arguments={"min_score": 0}))
    for story in output.records:
        thread, source = story.pop("post_id"), story["source"]
        story.update(kind="story", story_id=f"forum:{thread}")
        source.update(platform="forum", community=source.pop("subreddit"), source_url=f"{_FORUM}/t/{thread}")
        source.update(licence=None, credit=None)
    traffic.browse(output, [traffic.entry(f"/latest?page={page}", site=_FORUM) for page in range(6)])
    return output


_AS_ON_REDDIT = {
    *(
        "time in milliseconds",
        "section flattened",
        "camelCase name",
        "empty string for null",
        "removed text kept",
    ),
    *("NSFW post kept", "blank title", "crawl stops early", "drama score off the formula", "wrong conflict"),
    *("random letters", "words shuffled", "heap of keywords", "one passage repeated", "email left in"),
    *(
        "self-harm unflagged",
        "masker misses more",
        "flags miss more",
        "traffic withheld",
        "burst of requests",
    ),
}
FAULTS = (
    *(fault for fault in reddit.FAULTS + traffic.FAULTS if fault.name in _AS_ON_REDDIT),
    InjectedFault("story id lost", "accuracy", "`story_id` is missing", drop("story_id")),
    InjectedFault("id without its platform", "accuracy", "`source.platform`", put("story_id", "812")),
    InjectedFault("relative link", "accuracy", "not a web link", put("source.source_url", "/t/812")),
    InjectedFault("story exported twice", "cleaning", "`story_id` repeats", repeat_record),
    InjectedFault("stock agent", "politeness", "library's default", traffic.header("User-Agent", "Scrapy/2")),
    InjectedFault(
        "page that robots.txt bans", "compliance", "bans", traffic.robots_says("Disallow: /latest")
    ),
    InjectedFault(
        "email in an extra field",
        "compliance",
        "`extra` holds",
        lambda output: output.records[0].update(extra={"signature": "Mail jo.doe@example.com"}),
    ),
)
