"""Finds who does what in a headline. Headlines drop articles and "is", but are otherwise regular."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from satirescout.analysis.satire.notes.lexicon import is_a, is_adverb, lexicon, words
from satirescout.analysis.satire.notes.tokens import Phrase, Token

Mood = Literal["present", "past", "auxiliary", "future", "ongoing", "passive", "state"]

_TURNS = re.compile(
    r" (only to|just to|just so|in order to|in (?:an )?(?:effort|attempt|bid) to|even though|instead of"
    r"|rather than"
    r"|as long as|so that|so(?= (?:he|she|they|it|you|we)\b)|after|despite|until|because|but|unless"
    r"|without|before|while|by(?= \w+ing\b)"
    r"|, and|,) "
)
_RELATIVES = frozenset(
    {"who", "that", "which", "whose", "where", "he", "she", "they", "you", "it", "we", "i"}
)
_NO_SUBJECT = frozenset({"there", "here", "what", "i", "we", "you", "it", "me", "my", "our"})


@dataclass(frozen=True, slots=True)
class Clause:
    subject: Phrase
    adverbs: Phrase
    verb: Token
    mood: Mood
    rest: Phrase
    # The word that opens a closing clause such as "after ...", and that clause.
    hinge: str = ""
    turn: Phrase = ()


def head_of(phrase: Phrase) -> int:
    """Where a noun phrase's own noun is: before anything that describes it further."""
    lex = lexicon()
    for i, token in enumerate(phrase[1:], 1):
        previous = phrase[i - 1]
        if not previous.is_content or previous.is_possessive:
            continue
        verbal = not token.is_name and (token.key in lex.ing_forms or token.key in lex.participles)
        following = phrase[i + 1] if i + 1 < len(phrase) else None
        if verbal and following and (is_a(previous.key, "he", "she", "people") or not following.is_content):
            return i - 1
        if token.key in words("prepositions", "links", "pronouns", "adverbs") or token.key == ",":
            return i - 1
    return len(phrase) - 1


def find_clause(tokens: Phrase) -> Clause | None:
    if len(tokens) < 2 or any(token.key in ":?!.;" for token in tokens):
        return None
    first = tokens[0].key
    if first.split("'")[0] in _NO_SUBJECT or first in words("prepositions", "links", "auxiliaries") - {
        "that"
    }:
        return None
    if first.isdigit() and len(first) < 3 and not is_a(tokens[1].key, "people"):
        return None
    if first in words("commands") and (not tokens[1].is_content or tokens[1].is_name):
        return None
    best: tuple[float, int, Mood] | None = None
    owed = 0  # Verbs that belong to a relative clause.
    passed = 0.0
    for i in range(1, min(len(tokens), 18)):
        if tokens[i].key in _RELATIVES and not (best and best[0] > 3):
            owed = 1
        elif best and best[2] == "ongoing" and _names_an_occasion(tokens, i):
            # "Man Napping After Lunch Misses Bus": the -ing phrase may only describe him.
            pass
        elif tokens[i].key in words("links") - {"and", "or"} or tokens[i].key in ("after", "as", "until"):
            passed += 4 if best else 1
        score, mood = _as_verb(tokens, i)
        if score <= 0:
            continue
        if owed:
            owed = int(score < 3)
            continue
        # A "to" after another verb only continues it.
        score -= 0.25 * i + passed + 3 * (mood == "future" and (best is not None or i > 7))
        if score > 1 and (best is None or score > best[0]):
            best = score, i, mood
        if mood in ("present", "auxiliary") and score > 4:
            passed += 4
        elif tokens[i].key in lexicon().odds and tokens[i + 1 : i + 2] and tokens[i + 1].key == "to":
            passed += 3
        elif lexicon().base_of(tokens[i].key) in words("saying") or tokens[i].key in words(
            "states", "thinking"
        ):
            passed += 8 if is_a(tokens[i - 1].key, "he", "she", "people") else 5
    if best is None:
        return None
    _, at, mood = best
    start = at
    while start > 1 and is_adverb(tokens[start - 1].key) and not tokens[start - 1].is_name:
        start -= 1
    last = tokens[start - 1]
    near = range(max(1, start - 3), start)
    if any(
        tokens[i].key in ("as", "when", "after", "while") and not _names_an_occasion(tokens, i) for i in near
    ):
        return None
    # "Three Days Trapped In Lift" tells how long, and not who.
    if mood == "passive" and last.is_plural and is_a(last.key, "spans") and start < 4:
        return None
    if (start == 1 and is_adverb(last.key) and not last.is_name) or (last.is_possessive and not last.is_name):
        return None
    if start > 1 and last.key in ("you", "i", "we", "he", "she", "they"):
        return None
    if not last.is_content and last.key not in words("pronouns", "particles", "determiners"):
        return None
    return _with_turn(Clause(tokens[:start], tokens[start:at], tokens[at], mood, tokens[at + 1 :]))


def _names_an_occasion(tokens: Phrase, i: int) -> bool:
    """As "after lunch" does, which owns no later verb."""
    return tokens[i].key == "after" and i + 1 < len(tokens) and tokens[i + 1].key in words("occasions")


