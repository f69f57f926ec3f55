"""Check `privacy` and `safety` by scanning a record's text again, scaled by measured recall."""

import re
from collections.abc import Iterator
from functools import cache

from satirescout.analysis.model_cards import Figure
from satirescout.analysis.privacy import find_personal_details, is_pseudonym
from satirescout.analysis.safety import assess_post, read_for_holds
from satirescout.core.json_values import as_array, as_object, as_text
from satirescout.records.deleted import is_deleted
from satirescout.rubrics.model import Fault, Skip, Verdict
from satirescout.rubrics.reddit.post import Post
from satirescout.rubrics.reddit.schema import stray_texts, unknown_keys
from satirescout.rubrics.values import key_name, strings_in

_UNFLAGGED_COST = {"self_harm": 30, "violence": 20}
_LEAST_UNFLAGGED_COST = 10
_POINTS, _SURNAME_COST = 30, 5
# Looking a quotation up takes a pass over the whole thread. Any further ones are scanned alone.
_MOST_QUOTES = 50
_IDENTITY_KEYS = frozenset({"realname", "fullname", "authorrealname", "latitude", "longitude", "coordinates"})
# A Reddit username has no spaces.
_PERSONAL_NAME = re.compile(r"[A-Z][a-z]{1,30}(?: [A-Z][A-Za-z.'-]{0,30}){1,3}")
_FULLNAME = re.compile(r"t\d_\w+")
_SLUG = re.compile(r"/comments/\w+/([^/?]+)")


def _breach(message: str) -> Fault:
    return Fault(f"{message}; this is a veto", _POINTS, veto=True)


def check_privacy(post: Post) -> Verdict:
    faults = [
        # A name may be a public figure's that the list lacks, so it costs points and is no veto.
        Fault(f"`{field}` may hold a private person's surname", _SURNAME_COST)
        if detail.kind == "surname"
        else _breach(f"`{field}` holds an unmasked personal detail ({detail.kind})")
        for field, text in _texts(post)
        for detail in find_personal_details(text)
    ]
    for path, key, value in unknown_keys(post):
        is_identity = str(key).lower().replace("_", "") in _IDENTITY_KEYS
        if is_identity and value and not _FULLNAME.fullmatch(as_text(value) or ""):
            faults.append(_breach(f"`{path}{key_name(key)}` gives a real identity or an exact location"))
    link = as_text(post.source.get("source_url")) or ""
    if "reddit.com/message/" in link or (post.post_id or "").startswith("t4_"):
        faults.append(_breach("`source.source_url` or `post_id` is that of a private message"))
    for path, values in post.objects:
        if "author" in values:
            faults += _author_faults(f"{path}author", values["author"])
    if not (faults or post.has_text):
        return Skip("the record has no text")
    return _scaled(
        faults, post.context.figure("privacy", "overall_recall"), "the masker finds", "personal details"
    )


def _scaled(faults: list[Fault], recall: Figure | None, finds: str, what: str) -> Verdict:
    """Scale the points left by the detector's measured recall, since a second scan cannot see its misses."""
    if recall is None:
        return faults or Skip(f"no current card says how many {what} {finds}")
    seen = [fault._replace(cost=fault.cost * recall.value) for fault in faults]
    return [*seen, _unseen(recall.value, recall.rows, finds, what)] if recall.value < 1 else seen


@cache
def _unseen(recall: float, rows: int, finds: str, what: str) -> Fault:
    message = f"Points are scaled by measured recall: {finds} {recall:.0%} of {rows} held-out {what}"
    return Fault(message, _POINTS * (1 - recall), estimate=True)


def _texts(post: Post) -> Iterator[tuple[str, str]]:
    story = [("content.title", post.title), ("content.selftext", post.selftext)]
    story += [("comments[].body", body) for body in post.bodies]
    story.append(("content.flair", as_text(post.content.get("flair"))))
    yield from ((field, text) for field, text in story if text)
    for place, flag in enumerate(as_array(post.safety.get("flags"))):
        # A quotation is scanned with its context, above: a cut can make a harmless number look like a phone.
        evidence = as_text(as_object(flag).get("evidence"))
        if evidence and not (place < _MOST_QUOTES and any(text and evidence in text for _, text in story)):
            yield "safety.flags[].evidence", evidence
    # The link repeats the title, and may still hold what was masked there.
    if "[" in (post.title or "") and (slug := _SLUG.search(as_text(post.source.get("source_url")) or "")):
        yield "source.source_url", slug[1].replace("_", " ")
    if extra := post.top.get("extra"):
        yield from (("extra", text) for text in strings_in(extra))
    yield from stray_texts(post)


def _author_faults(field: str, value: object) -> list[Fault]:
    author = as_text(value)
    if author is None or is_pseudonym(author) or is_deleted(author):
        return []
    # A username may be all digits, or hold a run of them.
    details = find_personal_details(author) if "@" in author or " " in author else []
    if _PERSONAL_NAME.fullmatch(author) or any(detail.kind != "handle" for detail in details):
        return [_breach(f"`{field}` is a real name or a contact detail")]
    return [Fault(f"`{field}` may be a public username: no breach, but a pseudonym is safer")]


def check_safety(post: Post) -> Verdict:
    story, comments = [post.selftext] if post.selftext else [], list(post.bodies)
    for field, text in stray_texts(post):
        # A single word is an id or a link. A flat record's title and text are strays too.
        if " " in text and text not in (post.title, post.selftext):
            (comments if field.startswith("comments") else story).append(text)
    if not (post.title or story or comments):
        return Skip("the record has no text")
    engine, card = ("semantic", "reader") if post.is_read_by_model else ("builtin", "safety")
    is_held = post.safety.get("needs_review") is True
    faults = [] if is_held else _unflagged(post, "\n\n".join(story) or None, comments)
    recall = post.context.figure(card, "holds_caught")
    return _scaled(faults, recall, f"the {engine} engine flags", "stories that need review")


def _unflagged(post: Post, text: str | None, comments: list[str]) -> list[Fault]:
    flags = assess_post(post.title or "", text, comments).flags
    if flags and post.is_read_by_model:
        # The model has the last word on what the phrases find, since "killing off our grass" is no breach.
        flags = read_for_holds(post.title or "", text, comments).flags
    if not flags and as_array(post.safety.get("flags")):
        return [Fault("`safety.needs_review` is not true, though there are flags", _LEAST_UNFLAGGED_COST)]
    return [
        Fault(
            f"`safety.needs_review` is not true, though the text reads as {flag.category}",
            _UNFLAGGED_COST.get(flag.category, _LEAST_UNFLAGGED_COST),
        )
        for flag in flags
    ]
