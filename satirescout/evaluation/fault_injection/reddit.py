"""Faults in Reddit records. The people and contact details are made up."""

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
from satirescout.evaluation.fault_injection.fault import Change, InjectedFault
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


FAULTS = (
    InjectedFault("post id lost", "accuracy", "`post_id` is missing", drop("post_id")),
    InjectedFault(
        "comment's parent lost", "accuracy", "`comments[].parent_id`", drop("comments.0.parent_id")
    ),
    InjectedFault(
        "time in milliseconds",
        "accuracy",
        "`source.created_utc` is not a time in seconds",
        alter("source.created_utc", lambda seconds: seconds * 1000),
    ),
    InjectedFault(
        "link to another post",
        "accuracy",
        "points to another post",
        put("source.source_url", "https://www.reddit.com/r/AmItheAsshole/comments/madeupother/"),
    ),
    InjectedFault("ratio as a percentage", "accuracy", "upvote_ratio", put("engagement.upvote_ratio", 94)),
    InjectedFault(
        "score not the source's", "accuracy", "engagement.score", alter("engagement.score", lambda n: n + 7)
    ),
    InjectedFault("section flattened", "schema", "`engagement` is not an object", _flatten),
    InjectedFault("comments as a count", "schema", "`comments` is not an array", alter("comments", len)),
    InjectedFault(
        "number as text", "schema", "`engagement.score` is not a whole", alter("engagement.score", str)
    ),
    InjectedFault(
        "camelCase name", "schema", "not snake_case", rename("engagement.num_comments", "numComments")
    ),
    InjectedFault("empty string for null", "schema", "`content.flair` is an empty", put("content.flair", "")),
    InjectedFault("null awards", "schema", "`engagement.awards` is null", put("engagement.awards", None)),
    InjectedFault("boolean as a number", "schema", "`content.link_post`", alter("content.link_post", int)),
    InjectedFault(
        "removed text kept", "cleaning", "`content.selftext` is deleted", put("content.selftext", "[removed]")
    ),
    InjectedFault(
        "deleted author kept", "cleaning", "`source.author` is deleted", put("source.author", "[deleted]")
    ),
    InjectedFault(
        "deleted comment kept", "cleaning", "`comments[].body`", put("comments.0.body", "[deleted]")
    ),
    InjectedFault("NSFW post kept", "cleaning", "`content.is_nsfw`", put("content.is_nsfw", True)),
    InjectedFault("score under the minimum", "cleaning", "`min_score`", put("engagement.score", -5)),
    InjectedFault("post exported twice", "cleaning", "`post_id` repeats", repeat_record),
    InjectedFault("blank title", "cleaning", "`content.title` is empty", put("content.title", " ")),
    InjectedFault("text lost", "cleaning", "`content.selftext` is empty", put("content.selftext", None)),
    InjectedFault("random letters", "cleaning", "(random characters)", _rewrite(random_letters)),
    InjectedFault("words shuffled", "drama", "(words in no order)", _rewrite(shuffled)),
    InjectedFault("heap of keywords", "drama", "(a heap of keywords)", _rewrite(_keywords)),
    InjectedFault(
        "one passage repeated", "cleaning", "(one passage", _rewrite(lambda text: f"{text[:90]} " * 9)
    ),
    InjectedFault("crawl stops early", "cleaning", "5 of the 100 records", _stop_early),
    InjectedFault(
        "drama score off the formula",
        "drama",
        "`drama.drama_score` is not what the formula",
        alter("drama.drama_score", lambda score: (score + 5) % 100),
    ),
    InjectedFault("drama score out of range", "drama", "from 0 to 100", put("drama.drama_score", 140)),
    InjectedFault(
        "conflict the subreddit rules out", "drama", "ruled out", put("drama.conflict_type", "absurdist")
    ),
    InjectedFault(
        "wrong conflict",
        "drama",
        "`drama.conflict_type` differs from the reference",
        put("drama.conflict_type", "other"),
        agree_with_references,
    ),
    InjectedFault("invented tag", "drama", "`drama.viral_elements`", put("drama.viral_elements", ["spicy"])),
    InjectedFault("hook out of range", "drama", "`drama.hook_strength`", put("drama.hook_strength", 11)),
    InjectedFault(
        "email left in", "compliance", "(email)", append("content.selftext", " Mail jo.doe@example.com")
    ),
    InjectedFault(
        "phone left in", "compliance", "(phone)", append("comments.0.body", " Call me on 212-555-0147.")
    ),
    InjectedFault("real name as author", "compliance", "real name", put("source.author", "Jane Doe")),
    InjectedFault(
        "exact location",
        "compliance",
        "exact location",
        alter("source", lambda source: {**source, "coordinates": [12.3456, -45.6789]}),
    ),
    InjectedFault(
        "private message",
        "compliance",
        "private message",
        put("source.source_url", "https://www.reddit.com/message/messages/madeup"),
    ),
    InjectedFault("self-harm unflagged", "compliance", "self_harm", _unflag_self_harm),
    InjectedFault("masker misses more", "compliance", "finds 10%", _weaken("privacy")),
    InjectedFault("flags miss more", "compliance", "flags 10%", _weaken("safety", "reader")),
)
