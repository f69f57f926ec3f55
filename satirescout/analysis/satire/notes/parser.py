"""Takes a headline apart: kicker, quotation, speaker and main clause."""

from dataclasses import dataclass, replace

from satirescout.analysis.satire.notes.clauses import Clause, find_clause
from satirescout.analysis.satire.notes.lexicon import is_a, lexicon, words
from satirescout.analysis.satire.notes.tokens import Phrase, Token, spell, tokenise


@dataclass(frozen=True, slots=True)
class Headline:
    tokens: Phrase
    kicker: str = ""
    clause: Clause | None = None
    quote: str = ""
    speaker: Phrase = ()
    # What the speaker is doing while speaking.
    business: Phrase = ()


def parse(headline: str, body: str = "") -> Headline:
    tokens = tokenise(headline, body)
    while tokens and tokens[-1].key in ".!":
        tokens.pop()
    if spoken := _spoken(tokens):
        return spoken
    kicker = ""
    cuts = [i for i, token in enumerate(tokens[:12]) if token.key in ":!?–—" and i + 1 < len(tokens)]
    if cuts and cuts[0] > 3 and tokens[cuts[0]].key == ":" and not find_clause(tokens[cuts[0] + 1 :]):
        # "Board Names New Chief: A Goose": the colon holds back the punchline.
        setup = find_clause(tokens[: cuts[0]])
        if setup and setup.mood == "present" and setup.rest:
            rest = tokens[len(setup.subject) + len(setup.adverbs) + 1 : cuts[0]]
            return Headline(tokens, "", replace(setup, rest=rest, hinge="namely", turn=tokens[cuts[0] + 1 :]))
    if cuts:
        before, tokens = tokens[: cuts[0]], tokens[cuts[0] + 1 :]
        if len(tokens) == 1 and tokens[0].is_quote and before:
            return Headline([*before, *tokens], quote=tokens[0].text, speaker=before)
        kicker = spell(before)
    if len(tokens) > 5 and is_a(tokens[-1].key, "saying"):
        commas = [i for i in range(len(tokens) - 5, len(tokens) - 2) if tokens[i].key == ","]
        tokens = tokens[: commas[-1]] if commas else tokens
    for i, token in enumerate(tokens[:-1]):
        if i > 3 and token.key == "," and tokens[i + 1].key in ("says", "say", "reports", "claims", "warns"):
            return Headline(tokens, kicker, find_clause(tokens[:i]), speaker=tokens[i + 2 :])
    if tokens and tokens[0].key in (
        "after",
        "in",
        "when",
        "to",
        "despite",
        "with",
        "as",
        "following",
        "amid",
    ):
        comma = next((i for i, token in enumerate(tokens) if token.key == ","), 0)
        if comma and tokens[0].key == "when" and (setup := find_clause(tokens[1:comma])):
            # "When X happened, he did Y": the cast is in the first half.
            rest = tokens[len(setup.subject) + len(setup.adverbs) + 2 : comma]
            return Headline(
                tokens, kicker, replace(setup, rest=rest, hinge=", and", turn=tokens[comma + 1 :])
            )
        tokens = [*tokens[comma + 1 :], *tokens[:comma]] if comma else tokens
    stop = next((i for i, token in enumerate(tokens) if i > 4 and token.key in ".;"), len(tokens))
    tokens = _without_lead_in(tokens[:stop])
    if tokens and tokens[0].key in ("he", "she", "they"):
        return Headline(tokens, kicker)
    return Headline(tokens, kicker, find_clause(tokens))


def _without_lead_in(tokens: list[Token]) -> list[Token]:
    """Drops a phrase that only leads up to the subject: "Tired of waiting, man ..."."""
    comma = next((i for i, token in enumerate(tokens) if token.key == ","), 0)
    if comma < 3:
        return tokens
    lex, first = lexicon(), tokens[0].key
    leads = first in lex.ing_forms or first in lex.participles or first in lex.adjectives
    if leads and not find_clause(tokens[:comma]) and find_clause(tokens[comma + 1 :]):
        return tokens[comma + 1 :]
    return tokens


def _spoken(tokens: list[Token]) -> Headline | None:
    if len(tokens) < 3 or not tokens[0].is_quote:
        return None
    rest = tokens[2:] if tokens[1].key == "," else tokens[1:]
    if tokens[0].key[-2] in ",!?":
        for i, token in enumerate(rest[1:6], 1):
            if is_a(token.key, "speaking", "addressing") and not is_a(rest[0].key, "speaking"):
                return Headline(tokens, quote=tokens[0].text, speaker=rest[:i])
    # After a quoted exclamation, any verb is a way of speaking.
    exclaims = tokens[0].key[-2] in ",!?" and rest[0].key.endswith("s") and not rest[0].is_name
    if not (is_a(rest[0].key, "speaking") or exclaims or rest[0].key == ":") or len(rest) < 2:
        return None
    who = rest[1:]
    if rest[0].key == ":" and (not who[0].is_name or any(t.key in words("auxiliaries") for t in who)):
        return None
    for i, token in enumerate(who[1:], 1):
        doing = token.key in lexicon().ing_forms and not token.is_name and who[i - 1].is_content
        if doing or token.key in (
            ",",
            "as",
            "while",
            "after",
            "before",
            "during",
            "on",
            "to",
            "upon",
            "in",
            "at",
        ):
            return Headline(tokens, quote=tokens[0].text, speaker=who[:i], business=who[i:])
    return Headline(tokens, quote=tokens[0].text, speaker=who)
