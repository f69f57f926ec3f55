"""Measure the product's holds, cards and story value against labelled stories."""

from collections.abc import Callable, Sequence

from scipy.stats import spearmanr

from satirescout.analysis.story_cards.mentions import roles
from satirescout.records.story_card import CastMember
from training.labelled import Row


def share(outcomes: Sequence[bool]) -> float:
    return sum(outcomes) / max(len(outcomes), 1)


def f1(right: int, given: int, wanted: int) -> float:
    return 2 * right / max(given + wanted, 1)


def balanced_accuracy(labels: Sequence[object], given: Sequence[object]) -> float:
    pairs = list(zip(labels, given, strict=True))
    recalls = [share([own == each for own, each in pairs if own == label]) for label in set(labels)]
    return sum(recalls) / len(recalls)


def beat_f1(stories: list[Row], beat: str, quoted: Sequence[str | None]) -> float:
    """A quotation is right when it lies within a labelled sentence."""
    right = sum(
        bool(text) and any(text in story["text"][start:end] for start, end in story[beat])
        for story, text in zip(stories, quoted, strict=True)
    )
    return f1(right, sum(map(bool, quoted)), sum(bool(story[beat]) for story in stories))


def trope_f1(stories: list[Row], given: Sequence[list[str]]) -> float:
    right = sum(len(set(story["tropes"]) & set(own)) for story, own in zip(stories, given, strict=True))
    return f1(right, sum(map(len, given)), sum(len(story["tropes"]) for story in stories))


def _words(text: str) -> set[str]:
    spellings = roles().by_spelling
    whole = spellings.get(text.lower().replace(" ", "").replace("-", ""), text.lower())
    return {whole, spellings.get(whole.split()[-1], whole.split()[-1])}


def _is_named(aliases: list[str], member: CastMember) -> bool:
    own = set().union(*map(_words, filter(None, [member.role, member.name, *member.called])))
    return any(_words(alias) & own for alias in aliases)


def cast_scores(stories: list[Row], casts: Sequence[list[CastMember]]) -> tuple[float, float]:
    """The share of principals whom the cast names, and the share of its members who are principals."""
    named: list[bool] = []
    principal: list[bool] = []
    for story, cast in zip(stories, casts, strict=True):
        members = [member for member in cast if member.role != "narrator"]
        named += [any(_is_named(aliases, member) for member in members) for aliases in story["aliases"]]
        principal += [any(_is_named(aliases, member) for aliases in story["aliases"]) for member in members]
    return share(named), share(principal)


def spearman(stories: list[Row], values: Sequence[float]) -> float:
    return float(spearmanr([story["value"] for story in stories], values)[0])


def best(candidates: Sequence[float], score: Callable[[float], float]) -> float:
    """The candidate that scores best together with its neighbours, since a lone peak on a small set is luck."""
    scores = [score(each) for each in candidates]
    padded = [scores[0], *scores, scores[-1]]
    return candidates[max(range(len(scores)), key=lambda at: sum(padded[at : at + 3]) + scores[at])]
