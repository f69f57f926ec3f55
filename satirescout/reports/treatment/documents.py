"""Write writer's packs as Markdown, HTML, JSON or a Word document."""

from collections.abc import Sequence
from typing import Any

from satirescout.core.config import Language
from satirescout.core.files.sanitize import json_bytes
from satirescout.records.story import Story
from satirescout.records.story_record import StoryRecord
from satirescout.reports.i18n import Phrases
from satirescout.reports.shortlist.documents import CardWords
from satirescout.reports.templating import render
from satirescout.reports.treatment.pack import Pack
from satirescout.reports.treatment.wording import PackWords

FORMATS = ("md", "html", "docx", "json")


def render_packs(packs: Sequence[Pack], form: str, lang: Language) -> bytes:
    t = Phrases(lang)
    if form == "json":
        return json_bytes([_as_json(pack, t) for pack in packs], indent=2)
    if form == "docx":
        from satirescout.reports.treatment.word import packs_as_word

        return packs_as_word(packs, t)
    return render(
        f"treatment.{form}", lang, packs=packs, words=CardWords(t), pack_words=PackWords(t)
    ).encode()


def _as_json(pack: Pack, t: Phrases) -> dict[str, Any]:
    """Write a pack as a shortlist entry, with each part's text and the rest of the pack."""
    story, *episodes = (part.story for part in pack.parts)
    entry, treatment = pack.entry.model_dump(mode="json"), None
    if pack.generated and pack.treatment:
        treatment = pack.treatment.model_dump(mode="json") | {
            "generated_at": f"{pack.generated.time:%Y-%m-%dT%H:%M:%SZ}",
            "is_outdated": pack.is_outdated,
        }
    return {
        **entry,
        "is_held": pack.is_held,
        "holds": [hold.model_dump(mode="json") for hold in pack.holds],
        "notices": list(pack.notices(t)),
        "text": story.text,
        "episodes": [
            listed | {"published_at": each.published_at, "text": each.text, **_licence(each)}
            for listed, each in zip(entry["episodes"], episodes, strict=True)
        ],
        "comments": [comment.model_dump() for comment in pack.comments],
        "rights": {"statement": pack.entry.card.rights, "source_url": story.url, **_licence(story)},
        **pack.production.as_json(),
        "generated": treatment,
    }


def _licence(story: Story) -> dict[str, str | None]:
    source = story.source if isinstance(story, StoryRecord) else None
    return {"licence": source.licence if source else None, "credit": source.credit if source else None}
