"""Check `schema`: nesting, types, key names, and how missing values are written."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from types import NoneType
from typing import Any, NamedTuple, get_args

from satirescout.core.json_values import as_array
from satirescout.records.post import PostType
from satirescout.records.reddit import Route
from satirescout.rubrics.model import Fault, Skip, Verdict
from satirescout.rubrics.reddit.post import Post
from satirescout.rubrics.values import key_name, strings_in


class Kind(NamedTuple):
    words: str
    types: frozenset[type]
    nullable: bool = True


_TEXT = Kind("a string", frozenset({str}))
_WHOLE = Kind("a whole number", frozenset({int}))
_NUMBER = Kind("a number", frozenset({int, float}))
_BOOLEAN = Kind("a boolean", frozenset({bool}))
_ARRAY = Kind("an array", frozenset({list}), nullable=False)
_OBJECT = Kind("an object", frozenset({dict}), nullable=False)

# Written out rather than read from the models, so that a slip in a model shows up as a fault.
SHAPES: Mapping[str, Mapping[str, Kind]] = {
    "": {
        **dict.fromkeys(("kind", "post_id"), _TEXT),
        **dict.fromkeys(("source", "content", "engagement"), _OBJECT),
        **dict.fromkeys(("drama", "safety"), _OBJECT._replace(nullable=True)),
        **dict.fromkeys(("comments", "notes"), _ARRAY),
        "schema_version": _WHOLE,
    },
    "source.": {
        **dict.fromkeys(("platform", "subreddit", "source_url", "author"), _TEXT),
        **dict.fromkeys(("created_at", "crawl_time", "route"), _TEXT),
        "created_utc": _NUMBER,
    },
    "content.": {
        **dict.fromkeys(("title", "selftext", "url", "post_type", "flair"), _TEXT),
        "link_post": _BOOLEAN._replace(nullable=False),
        "is_nsfw": _BOOLEAN,
    },
    "engagement.": {
        **dict.fromkeys(("score", "num_comments"), _WHOLE),
        "upvote_ratio": _NUMBER,
        "awards": _WHOLE._replace(nullable=False),
    },
    "drama.": {
        **dict.fromkeys(("drama_score", "base_drama", "comment_density", "conflict_bonus"), _NUMBER),
        **dict.fromkeys(("drama_tags", "viral_elements"), _ARRAY),
        "conflict_type": _TEXT,
        "hook_strength": _NUMBER,
    },
    "safety.": {"needs_review": _BOOLEAN, "flags": _ARRAY},
    "comments[].": {**dict.fromkeys(("comment_id", "parent_id", "author", "body"), _TEXT), "score": _WHOLE},
}


def _renamed(shape: Mapping[str, Kind], old: str, *new: str) -> dict[str, Kind]:
    return {key: kind for key, kind in shape.items() if key != old} | dict.fromkeys(new, shape[old])


_SHAPES_BY_KIND = {
    "reddit": SHAPES,
    "story": {
        **SHAPES,
        "": _renamed(SHAPES[""], "post_id", "story_id") | {"extra": _OBJECT},
        "source.": _renamed(SHAPES["source."], "subreddit", "community", "licence", "credit"),
    },
}
# A record's own `grade` is never looked at, so grading it again gives the same result. Older records and other
# people's lack the rest.
_OPTIONAL_KEYS = {
    "": ("grade", "extra"),
    "source.": ("retrieved_at",),
    "drama.": ("story_value", "is_story", "tropes"),
}
_KNOWN_KEYS = {
    (kind, path): frozenset([*shape, *_OPTIONAL_KEYS.get(path, ())])
    for kind, shapes in _SHAPES_BY_KIND.items()
    for path, shape in shapes.items()
}
_NESTING = {name: SHAPES[""][name] for name in ("source", "content", "engagement", "comments")}
_POST_TYPES = ("content", "post_type", get_args(PostType))
_CHOICES = {
    "reddit": (
        ("", "kind", ("reddit",)),
        ("source", "platform", ("reddit",)),
        ("source", "route", get_args(Route)),
        _POST_TYPES,
    ),
    "story": (("", "kind", ("story",)), _POST_TYPES),
}
_SNAKE_CASE = re.compile(r"[a-z][a-z0-9_]*")


@lru_cache(maxsize=1)
def unknown_keys(post: Post) -> list[tuple[str, str, object]]:
    """List each key outside the schema, between its object's path and its value."""
    return [
        (path, key, value)
        for path, values in post.objects
        if not (known := _KNOWN_KEYS[post.kind, path]).issuperset(values)
        for key, value in values.items()
        if key not in known
    ]


