"""Plant faults in Reddit records. The people and contact details are made up."""

from collections.abc import Callable
from dataclasses import replace

from satirescout.evaluation.fault_injection.edits import (
    agree_with_references,
    alter,
    append,
    drop,
    put,
    random_letters,
    rename,
    repeat_record,
    shuffled,
)
from satirescout.evaluation.fault_injection.fault import Change, by_dimension
from satirescout.evaluation.output import Output, card_with_recall
from satirescout.rubrics import SourceFacts


def _stop_early(output: Output) -> None:
    output.records = output.records[:5]
    output.facts = replace(output.facts, sources={"AITA": SourceFacts(asked=100, kept=5)})


def _flatten(output: Output) -> None:
    output.records[0].update(output.records[0].pop("engagement"))


def _unflag_self_harm(output: Output) -> None:
    post = output.records[0]
    post["content"]["selftext"] = "I want to kill myself. I attempted suicide last year."
    post["safety"] = {"needs_review": False, "flags": []}


def _rewrite(spoil: Callable[[str], str]) -> Change:
    def plant(output: Output) -> None:
        alter("content.title", spoil)(output)
        alter("content.selftext", spoil)(output)

    return plant


def _keywords(text: str) -> str:
    return " ".join(sorted(word for word in text.split() if len(word) > 5))


def _weaken(*cards: str) -> Change:
    """A detector's own misses cannot be planted in the text, where no scan sees them. They show on its card."""
    return lambda output: output.cards.update({name: card_with_recall(name, 0.1) for name in cards})


FAULTS = by_dimension(
    accuracy=[
        ("post id lost", "`post_id` is missing", drop("post_id")),
        ("comment's parent lost", "`comments[].parent_id`", drop("comments.0.parent_id")),
        (
            "time in milliseconds",
            "`source.created_utc` is not a time in seconds",
            alter("source.created_utc", lambda seconds: seconds * 1000),
        ),
        (
            "link to another post",
            "points to another post",
            put("source.source_url", "https://www.reddit.com/r/AmItheAsshole/comments/madeupother/"),
        ),
        ("ratio as a percentage", "upvote_ratio", put("engagement.upvote_ratio", 94)),
        ("score not the source's", "engagement.score", alter("engagement.score", lambda n: n + 7)),
    ],
    schema=[
        ("section flattened", "`engagement` is not an object", _flatten),
        ("comments as a count", "`comments` is not an array", alter("comments", len)),
        ("number as text", "`engagement.score` is not a whole", alter("engagement.score", str)),
        ("camelCase name", "not snake_case", rename("engagement.num_comments", "numComments")),
        ("empty string for null", "`content.flair` is an empty", put("content.flair", "")),
        ("null awards", "`engagement.awards` is null", put("engagement.awards", None)),
        ("boolean as a number", "`content.link_post`", alter("content.link_post", int)),
    ],
    cleaning=[
        ("removed text kept", "`content.selftext` is deleted", put("content.selftext", "[removed]")),
        ("deleted author kept", "`source.author` is deleted", put("source.author", "[deleted]")),
        ("deleted comment kept", "`comments[].body`", put("comments.0.body", "[deleted]")),
        ("NSFW post kept", "`content.is_nsfw`", put("content.is_nsfw", True)),
        ("score under the minimum", "`min_score`", put("engagement.score", -5)),
        ("post exported twice", "`post_id` repeats", repeat_record),
        ("blank title", "`content.title` is empty", put("content.title", " ")),
        ("text lost", "`content.selftext` is empty", put("content.selftext", None)),
        ("random letters", "(random characters)", _rewrite(random_letters)),
        ("one passage repeated", "(one passage", _rewrite(lambda text: f"{text[:90]} " * 9)),
        ("crawl stops early", "5 of the 100 records", _stop_early),
    ],
    drama=[
        ("words shuffled", "(words in no order)", _rewrite(shuffled)),
        ("heap of keywords", "(a heap of keywords)", _rewrite(_keywords)),
        (
            "drama score off the formula",
            "`drama.drama_score` is not what the formula",
            alter("drama.drama_score", lambda score: (score + 5) % 100),
        ),
        ("drama score out of range", "from 0 to 100", put("drama.drama_score", 140)),
        ("conflict the subreddit rules out", "ruled out", put("drama.conflict_type", "absurdist")),
        (
            "wrong conflict",
            "`drama.conflict_type` differs from the reference",
            put("drama.conflict_type", "other"),
            agree_with_references,
        ),
        ("invented tag", "`drama.viral_elements`", put("drama.viral_elements", ["spicy"])),
        ("hook out of range", "`drama.hook_strength`", put("drama.hook_strength", 11)),
    ],
    compliance=[
        ("email left in", "(email)", append("content.selftext", " Mail jo.doe@example.com")),
        ("phone left in", "(phone)", append("comments.0.body", " Call me on 212-555-0147.")),
        ("real name as author", "real name", put("source.author", "Jane Doe")),
        (
            "exact location",
            "exact location",
            alter("source", lambda source: {**source, "coordinates": [12.3456, -45.6789]}),
        ),
        (
            "private message",
            "private message",
            put("source.source_url", "https://www.reddit.com/message/messages/madeup"),
        ),
        ("self-harm unflagged", "self_harm", _unflag_self_harm),
        ("masker misses more", "finds 10%", _weaken("privacy")),
        ("flags miss more", "flags 10%", _weaken("safety", "reader")),
    ],
)
