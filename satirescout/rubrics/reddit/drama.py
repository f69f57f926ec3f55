"""Check `drama`: the formula holds, the conflict type fits, and the tags are from the vocabularies."""

from satirescout.analysis.drama import DRAMA_TAGS, VIRAL_ELEMENTS, drama_terms, possible_conflicts
from satirescout.analysis.privacy import is_pseudonym
from satirescout.core.json_values import as_array, as_number, as_text
from satirescout.rubrics.model import Fault, Skip, Verdict, estimated
from satirescout.rubrics.reddit.post import Post
from satirescout.rubrics.values import is_stamped

_CONFLICT_POINTS = 35
# One decimal, with room for terms that were rounded before they were added.
_ROUNDING = 0.151
_CARD_FIGURES = {
    frozenset({"betrayal", "trust_issue"}): "betrayal_balanced_accuracy",
    frozenset({"absurdist", "observational_humor"}): "humor_balanced_accuracy",
}
_VOCABULARIES = {"drama_tags": frozenset(DRAMA_TAGS), "viral_elements": frozenset(VIRAL_ELEMENTS)}


def check_score(post: Post) -> Verdict:
    stated = as_number(post.drama.get("drama_score"))
    if stated is None or not 0 <= stated <= 100:
        return [Fault("`drama.drama_score` is missing, or not a number from 0 to 100", 40)]
    score, comments = (as_number(post.engagement.get(key)) for key in ("score", "num_comments"))
    terms = drama_terms(
        int(score or 0),
        int(comments or 0),
        as_number(post.engagement.get("upvote_ratio")),
        len(as_array(post.drama.get("drama_tags"))),
    )
    return [
        Fault(f"`drama.{key}` is not what the formula gives for this record", 15)
        for key, expected in zip(terms._fields, terms, strict=True)
        if (value := as_number(post.drama.get(key))) is None or abs(value - expected) > _ROUNDING
    ]


def check_conflict(post: Post) -> Verdict:
    if faults := post.gibberish(_CONFLICT_POINTS):
        return faults
    stated = as_text(post.drama.get("conflict_type"))
    if stated is None:
        return [Fault("`drama.conflict_type` is missing", _CONFLICT_POINTS)]
    if post.reference and (
        label := as_text(Post(post.reference, None, post.context).drama.get("conflict_type"))
    ):
        wrong = Fault("`drama.conflict_type` differs from the reference", _CONFLICT_POINTS)
        return [] if stated == label else [wrong]
    possible = possible_conflicts(post.subreddit or "")
    if stated not in possible:
        choices = ", ".join(sorted(possible))
        return [
            Fault(f"`drama.conflict_type` is ruled out; the subreddit allows {choices}", _CONFLICT_POINTS)
        ]
    if len(possible) == 1:
        return []
    if not _is_our_own(post):
        return Skip("`drama.conflict_type` from another scraper needs a reference label")
    card = "reader" if post.is_read_by_model else "drama"
    figure = post.context.figure(card, _CARD_FIGURES.get(possible, "open_balanced_accuracy"))
    if figure is None:
        return Skip("`drama.conflict_type` has no reference label, and no current card measures it here")
    cost = _CONFLICT_POINTS * (1 - figure.value)
    return [estimated("drama.conflict_type", "the engine's balanced accuracy is", figure, cost)]


def check_tags(post: Post) -> Verdict:
    faults = post.gibberish(25)
    for key, vocabulary in _VOCABULARIES.items():
        values = post.drama.get(key)
        if not isinstance(values, list):
            faults.append(Fault(f"`drama.{key}` is missing, or not an array", 10))
        elif not all(isinstance(value, str) and value in vocabulary for value in values):
            faults.append(Fault(f"`drama.{key}` holds a value from outside its vocabulary", 5))
        elif len(set(values)) < len(values):
            faults.append(Fault(f"`drama.{key}` repeats a value", 5))
    hook = as_number(post.drama.get("hook_strength"))
    if hook is None or not 0 <= hook <= 10:
        faults.append(Fault("`drama.hook_strength` is missing, or not a number from 0 to 10", 10))
    return faults


def _is_our_own(post: Post) -> bool:
    author = as_text(post.source.get("author"))
    return (
        is_stamped(post.top, post.kind)
        and post.route is not None
        and (author is None or is_pseudonym(author))
    )
