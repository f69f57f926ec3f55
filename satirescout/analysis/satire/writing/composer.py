"""Chooses a frame for each written field, and says why where none fits."""

from dataclasses import dataclass, field
from typing import Literal

from satirescout.analysis.satire.forms import Form
from satirescout.analysis.satire.judgement import Judgement
from satirescout.analysis.satire.writing.lexicon import is_a, words
from satirescout.analysis.satire.writing.phrasebook import Phrasebook
from satirescout.analysis.satire.writing.story import Story, read_story
from satirescout.records.satire import AdaptationNotes

_NO_JOKE_IN_TEXT: frozenset[Form] = frozenset({"caption", "media", "vox_pop"})
_SECONDS: dict[Form, int] = {
    "caption": 10,
    "notice": 15,
    "vox_pop": 30,
    "list": 45,
    "quiz": 45,
    "explainer": 45,
    "opinion": 60,
}
# The rarer an element, the more it says about the story.
_ELEMENT_ORDER = "BADFGEC"
_COULD_BE_NEWS = 3.0
_CLEARLY_EXAGGERATED = 4.5


@dataclass(frozen=True, slots=True)
class WriteUp:
    absurd_premise: str | None = None
    satire_angle: str | None = None
    dramatic_twist: str | None = None
    adaptation_notes: AdaptationNotes = field(default_factory=AdaptationNotes)
    notes: list[str] = field(default_factory=list)


def write_up(
    headline: str, body: str | None, judgement: Judgement, form: Form, lang: Literal["en", "zh"] = "en"
) -> WriteUp:
    story = read_story(headline, body, has_scene=form == "story")
    book = Phrasebook(lang, story.slots, story.plural)
    both = book.term("joining", "items")
    book.slots |= {
        "things": both.join(list(dict.fromkeys(story.things))[:2]),
        "cast": both.join(story.body.people),
        "target": book.term("target", story.topic),
    }
    has_joke = form not in _NO_JOKE_IN_TEXT
    premise = _premise(story, judgement, form, book) if has_joke else None
    angle = _angle(story, judgement, book) if has_joke else None
    twist = _twist(story, judgement, book) if form == "story" else None
    staging = _staging(story, judgement, form, book, has_twist=twist is not None)
    written = {"absurd_premise": premise, "satire_angle": angle, "dramatic_twist": twist}
    reasons = {"absurd_premise": "unparsed", "dramatic_twist": "no_turn" if form == "story" else "no_scene"}
    notes = []
    for name, value in (written | dict(staging)).items():
        if not value:
            why = book.say("why", reasons.get(name, "no_subject") if has_joke else form) or ""
            notes.append(book.say("note", "null" if value is None else "empty", field=name, why=why) or name)
    return WriteUp(premise, angle, twist, staging, notes)


def _hinge_kind(story: Story) -> str:
    clause = story.headline.clause
    if not clause or not clause.hinge:
        return ""
    hinge = clause.hinge
    if hinge in ("after", "because", "while", "before"):
        return "cause"
    if hinge == "namely":
        return "reveal"
    if hinge == "by":
        return "method"
    if hinge.startswith(","):
        return "sequel"
    return "purpose" if hinge.endswith("to") and hinge != "only to" else "contrast"


def _premise(story: Story, judgement: Judgement, form: Form, book: Phrasebook) -> str | None:
    if form != "story":
        return book.say("form_premise", form)
    hinge = _hinge_kind(story)
    rules: list[str] = [element for element in _ELEMENT_ORDER if element in judgement.absurd_elements]
    if judgement.absurdity_score < _COULD_BE_NEWS:
        rules = ["wry"]
    # What follows the hinge is usually the joke, so it stays in the sentence that states the rule.
    whole = {
        name: f"{story.slots[name]} {story.slots['ending']}"
        for name in ("doing", "does", "claim", "what")
        if story.slots.get(name) and hinge and not _has_second_verb(story)
    }
    clause = story.headline.clause
    if clause and (
        clause.mood in ("passive", "state") or story.slots["doing"].startswith(("being", "having"))
    ):
        # These frames credit the subject with acting, so they have a form for what merely befalls it.
        rules = [f"{rule}_state" if rule in ("A", "E", "F") else rule for rule in rules]
    gushing = "gushing" if _is_gushing(story) else ""
    situation = book.say("premise", "quote", story.kind, gushing, *rules, "plain", **whole)
    if situation is None:
        return None
    sequel = book.say("detail", "sequel") if _has_second_verb(story) else None
    details = (situation, sequel, book.say("detail", "cast"), book.say("detail", "lede"))
    return book.term("joining", "sentences").join(part for part in details if part)


def _has_second_verb(story: Story) -> bool:
    clause = story.headline.clause
    return clause is not None and clause.hinge in (",", ", and", "but")


def _angle(story: Story, judgement: Judgement, book: Phrasebook) -> str | None:
    launch = "launch" if story.kind == "launch" else ""
    return book.say("angle", "named", "topic", launch, judgement.satire_type)


def _is_gushing(story: Story) -> bool:
    return not words("praise").isdisjoint(story.headline.kicker.lower().split())


def _twist(story: Story, judgement: Judgement, book: Phrasebook) -> str | None:
    keys = ["last_beat"]
    if judgement.absurdity_score >= _COULD_BE_NEWS:
        keys += ["business", _hinge_kind(story), "speaker", "kicker" if _is_gushing(story) else ""]
    if judgement.absurdity_score >= _CLEARLY_EXAGGERATED:
        keys.append("punch")
    return book.say("twist", *keys)


def _staging(
    story: Story, judgement: Judgement, form: Form, book: Phrasebook, has_twist: bool
) -> AdaptationNotes:
    if form == "media" or not story.headline.tokens:
        return AdaptationNotes()
    kind = judgement.satire_type
    if form == "story":
        voices = ["quote", "quoted", story.kind, kind, "witnesses", "narrated"]
        beats = (
            2
            + has_twist
            + bool(story.body.lines or story.headline.quote)
            + (judgement.adaptation_value == "A")
        )
        seconds = 15 * beats
    else:
        voices, seconds = [form, "listed" if form in ("list", "explainer") else "narrated"], _SECONDS[form]
    return AdaptationNotes(
        genre=book.say("genre", form, story.kind, kind),
        tone=None
        if form in _NO_JOKE_IN_TEXT
        else book.say("tone", "gushing" if _is_gushing(story) else "", kind),
        visual_elements=[] if form == "caption" else _visuals(story, form, book),
        dialogue_style=None if form == "caption" else book.say("dialogue", *voices),
        estimated_duration=f"{seconds}s",
    )


def _visuals(story: Story, form: Form, book: Phrasebook) -> list[str]:
    if form != "story":
        shots = [book.say("visual", "heading" if form in ("list", "explainer") else "card"), *story.props]
    else:
        clause = story.headline.clause
        subject = clause.subject if clause else story.headline.speaker
        can_be_seen = (
            story.slots["actor"]
            or story.slots["name"]
            or any(is_a(token.key, "he", "she", "people", "things") for token in subject)
        )
        setting = story.places[0] if story.places else book.term("set", story.topic)
        shots = [
            setting,
            book.say("visual", "lead") if can_be_seen else None,
            *story.props,
            book.say("visual", "place"),
        ]
        if not any(shots):
            shots.append(book.say("visual", "card"))
    return list(dict.fromkeys(shot for shot in shots if shot))
