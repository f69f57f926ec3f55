"""Choose the frames of a piece's notes. Its words go only inside quotation marks, so no input breaks the grammar."""

from satirescout.analysis.satire.body import Body
from satirescout.analysis.satire.formats import Form
from satirescout.analysis.satire.notes.phrasebook import Phrasebook
from satirescout.analysis.satire.notes.shapes import recognise_shape
from satirescout.analysis.satire.notes.situations import recognise_situation
from satirescout.analysis.satire.notes.targets import choose_target, likely_target
from satirescout.analysis.satire.prediction import Staging
from satirescout.core.config import Language
from satirescout.records.satire import AdaptationNotes, SatireAnalysis

_COULD_BE_NEWS, _FAR_FETCHED = 2.5, 6.5
_SECONDS = {"A": 60, "B": 60, "C": 45, "D": 30}
_SECONDS_A_BEAT = 15


def write_notes(
    analysis: SatireAnalysis, headline: str, body: Body, staging: Staging, form: Form, lang: Language
) -> None:
    """Fill the written fields of an analysis whose figures are settled."""
    writer = _Writer(analysis, " ".join(headline.split()), body, staging, form, Phrasebook(lang))
    analysis.absurd_premise, analysis.satire_angle = writer.premise(), writer.angle()
    analysis.dramatic_twist = writer.twist()
    analysis.adaptation_notes = writer.adaptation_notes()
    if not analysis.dramatic_twist:
        cause = "the body has no turn" if body.sentences else "there is no body to find a turn in"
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
        self._shape = recognise_shape(headline) if form == "story" else None
        self._shape_name = self._shape.name if self._shape else None
        self._target = choose_target(staging.targets)
        self._device = staging.device if staging.device in analysis.absurd_elements else None
        score = analysis.absurdity_score or 1
        self._level = "plain" if score <= _COULD_BE_NEWS else "wry" if score < _FAR_FETCHED else "absurd"
        is_plain = self._level == "plain" and not self._device and analysis.adaptation_value == "D"
        # A dateline marks a mock news story, however plain its headline.
        self._is_plain = is_plain and not body.place
        self._has_scene = form in ("story", "opinion") and not self._is_plain
        # The lead of a first-person piece is its narrator, whom the headline does not name.
        self._lead = staging.lead if self._has_scene and form == "story" else None

    def premise(self) -> str:
        book, headline = self._book, self._headline
        if not self._has_scene:
            return book.say("form", self._form, headline=headline)
        situation = recognise_situation(headline) if self._form == "story" and not self._shape else None
        device = book.say("device", self._device, situation, self._form, self._level)
        if self._shape:
            opening = book.say("shape", self._shape.name, device=device, **self._shape.parts)
        else:
            opening = book.say("shape", "whole", device=device, headline=headline)
        likely = self._staging.likely_device
        hint = likely if likely in self._analysis.absurd_elements else None
        direction = book.say("direction", situation, self._device, self._form, hint, self._level)
        return book.join(opening, self._scene(), self._foil(), direction)

    def _foil(self) -> str | None:
        """Someone to play against, unless the piece needs nobody else."""
        if self._form == "story" and self._staging.cast != 1 and self._book.has("foil", self._target):
            return self._book.say("foil", self._target)
        return None

    def _scene(self) -> str | None:
        setting = self._staging.setting
        slots = {"lead": self._lead, "setting": setting and self._book.say("setting", setting)}
        known = {name: value for name, value in slots.items() if value}
        return self._book.say("scene", "_".join(known), **known) if known else None

    def angle(self) -> str:
        book = self._book
        if self._is_plain and self._form in ("story", "opinion", "media"):
            if self._target in (None, "none"):
                return book.say("angle", "unclear")
            return book.say("angle", "subject", target=book.say("target", self._target))
        has_point = self._has_scene and book.has("point", self._device)
        return book.join(self._aim(), book.say("point", self._device) if has_point else None)

    def _aim(self) -> str:
        book, kind = self._book, self._analysis.satire_type
        likely = likely_target(self._staging.targets)
        if likely and self._target is None:
            return book.say("angle", "likely", target=book.say("target", likely))
        if self._target == "none" or (self._target is None and kind == "absurdist"):
            return book.say("angle", "none" if self._has_scene else "unclear")
        # A dark joke is about shrugging off misfortune only where that is its device.
        broad = "social" if kind == "dark_humor" and self._device != "D" else kind
        return book.say("angle", "target", target=book.say("target", self._target, broad))

    def twist(self) -> str | None:
        if self._body.closing:
            return self._book.say("twist", "closing", sentence=self._body.closing)
        if self._body.reversal and self._form in ("story", "opinion"):
            return self._book.say("twist", "reversal", sentence=self._body.reversal)
        return None

    def adaptation_notes(self) -> AdaptationNotes:
        book, kind, line = self._book, self._analysis.satire_type, self._body.line
        dark = kind if kind == "dark_humor" else None
        cast = self._staging.cast if self._has_scene else 0
        style = book.say("dialogue", self._form, self._shape_name, f"cast_{cast}", "report")
        beats = (cast == 3) + bool(self._analysis.dramatic_twist)
        return AdaptationNotes(
            genre=book.say("genre", self._form, dark, self._shape_name, self._target, kind),
            tone=book.say("tone", self._shape_name, self._device, dark, self._level),
            visual_elements=self._visuals(),
            dialogue_style=book.join(style, line and book.say("dialogue", "line", line=line)),
            estimated_duration=f"{_SECONDS[self._analysis.adaptation_value or 'D'] + _SECONDS_A_BEAT * beats}s",
        )

    def _visuals(self) -> list[str]:
        book, body, staging = self._book, self._body, self._staging
        shots = [
            staging.setting and book.say("visual", "setting", setting=book.say("setting", staging.setting)),
            self._lead and book.say("visual", "lead", lead=self._lead),
            staging.cast and book.say("visual", f"cast_{staging.cast}"),
            body.action and book.say("visual", "action", action=body.action),
            body.place and book.say("visual", "place", place=body.place),
            book.has("visual", self._shape_name) and book.say("visual", self._shape_name),
        ]
        found = [shot for shot in shots if isinstance(shot, str)] if self._has_scene else []
        return found or [book.say("visual", self._form, "headline")]
