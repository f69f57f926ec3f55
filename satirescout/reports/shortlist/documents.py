"""The shortlist in each format that can be taken away."""

import csv
import io
from collections.abc import Container, Iterator, Mapping
from dataclasses import replace
from typing import Any

from satirescout.core.config import Language
from satirescout.core.files.sanitize import escape_formula, json_bytes, without_controls
from satirescout.records.story_card import StoryCard
from satirescout.reports.i18n import Phrases
from satirescout.reports.shortlist.entries import Entry
from satirescout.reports.shortlist.ranking import Shortlist
from satirescout.reports.templating import clipped, render, web_link

FORMATS = ("md", "json", "html", "csv", "xlsx")
_TRANSLATED_COLUMNS = {"generated_title": 30, "generated_synopsis": 60}
_PRODUCTION_COLUMNS = {"assignee": 14, "notes": 44}
# Each column of a sheet, with its width.
_COLUMNS = {
    "rank": 6,
    "id": 15,
    "kind": 8,
    "title": 44,
    **_TRANSLATED_COLUMNS,
    **_PRODUCTION_COLUMNS,
    "score": 8,
    "new": 8,
    "starred": 9,
    "reasons": 50,
    **dict.fromkeys(("premise", "hook", "conflict", "twist", "payoff", "episodes"), 44),
    "tropes": 20,
    "cast": 28,
    "locations": 14,
    "format": 14,
    "verdict": 14,
    "logline": 44,
    "source": 18,
    "published_at": 14,
    "source_url": 30,
    "rights": 30,
}
# The columns that a Word document shows, in order, each with its label.
_WORD_ROWS = {
    "generated_title": "sheet.generated_title",
    "generated_synopsis": "sheet.generated_synopsis",
    "assignee": "desk.assignee",
    "notes": "desk.notes",
    **{name: f"card.{name}" for name in ("premise", "hook", "conflict", "twist", "payoff")},
    "episodes": "card.episode",
    "logline": "word.outline",
    **{name: f"card.{name}" for name in ("tropes", "cast", "locations", "format", "verdict")},
    "reasons": "shortlist.why",
    **{name: f"word.{name}" for name in ("score", "source", "source_url", "rights")},
}
# Excel spills a CSV cell of over 32,767 UTF-16 units into a new row, where it could start a formula.
_LONGEST_CELL = 16_000
_LINE_POINTS, _MOST_LINES = 15, 14


class CardWords:
    """The facts of a card, in the reader's language."""

    def __init__(self, t: Phrases) -> None:
        self._t = t

    def cast(self, card: StoryCard) -> str:
        def described(role: str, name: str | None, age: int | None, gender: str | None) -> str:
            details = ", ".join(filter(None, [name, "" if age is None else f"{age}{gender or ''}"]))
            role = self._t.term("role", "'s ").join(self._t.term("role", part) for part in role.split("'s "))
            return f"{role} ({details})" if details else role

        return self._t.listed([described(**member.model_dump(exclude={"called"})) for member in card.cast])

    def locations(self, card: StoryCard) -> str:
        return "; ".join(self._t.term("place", place) for place in card.locations)

    def format(self, card: StoryCard) -> str:
        seconds = card.running_seconds
        length = (
            self._t("card.seconds", count=seconds)
            if seconds < 120
            else self._t("card.minutes", count=round(seconds / 60))
        )
        return self._t(f"card.{card.format}", length=length, count=card.episodes)


def readable_title(entry: Entry, t: Phrases) -> str:
    """Return an entry's generated Chinese title, marked as such, or else its own."""
    title = entry.card.generated and entry.card.generated.title
    return f"{title} ({t('outline.mark')})" if title else entry.title


def card_rows(entry: Entry, t: Phrases, without: Container[str] = ()) -> dict[str, str]:
    """Return an entry's card as text, by label."""
    return _labelled({name: cell for name, cell in _cells(entry, t).items() if name not in without}, t)


def _labelled(row: Mapping[str, object], t: Phrases) -> dict[str, str]:
    """As on a page, the score is a whole number, and a hook that is the title is left out."""
    shown = {**row, "score": f"{row['score']:.0f}", "hook": row["hook"] != row["title"] and row["hook"]}
    return {t(label): str(shown[name]) for name, label in _WORD_ROWS.items() if shown.get(name)}


def render_shortlist(shortlist: Shortlist, form: str, lang: Language) -> bytes:
    if form == "json":
        made = {key: production.as_json() for key, production in (shortlist.productions or {}).items()}
        entries = [entry.model_dump(mode="json") | made.get(entry.id, {}) for entry in shortlist.entries]
        return json_bytes(entries, indent=2)
    if form == "docx":
        return _as_word(shortlist, Phrases(lang))
    if form in ("md", "html"):
        return render(f"shortlist.{form}", lang, shortlist=shortlist, words=CardWords(Phrases(lang))).encode()
    table = list(_table(shortlist, Phrases(lang)))
    return _as_csv(table) if form == "csv" else _as_workbook(table)


