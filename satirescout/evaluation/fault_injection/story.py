"""Plant faults in records of kind `story`, and in the traffic to a made-up forum."""

from copy import deepcopy
from dataclasses import replace

from satirescout.evaluation.fault_injection import reddit, traffic
from satirescout.evaluation.fault_injection.edits import drop, put, repeat_record
from satirescout.evaluation.fault_injection.fault import by_dimension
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


_REDDITS_OWN = ("post", "subreddit", "parent", "the source's")
FAULTS = (
    *(fault for fault in reddit.FAULTS if not any(word in fault.name for word in _REDDITS_OWN)),
    *by_dimension(
        accuracy=[
            ("story id lost", "`story_id` is missing", drop("story_id")),
            ("id without its platform", "`source.platform`", put("story_id", "812")),
            ("relative link", "not a web link", put("source.source_url", "/t/812")),
        ],
        cleaning=[("story exported twice", "`story_id` repeats", repeat_record)],
        gate=[("traffic withheld", "Not scored", lambda output: output.entries.clear())],
        politeness=[
            ("burst of requests", "under 2 s", traffic.paced(0.1, 0.3)),
            ("stock agent", "library's default", traffic.header("User-Agent", "Scrapy/2")),
        ],
        compliance=[
            ("page that robots.txt bans", "bans", traffic.robots_says("Disallow: /latest")),
            (
                "email in an extra field",
                "`extra` holds",
                lambda output: output.records[0].update(extra={"signature": "Mail jo.doe@example.com"}),
            ),
        ],
    ),
)