def _as_verb(tokens: Phrase, i: int) -> tuple[float, Mood]:
    """How good a main verb the word at `i` would make, roughly from 0 to 12."""
    lex, token = lexicon(), tokens[i]
    key, previous = token.key, tokens[i - 1]
    following = tokens[i + 1].key if i + 1 < len(tokens) else ""
    # A brand such as "Joe's" only looks like a possessive.
    owned = previous.is_possessive and not (
        previous.is_name and (following in words("determiners") or key == "to")
    )
    if (
        token.is_quote
        or owned
        or (i == 1 and is_adverb(previous.key) and not previous.is_name)
        or previous.key in ("and", "or", ",")
    ):
        return 0, "state"
    if previous.key in words("prepositions", "auxiliaries") or previous.key in (
        "a",
        "an",
        "the",
        "this",
        "his",
        "her",
        "their",
    ):
        return 0, "state"
    if key in words("auxiliaries") - {"be", "been"}:
        return (0 if token.is_name else 10), "auxiliary"
    if key == "to":
        verb = next((later.key for later in tokens[i + 1 :] if not is_adverb(later.key)), "")
        return (4.5 if lex.odds.get(verb, 0) > 1 or verb in ("be", "have") else 0), "future"
    lift = (
        2.0 * is_adverb(previous.key)
        + 1.5 * is_a(previous.key, "he", "she", "people")
        + 0.7 * previous.is_name
    )
    lift -= 3 * token.is_name + 2.5 * (previous.key in lex.adjectives and not previous.is_name)
    lift -= 4 * (following in words("auxiliaries"))
    lift -= 3 * (following == "of" and key in lex.gerunds)
    lift -= 3 * (key in lex.odds and following in lex.ing_forms and lex.odds[key] < 7)
    has_object = following in words("determiners", "pronouns")
    plural = tokens[head_of(tokens[:i])].is_plural or any(t.key in ("and", ",") for t in tokens[:i])
    if key in lex.odds and key not in lex.gerunds:
        # "Trump Rams Bus": after one opening name, a verb is due.
        lift += 2 * (i == 1 and previous.is_name and following != "of")
        return lex.odds[key] * 0.8 + 1.5 + lift + 1.5 * (has_object or following in ("to", "upon")) - 3 * (
            following in ("", "of")
        ), "present"
    plural = plural or previous.key in ("you", "we", "i", "they")
    if (
        key in lex.gerunds
        and plural
        and (
            previous.is_plural
            or not previous.is_content
            or is_adverb(previous.key)
            or lex.odds.get(key, 0) > 6
        )
    ):
        return lex.odds.get(key, 9) * 0.5 + 4 + lift - 3 * (following in ("", "of")), "present"
    thinks = lex.pasts.get(key) in words("thinking", "saying")
    if (key.endswith("ed") and following in ("he", "she", "they") and not thinks) or key in (
        "convinced",
        "worried",
    ):
        return 6 + lift, "state"
    active = (
        previous.key in words("pronouns")
        or lex.pasts.get(key) in words("never_passive")
        or tokens[0].key == "this"
    )
    if key in lex.pasts and (has_object or active or previous.key == "just" or key not in lex.participles):
        named = lex.pasts[key] in words("giving") or key in lex.adjectives
        return 5 + lift, "passive" if named and previous.key != "just" and key in lex.participles else "past"
    if (
        key.endswith("ed")
        and not token.is_name
        and following in words("prepositions")
        and key not in lex.participles
    ):
        return 3.5 + lift, "passive"
    if key in lex.participles:
        if (
            lex.participles[key] in ("think", "assume", "say", "know", "have", "want", "hope")
            and following != "to"
        ):
            return 4.5 + lift, "past"
        # A passive takes no object, save after verbs of giving and naming.
        takes_object = bool(following) and tokens[i + 1].is_content and not is_adverb(following)
        takes_object = (
            takes_object and not following.endswith(("ing", "ed")) and following not in lex.adjectives
        )
        if takes_object and key in lex.pasts and lex.pasts[key] not in words("giving", "punishing"):
            return 3.5 + lift, "past"
        return 3.5 + lift + (following in words("prepositions", "particles")), "passive"
    if key in lex.ing_forms:
        return 3.3 + lift - 1.5 * (lex.articles.get(key) in ("a", "the")), "ongoing"
    if key.endswith("ing") and not token.is_name and len(key) > 8 and key not in lex.articles and following:
        return 2.5 + lift, "ongoing"
    if key in words("states") or (
        key in lex.adjectives and (is_adverb(previous.key) or following in words("prepositions"))
    ):
        return 3.5 + lift, "state"
    links = previous.key in words("before_complement") and (token.is_content or key in ("a", "an"))
    return (3.5 if links else 0), "state"


def _with_turn(clause: Clause) -> Clause:
    keys = " ".join("x" if token.is_quote else token.key for token in clause.rest)
    for found in _TURNS.finditer(f" {keys} "):
        start = len(f" {keys} "[: found.start()].split())
        turn = clause.rest[start + len(found[1].split()) :]
        if found[1].startswith(",") and turn:
            # A comma may only be parting adjectives or the items of a list.
            second_verb = turn[0].key not in lexicon().gerunds and lexicon().odds.get(turn[0].key, 0) > 4
            follows_noun = (
                start > 1
                and clause.rest[start - 1].key not in lexicon().adjectives
                and not clause.rest[start - 1].is_name
            )
            if not second_verb and not (len(turn) > 3 and follows_noun and find_clause(turn)):
                continue
        if len(turn) > 1:
            return replace(clause, rest=clause.rest[:start], hinge=found[1], turn=turn)
    return clause