def _table(shortlist: Shortlist, t: Phrases) -> Iterator[dict[str, str | float]]:
    """The first row is the heading. In English a column is named as in the JSON."""
    names = [
        name for name in _COLUMNS if shortlist.productions is not None or name not in _PRODUCTION_COLUMNS
    ]
    if not any(entry.card.generated and entry.card.generated.title for entry in shortlist.entries):
        names = [name for name in names if name not in _TRANSLATED_COLUMNS]
    yield {name: t.term("sheet", name) if t.lang != "en" else name for name in names}
    for rank, entry in enumerate(shortlist.entries, 1):
        row = {"rank": rank, **_cells(entry, t)}
        if production := (shortlist.productions or {}).get(entry.id):
            notes = (": ".join(filter(None, (note.author, note.value))) for note in production.notes)
            row |= {"assignee": production.assignee, "notes": "\n".join(notes)}
        yield {name: _fitted(row[name]) for name in names}


def _cells(entry: Entry, t: Phrases) -> dict[str, Any]:
    card, words = entry.card, CardWords(t)
    outline = []
    if generated := card.generated:
        outline = [f"{t('card.generated', model=generated.model)}: {generated.logline}"]
        outline += [f"{number}. {beat}" for number, beat in enumerate(generated.beats, 1)]
    return {
        **entry.model_dump(),
        **card.model_dump(),
        "new": t("shortlist.new") * entry.is_new,
        "starred": t("shortlist.starred") * entry.starred,
        "reasons": t("common.space").join(entry.reasons + [t("common.made_up")] * entry.made_up),
        "episodes": "\n".join(f"{clipped(each.title)} {each.source_url}" for each in entry.episodes),
        "tropes": t.terms("trope", card.tropes),
        "cast": words.cast(card),
        "locations": words.locations(card),
        "format": words.format(card),
        "verdict": card.verdict and f"{t.term('verdict', card.verdict)} ({card.verdict})",
        "generated_title": generated and generated.title,
        "generated_synopsis": generated and generated.synopsis,
        "logline": "\n".join(outline),
        "published_at": (entry.published_at or "")[:10],
    }


def _fitted(cell: str | float | None) -> str | float:
    return cell if isinstance(cell, int | float) else clipped(without_controls(cell or ""), _LONGEST_CELL)


def _as_word(shortlist: Shortlist, t: Phrases) -> bytes:
    from satirescout.reports.word import WordDocument

    notices = [t(f"{shortlist.phrases}.counted", count=len(shortlist.entries), date=shortlist.made_at.date())]
    if shortlist.failed:
        names = [f"{source.name} ({t.source_state(source)})" for source in shortlist.failed]
        notices.append(t("shortlist.failed", names=t.listed(names)))
    notices += [t("shortlist.held", count=shortlist.held)] * bool(shortlist.held)
    notices += [t(f"shortlist.starred_{each.reason}", id=each.key) for each in shortlist.withdrawn]
    notices += [t("common.made_up")] * shortlist.made_up
    document = WordDocument(title := t(f"{shortlist.phrases}.title", brief=shortlist.brief), t.lang)
    document.heading(title, 0)
    for notice in notices:
        document.paragraph(notice)

    def add_cards(entries: list[Entry], level: int) -> None:
        for row in list(_table(replace(shortlist, entries=entries), t))[1:]:
            document.heading(f"{row['rank']}. {clipped(str(row['title']))}", level)
            document.table(_labelled(row, t))

    add_cards(shortlist.entries, 1)
    for section in shortlist.sections:
        document.heading(t("brief.section", name=section.brief.name or section.brief.text), 1)
        if above := [clipped(each.title, 70) for each in shortlist.listed_above(section)]:
            document.paragraph(" · ".join(above), label=t("brief.above"))
        elif not section.entries:
            document.paragraph(t("brief.nothing"))
        add_cards(section.entries, 2)
    return document.as_bytes()


def _as_csv(table: list[dict[str, str | float]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [escape_formula(cell) if isinstance(cell, str) else cell for cell in row.values()] for row in table
    )
    return text.getvalue().encode("utf-8-sig")


def _lines(cell: str, width: int) -> int:
    """Estimate a wrapped cell's lines. A Chinese character is two wide, and wrapping wastes about a fifth."""
    lengths = (len(line.encode("gb18030", "replace")) for line in cell.split("\n"))
    return sum(1 + int(1.2 * length / width) for length in lengths)


def _as_workbook(table: list[dict[str, str | float]]) -> bytes:
    from xlsxwriter import Workbook

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet("SatireScout")
        heading, wrapped = (
            workbook.add_format({"bold": True}),
            workbook.add_format({"text_wrap": True, "valign": "top", "align": "left"}),
        )
        for down, row in enumerate(table):
            # Excel would fit a row to its wrapped text by itself, but LibreOffice lets the rows overlap.
            lines = max(_lines(str(cell), _COLUMNS[name]) for name, cell in row.items()) if down else 1
            sheet.set_row(down, _LINE_POINTS * min(lines, _MOST_LINES))
            for across, (name, cell) in enumerate(row.items()):
                style = wrapped if down else heading
                if not down:
                    sheet.set_column(across, across, _COLUMNS[name])
                # Each type is written by name: a bare write() would make a formula of "=...".
                if not isinstance(cell, str):
                    sheet.write_number(down, across, cell, style)
                elif down and name == "source_url" and 0 < len(web_link(cell)) < 2000:
                    sheet.write_url(down, across, web_link(cell), style, cell)
                else:
                    sheet.write_string(down, across, cell, style)
        sheet.freeze_panes(1, 4)
        sheet.autofilter(0, 0, len(table) - 1, len(table[0]) - 1)
    return file.getvalue()