@lru_cache(maxsize=512)
def _is_in_shape(record_kind: str, path: str, keys: tuple[str, ...], types: tuple[type, ...]) -> bool:
    """Every key is written, with a type that it may have. A run's records have few such layouts."""
    written = dict(zip(keys, types, strict=True))
    return all(
        written.get(key) in kind.types or (kind.nullable and written.get(key) is NoneType)
        for key, kind in _SHAPES_BY_KIND[record_kind][path].items()
    )


@lru_cache(maxsize=1)
def _doubtful_objects(post: Post) -> list[tuple[str, dict[str, Any]]]:
    """The objects that need a walk key by key. The others can fail neither `structure` nor `defaults`."""
    return [
        (path, values)
        for path, values in post.objects
        if not _is_in_shape(post.kind, path, tuple(values), tuple(map(type, values.values())))
        or [value for value in values.values() if type(value) is str and not value.strip()]
    ]


def stray_texts(post: Post) -> Iterator[tuple[str, str]]:
    """Yield each text that stands where the schema has none, after its field."""
    for path, key, value in unknown_keys(post):
        # An author's name is judged by rules of its own, wherever it stands.
        if key != "author" or not isinstance(value, str):
            yield from ((path + key_name(key), text) for text in strings_in(value))
    for path, values in _doubtful_objects(post):
        for key, kind in _SHAPES_BY_KIND[post.kind][path].items():
            written = type(values.get(key))
            if written not in kind.types and {written, *kind.types} & {dict, list}:
                yield from ((path + key, text) for text in strings_in(values.get(key)))
    for comment in as_array(post.top.get("comments")):
        if not isinstance(comment, dict):
            yield from (("comments[]", text) for text in strings_in(comment))
    if not isinstance(post.raw, dict):
        yield from (("record", text) for text in strings_in(post.raw))


def check_structure(post: Post) -> Verdict:
    if not isinstance(post.raw, dict):
        return [Fault("The record is not a JSON object", 40)]
    faults = [
        Fault(f"`{name}` is not {kind.words}", 10)
        for name, kind in _NESTING.items()
        if type(post.top.get(name)) not in kind.types
    ]
    comments = post.top.get("comments")
    if isinstance(comments, list) and len(comments) != len(post.comments):
        faults.append(Fault("`comments` holds something that is not an object", 10))
    for path, values in _doubtful_objects(post):
        for key, kind in _SHAPES_BY_KIND[post.kind][path].items():
            value = values.get(key)
            # Nulls, empty strings and `link_post` belong to `defaults`.
            if type(value) in kind.types or value is None or value == "" or key == "link_post":
                continue
            faults.append(Fault(f"`{path}{key}` is not {kind.words}", 10))
    for section, key, choices in _CHOICES[post.kind]:
        value = getattr(post, section or "top").get(key)
        if isinstance(value, str) and value and value not in choices:
            faults.append(Fault(f"`{section}{section and '.'}{key}` is not one of {', '.join(choices)}", 10))
    return faults


def check_names(post: Post) -> Verdict:
    if post.top.keys() <= {"grade"}:
        return Skip("the record has no field names")
    faults = []
    for path, key, _ in unknown_keys(post):
        cause = "is not in the schema" if _SNAKE_CASE.fullmatch(str(key)) else "is not snake_case"
        faults.append(Fault(f"`{path}{key_name(key)}` {cause}", 10))
    return faults


def check_defaults(post: Post) -> Verdict:
    faults = []
    for path, values in _doubtful_objects(post):
        for key, kind in _SHAPES_BY_KIND[post.kind][path].items():
            value = values.get(key)
            if value is None:
                if key not in values:
                    faults.append(Fault(f"`{path}{key}` is absent; every key must be written", 5))
                elif not kind.nullable:
                    faults.append(Fault(f"`{path}{key}` is null, not {kind.words}", 5))
            elif type(value) is str and not value.strip():
                faults.append(Fault(f"`{path}{key}` is an empty string; a missing value is null", 5))
            elif key == "link_post" and type(value) is not bool:
                faults.append(Fault("`content.link_post` is not a boolean", 5))
    if post.route == "rss" and post.engagement.get("upvote_ratio") is not None:
        faults.append(Fault("`engagement.upvote_ratio` is filled, though RSS gives none", 5))
    return faults
