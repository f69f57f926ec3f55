"""Gathers the words of one story that the frames are filled with."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache

from satirescout.analysis.satire.notes import nouns, prose, scenery
from satirescout.analysis.satire.notes.body import Body, closing_paragraph, read_body
from satirescout.analysis.satire.notes.clauses import Clause, head_of
from satirescout.analysis.satire.notes.lexicon import (
    data,
    is_a,
    is_plural,
    lexicon,
    singulars,
    words,
)
from satirescout.analysis.satire.notes.parser import Headline, parse
from satirescout.analysis.satire.notes.shapes import read_shape
from satirescout.analysis.satire.notes.tokens import Phrase, spell

_LONGEST_HEADLINE = 400
_LONGEST_BODY = 12_000
_THEME_OPENING = re.compile(
    r"^(?:here are |.*\d+ questions with |(?:what|everything) (?:you need )?to know about "
    r"|(?:the )?pros and cons of )",
    re.I,
)


@dataclass(frozen=True, slots=True)
class Story:
    headline: Headline
    body: Body
    # What the main verb tells of the story, such as "launch", "claim" or "effort"; else empty.
    kind: str
    # What a headline with no clause is, such as "question" or "advice"; else empty.
    shape: str
    topic: str
    plural: bool
    things: list[str]
    props: list[str]
    places: list[str]
    slots: dict[str, str]


def read_story(headline: str, body: str | None, has_scene: bool) -> Story:
    text = _one_line((body or "")[:_LONGEST_BODY])
    title = _one_line(headline[:_LONGEST_HEADLINE])
    parsed = parse(title, text)
    if not has_scene:
        parsed = Headline(parsed.tokens)
    facts, clause = read_body(text), parsed.clause
    subject = clause.subject if clause else parsed.speaker
    lead = subject[: head_of(subject) + 1] if subject else ()
    if subject[len(lead) : len(lead) + 1] and subject[len(lead)].key in ("of", "and") and len(subject) < 7:
        lead = subject
    rest = clause.rest if clause else ()
    if clause and clause.mood == "auxiliary" and rest and rest[0].key.endswith("ing"):
        rest = rest[1:]
    shape, matter = ("", "") if clause else read_shape(parsed.tokens)
    loose = parsed.business or parsed.tokens[shape in ("clip", "order") :]
    parts = (rest, clause.turn, subject[len(lead) :]) if clause else (loose,)
    chunks = [chunk for part in parts for chunk in scenery.noun_chunks(part)]
    chunks = [chunk for chunk in chunks if chunk[-1] not in lead and chunk[-1].text != parsed.quote]
    shown = [chunk for chunk in chunks if is_a(chunk[-1].key, "things")]
    chunks.sort(key=lambda chunk: 0 if chunk in shown else 1 + (len(chunk) < 2))
    things = [nouns.noun_phrase(chunk) for chunk in chunks]
    # A lone abstract noun, such as "name", says nothing of the story.
    telling = bool(shown) or any(len(c) > 1 or c[0].is_name or c[0].is_quote for c in chunks[:1])
    counted = re.fullmatch(
        r"(?:here are |the |these |top )*(\d+) (?!of |most |best |worst )([^:]+)", spell(parsed.tokens)
    )
    slots = {
        "lead": nouns.noun_phrase(lead) if lead else "",
        "actor": nouns.definite(nouns.noun_phrase(lead)) if lead and _can_speak(lead) else "",
        "name": nouns.noun_phrase(lead) if lead and _is_named(lead) else "",
        "thing": nouns.definite(things[0]) if telling else "",
        "matter": matter,
        "figure": scenery.figure_in(spell(parsed.tokens)),
        "theme": _THEME_OPENING.sub("", spell(parsed.tokens)),
        "count": counted[1] if counted else "",
        "entries": counted[2] if counted else "",
        "kicker": parsed.kicker,
        "quote": parsed.quote,
        "speaker": nouns.noun_phrase(parsed.speaker) if parsed.speaker else "",
        "business": _business(parsed),
        "place": facts.place,
        "lede": facts.lede,
        "first_line": facts.first_line,
        "last_beat": facts.last_beat or _one_line(closing_paragraph(body or "")),
        "line": facts.lines[0] if facts.lines else "",
        "voice": facts.people[0] if len(facts.people) == 1 else "",
    }
    kind = ""
    if clause:
        kind, more = _clause_slots(clause)
        slots |= more
    props = [nouns.noun_phrase(chunk) for chunk in shown]
    seen = " ".join([*props, slots["lead"]]).lower()
    props += [prop for prop in scenery.props_in(text) if prop.split()[-1].rstrip("s") not in seen]
    return Story(
        parsed,
        facts,
        kind,
        shape,
        _topic(parsed.tokens, lead, text),
        bool(subject) and nouns.is_many(subject),
        things,
        props[:4],
        [place for chunk in chunks if (place := scenery.place_in(chunk))],
        slots,
    )


def _one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def _is_named(lead: Phrase) -> bool:
    head = lead[head_of(lead)]
    kind_of_person = is_a(head.key, "people") or head.is_plural
    return head.is_name and not kind_of_person


def _can_speak(lead: Phrase) -> bool:
    head = lead[head_of(lead)]
    return (
        is_a(head.key, "he", "she", "people", "roles")
        or head.key.endswith("-old")
        or (
            head.is_name
            and len(lead) > 1
            and all(token.is_name and not token.is_possessive for token in lead)
        )
    )


def _business(parsed: Headline) -> str:
    phrase = [token for i, token in enumerate(parsed.business) if i or token.key not in (",", "while")]
    if not phrase or phrase[0].key not in lexicon().ing_forms:
        return ""
    return spell([phrase[0], *nouns.with_articles(phrase[1:], nouns.owner(parsed.speaker))])


def _clause_slots(clause: Clause) -> tuple[str, dict[str, str]]:
    lex, rest = lexicon(), prose.complement(clause)
    verb, what = clause.verb.key, rest
    if verb in ("has", "have"):
        verb, _, what = rest.removeprefix("just ").partition(" ")
    base = lex.base_of(verb) or verb
    slots = {
        "who": nouns.noun_phrase(clause.subject),
        "does": prose.predicate(clause),
        "doing": prose.action(clause) or "",
        "ending": prose.ending(clause),
        "turn": prose.turn(clause) if clause.turn else "",
        "punch": _punch(clause),
        "object": rest if sum(token.is_content for token in clause.rest) > 1 else "",
    }
    negated = any(token.key in ("not", "never") for token in clause.adverbs)
    if negated:
        return "", slots
    if what.startswith("that ") and (base in words("saying", "thinking") or verb in words("thinking")):
        inward = base in words("thinking") or verb in words("thinking")
        denies = base in ("deny", "wish")
        return "" if denies else "belief" if inward else "claim", slots | {"claim": what}
    if clause.mood == "passive":
        return "punished" if base in words("punishing") else "", slots
    offers = base in words("launching") or (base == "announce" and what.startswith(("a ", "an ", "new ")))
    if (
        offers
        and what
        and not is_plural(what.split()[0])
        and not what.startswith(("to ", "up ", "that ", "of "))
    ):
        brand = (
            clause.subject[0].text
            if len(clause.subject) == 1
            and not is_a(clause.subject[0].key, "he", "she", "people", "one_of_a_kind")
            and not clause.subject[0].is_plural
            else ""
        )
        if brand.islower() and brand not in (
            "company",
            "startup",
            "restaurant",
            "church",
            "school",
            "store",
            "city",
        ):
            slots |= dict.fromkeys(("who", "lead", "name"), brand.capitalize())
        return "launch", slots | {"what": what}
    if base in words("demanding"):
        return "demand", slots
    if base in words("striving") or (base == "spend" and "ing " in what):
        return "effort", slots
    return "", slots


def _punch(clause: Clause) -> str:
    """The closing phrase of a headline that is already a whole sentence without it."""
    rest, openers = (
        clause.rest,
        words("prepositions") - {"of"} | {"that", "who", "where", "when", "if", "and"},
    )
    for i in range(len(rest) - 2, 0, -1):
        opens = rest[i].key in openers and (rest[i].key != "and" or rest[i + 1].key in words("auxiliaries"))
        follows = rest[i - 1].is_content or rest[i - 1].key in words("pronouns", "particles")
        if opens and follows and sum(token.is_content for token in rest[i:]) > 1:
            return spell(nouns.with_articles(rest[i:], nouns.owner(clause.subject)))
    return ""


@cache
def _topic_of_word() -> dict[str, str]:
    return {word: topic for topic, listed in data("topics").items() for word in listed.split()}


def _topic(tokens: Phrase, lead: Phrase, text: str) -> str:
    votes: Counter[str] = Counter()
    keys = [(key, 4 + (token in lead)) for token in tokens for key in re.findall(r"[\w-]+", token.key)]
    for key, weight in [
        *keys,
        *((key, 1) for key in dict.fromkeys(re.findall(r"[a-z]+", text[:600].lower()))),
    ]:
        if topic := next((_topic_of_word()[form] for form in singulars(key) if form in _topic_of_word()), ""):
            # A study or a relative is usually only the vehicle of a joke about something else.
            if topic == "animals" and weight < 5:
                continue
            votes[topic] += weight - 2 * (weight > 1 and topic in ("science", "family", "friends", "death"))
    # Two stray words of the body do not make a topic.
    in_headline = {_topic_of_word().get(form) for key, _ in keys for form in singulars(key)}
    return next((topic for topic, count in votes.most_common(1) if count > 2 - (topic in in_headline)), "")
