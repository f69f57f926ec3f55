"""Turns a parsed clause back into English: the dropped "is", and the -ing form of an action."""

import re

from satirescout.analysis.satire.notes.clauses import Clause, find_clause
from satirescout.analysis.satire.notes.lexicon import lexicon, words
from satirescout.analysis.satire.notes.nouns import is_many, noun_phrase, owner, with_articles
from satirescout.analysis.satire.notes.tokens import spell, word

_MODALS = {"can": "being able to", "won't": "refusing to", "will": "being set to"}
_MODALS |= dict.fromkeys(("can't", "cannot", "couldn't"), "being unable to")
_HEDGES = {"must": "surely", "may": "possibly", "might": "possibly", "could": "possibly"}


def complement(clause: Clause) -> str:
    """All that follows the verb, up to the turn."""
    rest, own = clause.rest, owner(clause.subject)
    if clause.mood == "future":
        return spell(with_articles([clause.verb, *rest], own)[1:])
    reports = lexicon().base_of(clause.verb.key) in words("saying", "thinking") or clause.verb.key in words(
        "saying"
    )
    if reports and rest and (inner := find_clause(rest[1:] if rest[0].key == "that" else rest)):
        certain = (
            inner.mood in ("auxiliary", "present")
            or inner.adverbs
            or lexicon().base_of(clause.verb.key)
            not in ("announce", "find", "show", "reveal", "discover", "report", "promise", "suggest", "deny")
        )
        if (
            certain
            and inner.mood != "future"
            and rest[0].key not in lexicon().ing_forms
            and (inner.subject[-1].is_content or len(inner.subject) == 1)
        ):
            return f"that {sentence(inner)}"
    if clause.mood == "auxiliary" and rest and rest[0].key.endswith("ing") and rest[0].is_content:
        return spell([rest[0], *with_articles(rest[1:], own)])
    if clause.mood == "auxiliary" and rest and (lexicon().base_of(rest[0].key) or not rest[0].is_content):
        return spell(with_articles([clause.verb, *rest], own)[1:])
    return spell(with_articles(rest, own, opens=clause.mood != "state"))


def predicate(clause: Clause) -> str:
    be = "are" if is_many(clause.subject) else "is"
    lead = {"future": f"{be} going", "ongoing": be, "passive": be, "state": be}.get(clause.mood, "")
    return _join(lead, spell(clause.adverbs), _verb(clause), complement(clause))


def _verb(clause: Clause) -> str:
    if clause.mood == "state" and clause.verb.key not in lexicon().adjectives:
        return (
            spell(with_articles([clause.verb], "the"))
            if not clause.rest or not clause.rest[0].is_content
            else clause.verb.text
        )
    return clause.verb.text.lower()


def turn(clause: Clause) -> str:
    """The closing clause without its hinge."""
    own = owner(clause.subject)
    if clause.hinge.endswith("to"):
        return spell(with_articles([word("to"), *clause.turn], own)[1:])
    if not clause.turn or (
        lexicon().base_of(clause.turn[0].key)
        and (
            clause.turn[0].key in lexicon().ing_forms
            or (clause.hinge in (",", ", and", "but") and lexicon().odds.get(clause.turn[0].key, 0) > 4)
        )
    ):
        return spell([*clause.turn[:1], *with_articles(clause.turn[1:], own)])
    inner = find_clause(clause.turn) if clause.hinge not in ("despite", "without", "instead of") else None
    if inner and inner.mood not in ("future", "ongoing", "state"):
        return sentence(inner)
    return spell(with_articles(clause.turn, own))


def ending(clause: Clause) -> str:
    """The closing clause with its hinge."""
    if clause.hinge == "namely":
        return f"(namely {turn(clause)})"
    return _join("and" if clause.hinge.startswith(",") else clause.hinge, turn(clause))


def sentence(clause: Clause) -> str:
    return _join(noun_phrase(clause.subject), predicate(clause), ending(clause))


def action(clause: Clause) -> str | None:
    """The predicate as a noun: "spends an hour" gives "spending an hour"."""
    lex, key = lexicon(), clause.verb.key
    adverbs = spell([token for token in clause.adverbs if token.key not in ("just", "now")])
    rest = complement(clause)
    if clause.mood in ("passive", "state"):
        negated = adverbs.startswith(("not", "never", "still"))
        return _join(*((adverbs, "being") if negated else ("being", adverbs)), _verb(clause), rest)
    if clause.mood == "future":
        return _join(adverbs, "preparing to" if not rest.startswith("be ") else "being about to", rest)
    if clause.mood == "ongoing":
        return _join(adverbs, key, rest)
    if clause.mood != "auxiliary":
        gerund = lex.gerunds.get(lex.base_of(key) or "")
        return _join(adverbs, gerund, _parallel(rest, clause)) if gerund else None
    if key in _MODALS:
        return _join(adverbs, _MODALS[key], rest)
    stem = key.removesuffix("n't")
    adverbs = _join(adverbs, "not" if stem != key else "")
    rest = rest.removeprefix("just ")
    first, _, others = rest.partition(" ")
    if key in _HEDGES and first in lex.gerunds:
        return _join(_HEDGES[key], lex.gerunds[first], others)
    if key in ("has", "have") and first != "been" and lex.participles.get(first) in lex.gerunds:
        return _join(adverbs, lex.gerunds[lex.participles[first]], others)
    if stem in ("is", "are", "was", "were"):
        return _join(adverbs, "" if first.endswith("ing") and "thing" not in first else "being", rest)
    if stem in ("has", "have", "had"):
        return _join(adverbs, "having", rest)
    if stem != key and stem in ("do", "does", "did") and first in lex.gerunds:
        return _join(adverbs, lex.gerunds[first], others)
    return None


def _parallel(rest: str, clause: Clause) -> str:
    """Gives a second verb the form of the first: "hitting it and ran" becomes "and running"."""
    lex = lexicon()

    def changed(found: re.Match[str]) -> str:
        verb = found[1]
        third = verb not in lex.gerunds and lex.odds.get(verb, 0) > 6
        same_tense = verb in lex.pasts if clause.mood == "past" else third
        gerund = lex.gerunds.get(lex.base_of(verb) or "")
        in_own_clause = re.search(r"\b(?:who|that|which|he|she|they|it|when)\b", rest[: found.start()])
        return f"and {gerund}" if same_tense and gerund and not in_own_clause else found[0]

    return re.sub(r"\band (\w+)", changed, rest)


def _join(*parts: str) -> str:
    return " ".join(part for part in parts if part)
