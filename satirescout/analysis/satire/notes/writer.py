"""Choose the frames of a piece's notes. Its words go only inside quotation marks, so no input breaks the grammar.

A frame must hold for any piece that can receive it. So a claim needs a sure prediction or the headline's own
wording, and all else is a suggestion or a quotation.
"""

import re

from satirescout.analysis.satire.body import Body
from satirescout.analysis.satire.formats import Form, without_section
from satirescout.analysis.satire.notes.phrasebook import Phrasebook
from satirescout.analysis.satire.notes.scenery import named_place, named_props, workplace
from satirescout.analysis.satire.notes.shapes import is_balanced, recognise_shape
from satirescout.analysis.satire.notes.situations import recognise_situation
from satirescout.analysis.satire.notes.targets import choose_target, group_of, guess_target, likely_target
from satirescout.analysis.satire.prediction import Staging
from satirescout.core.config import Language
from satirescout.records.satire import AdaptationNotes, SatireAnalysis

_COULD_BE_NEWS, _BARELY_ODD, _FAR_FETCHED = 2.5, 3.5, 7.5
_WORTH_STAGING = ("A", "B")
_PUN_WORDS = 3
_READS_AS_NEWS = 0.5
_TO_THE_READER = re.compile(
    r"(?i)^(?:watch|check out|look at|tweet|share|meet|see) |\b(?:your?|our|presents|these|this)\b"
)
_EVERYMAN = re.compile(
    r"(?i)(?:area |local |devout |young |single )?(?:man|woman|guy|mom|dad|couple|coworker|friend|roommate"
    r"|teen|husband|wife|kid"
    r"|mother|father|boyfriend|girlfriend|grandma|grandpa|toddler|family)(?= |[’']s )"
)
_NATION = re.compile(r"(?i)(?:nation|americans|millions of americans) ")
_WITH_A_PAST = re.compile(r"(?i)(?:[\w-]+ ){1,3}who ")
_ABBREVIATED = re.compile(r"(?:\b[A-Z]|\b(?:Mrs?|Ms|Dr|St|Sen|Rep|Gov|Gen|Jr|Inc|vs))\.$")
_ADDRESS = re.compile(r"(?i)^there is no |^[^‘“\"]*\b(?:you|me|should not|shouldn[’']t)\b")
_FEWEST_SHARED = 2
_STEM = re.compile(r"\b[a-z]{4}")
_HOMELY = ("family", "romance")
_FINDINGS = ("study", "report", "sourced")
_ENDS_ON_A_SHOT = ("cause", "method", "speech")
_SECONDS = {"A": 60, "B": 60, "C": 45, "D": 30}
_SECONDS_A_BEAT = 15


def write_notes(
    analysis: SatireAnalysis, headline: str, body: Body, staging: Staging, form: Form, lang: Language
) -> None:
    """Fill the written fields of an analysis whose figures are settled."""
    writer = _Writer(
        analysis, without_section(" ".join(headline.split())), body, staging, form, Phrasebook(lang)
    )
    analysis.absurd_premise, analysis.satire_angle = writer.premise(), writer.angle()
    analysis.dramatic_twist = writer.twist()
    analysis.adaptation_notes = writer.adaptation_notes()
    if not analysis.dramatic_twist:
        cause = "no turn was found in the body" if body.sentences else "there is no body to find a turn in"
        analysis.notes.append(f"dramatic_twist is null: {cause}")


def _may_be_a_title(headline: str, analysis: SatireAnalysis) -> bool:
    """A pun, a call to the reader or real news, in which a scene would be invented."""
    score, value = analysis.absurdity_score or 1, analysis.adaptation_value
    if value in _WORTH_STAGING:
        return False
    if len(headline.split()) <= _PUN_WORDS or (analysis.satire_probability or 0) < _READS_AS_NEWS:
        return True
    if value == "C":
        return score <= _COULD_BE_NEWS and not recognise_shape(headline)
    return score <= _BARELY_ODD or bool(_TO_THE_READER.search(headline))


