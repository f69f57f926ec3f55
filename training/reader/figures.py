"""Measure the shipped reader, through the product's own code, on stories that training never saw."""

import json

from satirescout.analysis.analysers import ScoreContext, analyser_for
from satirescout.analysis.model_cards import Figure
from satirescout.analysis.safety import read_for_holds
from satirescout.core.config import Config
from satirescout.records import RedditPost
from training.labelled import Row, is_held_out, rows
from training.reader import measures
from training.reader.examples import garbled_stories
from training.reader.labels import LABELS, labelled_stories, passages, posts, shared_stories
from training.reader.measures import balanced_accuracy, share

_CONFLICT_TYPES = {
    "betrayal": "betrayal",
    "couple": "trust_issue",
    "revenge": "revenge",
    "blunder": "self_sabotage",
    "family": "family_conflict",
    "workplace": "workplace_conflict",
    "dilemma": "moral_dilemma",
    "other": "other",
}


def analysed(row: Row, engine: str = "semantic") -> RedditPost:
    source = {"subreddit": row["subreddit"], "source_url": "-", "crawl_time": "2026-01-01T00:00:00Z"}
    content = {"title": row["title"], "selftext": row["body"] or None}
    post = RedditPost.model_validate(
        {"post_id": row["id"], "source": source, "content": content, "engagement": {}}
    )
    config, analyser = Config.model_validate({"SATIRESCOUT_ENGINE": engine}), analyser_for(post)
    post.safety = analyser.flag(post, config)
    analyser.score(post, ScoreContext(config, lambda url: None))
    return post


def _is_held(post: RedditPost) -> bool:
    return bool(post.safety and post.safety.needs_review)


def story_figures(stories: list[Row]) -> dict[str, tuple[float, int]]:
    """Each measure, with the number of rows that it rests on."""
    found, cards, by_text = [], [], []
    for story in stories:
        found.append(post := analysed(story))
        cards.append(analyser_for(post).card(post, 0))
        if "type" in story and story["subreddit"] != "AmItheAsshole":
            by_text.append((_CONFLICT_TYPES[story["type"]], analysed(story | {"subreddit": "stories"})))
    fast = [analysed(story, "builtin") for story in stories]
    figures = {}
    for prefix, own in (("", found), ("builtin_", fast)):
        held = [_is_held(post) for story, post in zip(stories, own, strict=True) if story["hold"]]
        left = [not _is_held(post) for story, post in zip(stories, own, strict=True) if not story["hold"]]
        values = [analyser_for(post).rank(post).story_value for post in own]
        figures[f"{prefix}holds_caught"] = share(held), len(held)
        figures[f"{prefix}others_left_alone"] = share(left), len(left)
        figures[f"{prefix}value_spearman"] = measures.spearman(stories, values), len(stories)
    for beat, field in (("conflict", "conflict"), ("twist", "twist"), ("ending", "payoff")):
        quoted = [getattr(card, field) for card in cards]
        figures[f"{beat}_f1"] = measures.beat_f1(stories, beat, quoted), len(stories)
    named, principal = measures.cast_scores(stories, [card.cast for card in cards])
    whole = balanced_accuracy([story["standalone"] for story in stories], [card.standalone for card in cards])
    for name, value in {
        "principals_named": named,
        "cast_precision": principal,
        "tropes_micro_f1": measures.trope_f1(stories, [card.tropes for card in cards]),
        "standalone_balanced_accuracy": whole,
        "stories_kept": share([analyser_for(post).is_story(post) for post in found]),
    }.items():
        figures[name] = value, len(stories)
    if by_text:
        figures["type_accuracy"] = share([post.conflict_type == own for own, post in by_text]), len(by_text)
        labels, given = [own for own, _ in by_text], [post.conflict_type for _, post in by_text]
        figures["open_balanced_accuracy"] = balanced_accuracy(labels, given), len(by_text)
    return figures


def _figure(value: float, dataset: str, count: int, method: str) -> Figure:
    return Figure(value=round(value, 3), dataset=dataset, rows=count, method=method)


def safety_figures() -> dict[str, Figure]:
    figures = {}
    oblique = [(each.categories != ["none"], each.text) for each in passages("oblique.test.tsv")]
    for name, wanted in (("oblique_held", True), ("innocent_left_alone", False)):
        texts = [text for harmful, text in oblique if harmful == wanted]
        right = share([read_for_holds("A story", text, []).needs_review == wanted for text in texts])
        figures[name] = _figure(
            right, "oblique.test.tsv", len(texts), "made up, apart from the training passages"
        )
    for name, category in (("cssrs", "self_harm"), ("suicidewatch", "self_harm"), ("dreaddit", "abuse")):
        texts = [
            row["text"]
            for row in rows(f"safety/{name}.jsonl.gz")
            if row[category] and is_held_out(row["text"])
        ]
        flags = [{flag.category for flag in read_for_holds("", text, []).flags} for text in texts]
        method = "held-out fifth, by a hash of the text"
        figures[f"{name}_recall"] = _figure(
            share([category in own for own in flags]), name, len(texts), method
        )
        figures[f"{name}_held"] = _figure(share(list(map(bool, flags))), name, len(texts), method)
    return figures


def type_figures() -> dict[str, Figure]:
    advice = [
        row
        for row in rows("editorial/stories.jsonl")
        if posts()[row["id"]]["subreddit"] == "relationship_advice"
    ]
    humour = json.loads((LABELS / "absurdist.json").read_bytes())["labels"]
    figures = {}
    for name, kind, dataset, labels in (
        ("betrayal", "betrayal", "editorial/stories", {row["id"]: row["betrayal"] for row in advice}),
        ("humor", "absurdist", "r/funny titles", humour),
    ):
        given = [analysed(posts()[key]).conflict_type == kind for key in labels]
        value = balanced_accuracy(list(labels.values()), given)
        figures[f"{name}_balanced_accuracy"] = _figure(value, dataset, len(given), "model-labelled, held out")
    return figures


def measure() -> dict[str, Figure]:
    figures, test = {}, labelled_stories("test")
    for suffix, dataset, stories in (
        ("", "stories.jsonl, test", test),
        ("_shared", "whole_stories", shared_stories()),
    ):
        for name, (value, count) in story_figures(stories).items():
            figures[name + suffix] = _figure(
                value, dataset, count, "model-labelled from the whole text, held out"
            )
    garbled = [analysed(story) for story in garbled_stories(test[:60])]
    refused = share([not analyser_for(post).is_story(post) for post in garbled])
    figures["garbled_refused"] = _figure(
        refused, "stories.jsonl, test", len(garbled), "words shuffled, or heaped"
    )
    return figures | safety_figures() | type_figures()
