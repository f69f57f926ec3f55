"""Chooses a frame for each written field, and says why where none fits."""

from dataclasses import dataclass, field
from typing import Literal

from satirescout.analysis.satire.formats import Form
from satirescout.analysis.satire.notes.clauses import head_of
from satirescout.analysis.satire.notes.lexicon import is_a, words
from satirescout.analysis.satire.notes.phrasebook import Phrasebook
from satirescout.analysis.satire.notes.story import Story, read_story
from satirescout.analysis.satire.notes.tokens import Phrase, Token
from satirescout.analysis.satire.prediction import Prediction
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


@dataclass(frozen=True, slots=True)
class WriteUp:
    absurd_premise: str | None = None
    satire_angle: str | None = None
    dramatic_twist: str | None = None
    adaptation_notes: AdaptationNotes = field(default_factory=AdaptationNotes)
    notes: list[str] = field(default_factory=list)


def write_up(
    headline: str, body: str | None, prediction: Prediction, form: Form, lang: Literal["en", "zh"] = "en"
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
    premise = _premise(story, prediction, form, book) if has_joke else None
    angle = _angle(story, prediction, book) if has_joke else None
    twist = _twist(story, prediction, book) if form == "story" else None
    staging = _staging(story, prediction, form, book, has_twist=twist is not None)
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


def _premise(story: Story, prediction: Prediction, form: Form, book: Phrasebook) -> str | None:
    if form != "story":
        counted = form == "list" and story.slots["count"]
        shaped = None if counted or form == "notice" else book.say("shape", story.shape)
        # A form says more than that its title is a question or a label.
        if story.shape in ("question", "label", "order"):
            return book.say("form_premise", form) or shaped
        return shaped or book.say("form_premise", form)
    hinge = _hinge_kind(story)
    rules: list[str] = [element for element in _ELEMENT_ORDER if element in prediction.absurd_elements]
    if not rules and prediction.absurdity_score < _COULD_BE_NEWS:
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
        return book.say("shape", story.shape)
    sequel = book.say("detail", "sequel") if _has_second_verb(story) else None
    details = (situation, sequel, book.say("detail", "cast"))
    return book.term("joining", "sentences").join(part for part in details if part)


def _has_second_verb(story: Story) -> bool:
    clause = story.headline.clause
    return clause is not None and clause.hinge in (",", ", and", "but")


def _angle(story: Story, prediction: Prediction, book: Phrasebook) -> str | None:
    launch = "launch" if story.kind == "launch" else ""
    return book.say("angle", "named", "topic", launch, prediction.satire_type)


def _is_gushing(story: Story) -> bool:
    return not words("praise").isdisjoint(story.headline.kicker.lower().split())


def _twist(story: Story, prediction: Prediction, book: Phrasebook) -> str | None:
    keys = ["last_beat"]
    # Where the judge sees no joke, the headline's last words are only its last words.
    if prediction.absurd_elements:
        keys += ["business", _hinge_kind(story), "speaker", "kicker" if _is_gushing(story) else ""]
        keys += [story.kind, "punch", "casting" if "A" in prediction.absurd_elements else "", "object"]
    return book.say("twist", *keys)


def _staging(
    story: Story, prediction: Prediction, form: Form, book: Phrasebook, has_twist: bool
) -> AdaptationNotes:
    if form == "media" or not story.headline.tokens:
        return AdaptationNotes()
    kind = prediction.satire_type
    if form == "story":
        voices = ["quote", "quoted", story.kind, kind, "witnesses", "narrated"]
        beats = (
            2
            + has_twist
            + bool(story.body.lines or story.headline.quote)
            + (prediction.adaptation_value == "A")
        )
        seconds = 15 * beats
    else:
        voices, seconds = [form, "listed" if form in ("list", "explainer") else "narrated"], _SECONDS[form]
    return AdaptationNotes(
        genre=book.say("genre", form, story.kind, kind),
        tone=None if form in _NO_JOKE_IN_TEXT else _tone(story, prediction, form, book),
        visual_elements=[] if form == "caption" else _visuals(story, form, book),
        dialogue_style=None if form == "caption" else book.say("dialogue", *voices),
        estimated_duration=f"{seconds}s",
    )


def _tone(story: Story, prediction: Prediction, form: Form, book: Phrasebook) -> str | None:
    """The register of the type, and a direction for playing this kind of joke."""
    if _is_gushing(story):
        return book.say("tone", "gushing")
    elements = [element for element in _ELEMENT_ORDER if element in prediction.absurd_elements]
    playing = book.say("playing", *((story.kind, *elements) if form == "story" else (form,)))
    parts = (book.say("tone", prediction.satire_type), playing)
    return book.term("joining", "clauses").join(part for part in parts if part)


def _visuals(story: Story, form: Form, book: Phrasebook) -> list[str]:
    if form != "story":
        shots = [book.say("visual", "heading" if form in ("list", "explainer") else "card"), *story.props]
    else:
        clause = story.headline.clause
        subject = clause.subject if clause else story.headline.speaker
        head = subject[head_of(subject)] if subject else None
        venue = book.say("venue", *(token.key for token in story.headline.tokens))
        shots = [
            story.places[0] if story.places else venue or book.term("set", story.topic),
            book.say("visual", "lead") if _is_one_person(story, subject) else None,
            story.slots["lead"] if head and _is_crowd_or_prop(head) else None,
            *story.props,
            book.say("visual", "figure"),
            book.say("visual", "opening"),
            book.say("visual", "place"),
        ]
        if not any(shots):
            shots.append(book.say("visual", "card"))
    return list(dict.fromkeys(shot for shot in shots if shot))


def _is_crowd_or_prop(head: Token) -> bool:
    group = is_a(head.key, "people") and (head.is_plural or is_a(head.key, "groups"))
    return group or (is_a(head.key, "things") and not head.is_name)


def _is_one_person(story: Story, subject: Phrase) -> bool:
    if not subject or story.plural:
        return False
    core = subject[: head_of(subject) + 1]
    head = core[-1]
    if head.is_name and any(token.key in words("first_names") for token in core[-2:]):
        return True
    person = is_a(head.key, "he", "she", "people", "roles") or head.key.endswith("-old")
    return person and not is_a(head.key, "groups")