class _Writer:
    def __init__(
        self,
        analysis: SatireAnalysis,
        headline: str,
        body: Body,
        staging: Staging,
        form: Form,
        book: Phrasebook,
    ) -> None:
        self._analysis, self._headline, self._body, self._staging = analysis, headline, body, staging
        self._form, self._book = form, book
        self._target = choose_target(staging.targets)
        is_worth_staging = analysis.adaptation_value in _WORTH_STAGING
        self._likely = (guess_target if is_worth_staging else likely_target)(staging.targets)
        self._device, self._hint = (
            each if each in analysis.absurd_elements else None
            for each in (staging.device, staging.likely_device)
        )
        score = analysis.absurdity_score or 1
        self._level = "absurd" if score >= _FAR_FETCHED else "any"
        # A dateline marks a mock news story, however plain its headline.
        is_plain = not body.place and _may_be_a_title(headline, analysis)
        self._has_scene = form in ("story", "opinion") and not is_plain
        # A first-person piece has no lead but its narrator, and its headline is one line of speech.
        self._is_story = self._has_scene and form == "story"
        self._shape = recognise_shape(headline) if self._is_story else None
        self._shape_name = self._shape.name if self._shape else None
        self._situation = recognise_situation(headline) if self._is_story and not self._shape else None
        everyman = _EVERYMAN.match(headline) if self._is_story else None
        self._is_everyman = bool(everyman)
        # In "Man's Wife ...", the man is not the lead.
        named = everyman[0] if everyman and headline[everyman.end()] == " " else None
        has_lead = self._is_story and self._shape_name not in _FINDINGS
        self._lead = (staging.lead or named) if has_lead else None
        self._place = named_place(headline) if self._is_story else None
        self._setting = None if self._place or not self._is_story else self._choose_setting()
        self._props = named_props(headline) if self._has_scene and is_worth_staging else []

    def _choose_setting(self) -> str | None:
        at_home = "home" if self._likely in _HOMELY else None
        return self._staging.setting or workplace(self._headline) or at_home

    def _treatment(self) -> str | None:
        """The key of the device and the beats that the headline's own wording calls for."""
        if not self._is_story:
            return self._form
        if self._situation:
            return self._situation.name
        if self._shape:
            return self._shape.name
        if not self._lead and _ADDRESS.search(self._headline):
            return "address"
        if _NATION.match(self._headline):
            return "nation"
        return "portrait" if _WITH_A_PAST.match(self._headline) else None

    def premise(self) -> str:
        book, headline = self._book, self._headline
        if not self._has_scene:
            return book.join(book.say("form", self._form, headline=headline), self._opening())
        is_everyday = self._is_everyman or group_of(self._likely) == "private_life"
        is_small = is_everyday and self._hint == "C" and self._level == "any"
        device = book.say("device", self._treatment(), self._device, "C" if is_small else self._level)
        world = "small" if is_small else self._likely or ("private_life" if self._is_everyman else None)
        # The twist quotes a closing turn already.
        ending = None if self._body.closing or self._body.last == self._body.reversal else self._body.last
        return book.join(
            book.say("shape", "parts" if self._shape else "whole", device=device, headline=headline),
            self._scene(),
            book.say("scene", "props", props=book.listed(self._props)) if self._props else None,
            self._shape and book.say("shape", self._shape.name, **self._shape.parts),
            self._beats(world),
            self._opening(),
            ending and book.say("body", "last", sentence=ending),
        )

    def _beats(self, world: str | None) -> str:
        book, lead = self._book, self._lead
        keys = (self._treatment(), "after_reveal" if self._shape else world, group_of(world), "any")
        who = book.say("scene", "lead_name", lead=lead) if lead else book.say("scene", "nobody")
        return book.say("direction", *keys, who=who, matter=self._situation.matter if self._situation else "")

    def _opening(self) -> str | None:
        """The first sentence, or its start without the word at which a feed may have cut it."""
        opening, sentences = self._body.opening, self._body.sentences
        if not opening or opening in self._headline or self._form == "media":
            return None
        is_whole = sentences and sentences[0].startswith(opening)
        if not (is_whole or self._has_scene):
            return None
        text = sentences[0] if is_whole else opening.rsplit(maxsplit=1)[0].rstrip(",;:") + "…"
        # A video's blurb often trails other stories.
        shared = set(_STEM.findall(text.lower())) & set(_STEM.findall(self._headline.lower()))
        is_teaser = self._is_story and not self._body.place and len(shared) < _FEWEST_SHARED
        if is_teaser or _ABBREVIATED.search(text) or not is_balanced(text):
            return None
        return self._book.say("body", "first", sentence=text)

    def _scene(self) -> str | None:
        is_introduced = self._shape and self._shape.parts["first"] == self._lead
        slots = {
            "lead": None if is_introduced else self._lead,
            "setting": self._setting and self._book.say("setting", self._setting),
            "place": self._place,
        }
        known = {name: value for name, value in slots.items() if value}
        return self._book.say("scene", "_".join(known), **known) if known else None

    def angle(self) -> str:
        """The model learns a joke's subject. Only some subjects are, as a rule, its target too.

        The broadest target, which any piece has, is the form that it imitates.
        """
        book, target = self._book, self._target
        manner = self._shape_name if book.has("imitated", self._shape_name) else self._form
        subject = target and book.say("angle", "subject", subject=book.say("subject", target))
        if not book.has("imitated", manner) or (manner == "story" and not self._has_scene):
            return book.join(book.say("angle", "title"), subject)
        form = book.say("imitated", manner)
        # A parody of a form is aimed at that form, unless its subject is sure.
        aim = target or (self._likely if manner == "story" else None)
        if self._is_everyman and not book.has("target", aim):
            aim = "private_life"
        if self._is_story and book.has("target", aim):
            frame = "target" if aim == target and group_of(aim) == "private_life" else "likely"
            return book.say("angle", frame, target=book.say("target", aim), form=form)
        # The subject of a viral parody is incidental, and often misread.
        return book.join(book.say("angle", "form", form=form), None if manner == "clickbait" else subject)

    def twist(self) -> str | None:
        if self._body.closing:
            return self._book.say("twist", "closing", sentence=self._body.closing)
        if self._body.reversal and self._form in ("story", "opinion"):
            return self._book.say("twist", "reversal", sentence=self._body.reversal)
        return None

    def adaptation_notes(self) -> AdaptationNotes:
        book, line = self._book, self._body.line
        cast = self._staging.cast if self._has_scene else 0
        style = book.say("dialogue", self._form, self._shape_name, f"cast_{cast}", "any")
        beats = (cast == 3) + bool(self._analysis.dramatic_twist)
        return AdaptationNotes(
            genre=book.say(
                "genre", self._form, self._shape_name, self._target, "sketch" if self._has_scene else "any"
            ),
            tone=book.say("tone", self._shape_name, self._device, self._level),
            visual_elements=self._visuals(),
            dialogue_style=book.join(style, line and book.say("dialogue", "line", line=line)),
            estimated_duration=f"{_SECONDS[self._analysis.adaptation_value or 'D'] + _SECONDS_A_BEAT * beats}s",
        )

    def _visuals(self) -> list[str]:
        book, body, staging = self._book, self._body, self._staging
        payoff = self._shape.parts["second"] if self._shape and self._shape.name in _ENDS_ON_A_SHOT else None
        shots = [
            self._setting and book.say("visual", "setting", setting=book.say("setting", self._setting)),
            self._place and book.say("visual", "named_place", place=self._place),
            self._props and book.say("visual", "props", props=book.listed(self._props)),
            self._lead and book.say("visual", "lead", lead=self._lead),
            staging.cast and book.say("visual", f"cast_{staging.cast}"),
            body.action and book.say("visual", "action", action=body.action),
            payoff and book.say("visual", "payoff", payoff=payoff),
            body.place and book.say("visual", "place", place=body.place),
            book.has("visual", self._shape_name) and book.say("visual", self._shape_name),
        ]
        found = [shot for shot in shots if isinstance(shot, str)] if self._has_scene else []
        return found or [book.say("visual", self._form, "headline")]
