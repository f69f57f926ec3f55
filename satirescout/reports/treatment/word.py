"""Write writer's packs as a Word document, each from a new page."""

from collections.abc import Sequence

from docx.shared import RGBColor

from satirescout.records.treatment import GeneratedTreatment
from satirescout.reports.i18n import Phrases
from satirescout.reports.templating import clipped
from satirescout.reports.treatment.pack import Pack
from satirescout.reports.treatment.wording import PackWords
from satirescout.reports.word import WordDocument

_WARNING = RGBColor(0xA0, 0x20, 0x20)


def packs_as_word(packs: Sequence[Pack], t: Phrases) -> bytes:
    document = WordDocument(t("pack.title"), t.lang)
    for position, pack in enumerate(packs):
        document.heading(clipped(pack.entry.title), 1).paragraph_format.page_break_before = position > 0
        _add_pack(document, pack, t)
    return document.as_bytes()


def _add_pack(document: WordDocument, pack: Pack, t: Phrases) -> None:
    words = PackWords(t)
    document.paragraph(words.byline(pack))
    for hold in pack.holds:
        document.paragraph("", label=words.hold(pack, hold)).runs[0].font.color.rgb = _WARNING
        document.table(
            {
                f"{number}. {t.term('flag', flag.category)}": flag.evidence
                for number, flag in enumerate(hold.flags, 1)
            }
        )
    for notice in pack.notices(t):
        document.paragraph("", label=notice)
    if treatment := pack.treatment:
        document.heading(t("pack.treatment", title=treatment.title), 2)
        document.paragraph(words.generated(pack), "Quote")
        _add_treatment(document, treatment, t)
    document.heading(t("pack.card"), 2)
    document.table(words.card(pack))
    if pack.production.notes:
        document.heading(t("desk.notes"), 2)
    for note in pack.production.notes:
        document.paragraph(note.value, label=note.author)
    for number, part in enumerate(pack.parts):
        document.heading(words.part_heading(number, part.story), 2)
        document.paragraph(f"{words.origin(part.story)} · {part.story.url}", "Quote")
        for paragraph in words.paragraphs(part.story):
            document.paragraph(paragraph)
    if comments := pack.comments:
        document.heading(t("pack.comments"), 2)
    for comment in comments:
        document.paragraph("\n".join(words.lines(comment.body)), "List Bullet", words.comment_facts(comment))
    document.heading(t("word.rights"), 2)
    document.paragraph(pack.entry.card.rights or "")
    document.paragraph(pack.entry.source_url)


def _add_treatment(document: WordDocument, treatment: GeneratedTreatment, t: Phrases) -> None:
    document.heading(t("pack.logline"), 3)
    document.paragraph(treatment.logline)
    document.heading(t("pack.characters"), 3)
    for each in treatment.characters:
        document.paragraph(
            each.description, "List Bullet", t("pack.character", name=each.name, role=each.role)
        )
    document.heading(
        t("pack.episodes", count=len(treatment.episodes), seconds=treatment.episodes[0].seconds), 3
    )
    for episode in treatment.episodes:
        document.heading(t("pack.episode", number=episode.number, title=episode.title), 4)
        document.paragraph(episode.summary)
        ending = "pack.closing" if episode is treatment.episodes[-1] else "pack.cliffhanger"
        document.paragraph(episode.cliffhanger, label=t(ending))
        if episode.number == treatment.paywall_after:
            document.paragraph(treatment.paywall_question, "Intense Quote", t("pack.paywall"))
