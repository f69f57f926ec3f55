"""Choose the frames of a piece's notes. Its words go only inside quotation marks, so no input breaks the grammar.

A frame must hold for any piece that can receive it. So a claim needs a sure prediction or the headline's own
wording, and all else is a suggestion or a quotation.
"""

import re

from satirescout.analysis.satire.body import Body
from satirescout.analysis.satire.formats import Form, without_section
from satirescout.analysis.satire.notes.phrasebook import Phrasebook
from satirescout.analysis.satire.notes.seams import cut_in_two
from satirescout.analysis.satire.notes.shapes import is_balanced, recognise_shape
from satirescout.analysis.satire.notes.situations import recognise_situation
from satirescout.analysis.satire.notes.targets import choose_target, likely_target
from satirescout.analysis.satire.prediction import Staging
from satirescout.core.config import Language
from satirescout.records.satire import AdaptationNotes, SatireAnalysis

_COULD_BE_NEWS, _FAR_FETCHED = 2.5, 7.5
_TO_THE_READER = re.compile(r"(?i)^(?:watch|check out|look at) |\b(?:your?|our|presents)\b")
_EVERYMAN = re.compile(
    r"(?i)(?:area |local )?(?:man|woman|guy|mom|dad|couple|coworker|friend|roommate|teen) "
)
_ENDS_ON_A_SHOT = ("reveal", "entrance", "cause", "method", "speech")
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
        self._device, self._hint = (
            each if each in analysis.absurd_elements else None
            for each in (staging.device, staging.likely_device)
        )
        score = analysis.absurdity_score or 1
        self._level = "absurd" if score >= _FAR_FETCHED else "any"
        # A dateline marks a mock news story, however plain its headline.
        is_title = score <= _COULD_BE_NEWS or _TO_THE_READER.search(headline)
        is_plain = is_title and analysis.adaptation_value == "D" and not body.place
        self._has_scene = form in ("story", "opinion") and not is_plain
        # A first-person piece has no lead but its narrator, and its headline is one line of speech.
        self._is_story = self._has_scene and form == "story"
        self._lead = staging.lead if self._is_story else None
        self._shape = recognise_shape(headline) if self._is_story else None
        self._situation = recognise_situation(headline) if self._is_story and not self._shape else None
        if self._is_story and not (self._shape or self._situation):
            self._shape = cut_in_two(headline, self._lead)
        self._shape_name = self._shape.name if self._shape else None

    def premise(self) -> str:
        book, headline = self._book, self._headline
        if not self._has_scene:
            return book.join(book.say("form", self._form, headline=headline), self._opening())
        situation = self._situation.name if self._situation else None
        device = book.say("device", self._form, situation, self._device, self._level)
        # The twist quotes a closing turn already.
        ending = None if self._body.closing or self._body.last == self._body.reversal else self._body.last
        return book.join(
            book.say("shape", "parts" if self._shape else "whole", device=device, headline=headline),
            self._scene(),
            self._shape and book.say("shape", self._shape.name, **self._shape.parts),
            self._direction(),
            self._foil(),
            self._opening(),
            ending and book.say("body", "last", sentence=ending),
        )

    def _opening(self) -> str | None:
        """The first sentence, or its start without the word at which a feed may have cut it."""
        opening, sentences = self._body.opening, self._body.sentences
        if not opening or opening in self._headline or self._form == "media":
            return None
        is_whole = sentences and sentences[0].startswith(opening)
        if not (is_whole or self._has_scene):
            return None
        text = sentences[0] if is_whole else opening.rsplit(maxsplit=1)[0].rstrip(",;:") + "…"
        return self._book.say("body", "first", sentence=text) if is_balanced(text) else None

    def _direction(self) -> str:
        if self._situation:
            return self._book.say("direction", self._situation.name, matter=self._situation.matter)
        keys = (self._form, self._shape_name, self._hint, "after_reveal" if self._shape else "any")
        return self._book.say("direction", *keys)

    def _foil(self) -> str | None:
        """Someone to play against, unless the piece needs nobody else or the direction has cast them."""
        is_cast = self._situation or self._shape_name in ("clickbait", "study")
        if not self._is_story or self._staging.cast == 1 or is_cast:
            return None
        return self._book.say("foil", likely_target(self._staging.targets), "any")

    def _scene(self) -> str | None:
        setting = self._staging.setting
        is_introduced = self._shape and self._shape.parts["first"] == self._lead
        slots = {
            "lead": None if is_introduced else self._lead,
            "setting": setting and self._book.say("setting", setting),
        }
        known = {name: value for name, value in slots.items() if value}
        return self._book.say("scene", "_".join(known), **known) if known else None

    def angle(self) -> str:
        """The model learns a joke's subject. Only some subjects are, as a rule, its target too."""
        book, target = self._book, self._target
        aim = None
        if self._has_scene and book.has("target", target):
            aim = book.say("angle", "target", target=book.say("target", target))
        elif target:
            aim = book.say("angle", "subject", subject=book.say("subject", target))
        is_everyman = self._is_story and _EVERYMAN.match(self._headline)
        manner = "everyman" if is_everyman else self._shape_name if self._is_story else self._form
        parody = book.say("parody", manner) if book.has("parody", manner) else None
        return book.join(aim, parody) or book.say("angle", "unclear")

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
            staging.setting and book.say("visual", "setting", setting=book.say("setting", staging.setting)),
            self._lead and book.say("visual", "lead", lead=self._lead),
            staging.cast and book.say("visual", f"cast_{staging.cast}"),
            body.action and book.say("visual", "action", action=body.action),
            payoff and book.say("visual", "payoff", payoff=payoff),
            body.place and book.say("visual", "place", place=body.place),
            book.has("visual", self._shape_name) and book.say("visual", self._shape_name),
        ]
        found = [shot for shot in shots if isinstance(shot, str)] if self._has_scene else []
        return found or [book.say("visual", self._form, "headline")]
