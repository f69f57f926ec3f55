"""The shortlist in each format that can be taken away."""

import csv
import io
from collections.abc import Iterator

from satirescout.config import Language
from satirescout.files.json_lines import json_bytes
from satirescout.files.spreadsheet import inert
from satirescout.records.story_card import StoryCard
from satirescout.reports.phrases import Phrases
from satirescout.reports.shortlist.ranking import Shortlist
from satirescout.reports.templating import printable, render, web_link

FORMATS = ("md", "json", "html", "csv", "xlsx")
_BEATS = ("hook", "conflict", "twist", "payoff")
_WIDTHS = {
    "title": 44,
    "reasons": 50,
    **dict.fromkeys(_BEATS, 44),
    "cast": 28,
    "source_url": 30,
    "rights": 30,
}


class CardWords:
    """The facts of a card, in the reader's language."""

    def __init__(self, t: Phrases) -> None:
        self._t = t

    def cast(self, card: StoryCard) -> str:
        def described(role: str, name: str | None, age: int | None, gender: str | None) -> str:
            details = ", ".join(filter(None, [name, "" if age is None else f"{age}{gender or ''}"]))
            role = self._t.term("role", "'s ").join(self._t.term("role", part) for part in role.split("'s "))
            return f"{role} ({details})" if details else role

        return self._t.listed([described(**member.model_dump()) for member in card.cast])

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


def render_shortlist(shortlist: Shortlist, form: str, lang: Language) -> bytes:
    if form == "json":
        return json_bytes([entry.model_dump(mode="json") for entry in shortlist.entries], indent=2)
    if form in ("md", "html"):
        return render(f"shortlist.{form}", lang, shortlist=shortlist, words=CardWords(Phrases(lang))).encode()
    table = list(_table(shortlist, Phrases(lang)))
    return _as_csv(table) if form == "csv" else _as_workbook(table)


def _table(shortlist: Shortlist, t: Phrases) -> Iterator[dict[str, str | float]]:
    """The first row is the heading. In English a column is named as in the JSON."""
    words = CardWords(t)
    columns = (
        "rank",
        "id",
        "kind",
        "title",
        "score",
        "new",
        "reasons",
        *_BEATS,
        "cast",
        "locations",
        "format",
        "verdict",
        "logline",
        "source",
        "source_url",
        "rights",
    )
    yield {name: t.term("sheet", name) if t.lang != "en" else name for name in columns}
    for rank, entry in enumerate(shortlist.entries, 1):
        card = entry.card
        generated = (
            card.generated and f"{t('card.generated', model=card.generated.model)}: {card.generated.logline}"
        )
        row = {
            **entry.model_dump(),
            **card.model_dump(),
            "rank": rank,
            "new": t("shortlist.new") * entry.is_new,
            "reasons": t("common.space").join(entry.reasons + [t("common.made_up")] * entry.made_up),
            "cast": words.cast(card),
            "locations": words.locations(card),
            "format": words.format(card),
            "logline": generated,
        }
        yield {
            name: row[name] if isinstance(row[name], int | float) else printable(row[name] or "")
            for name in columns
        }


def _as_csv(table: list[dict[str, str | float]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [inert(cell) if isinstance(cell, str) else cell for cell in row.values()] for row in table
    )
    return text.getvalue().encode("utf-8-sig")


def _as_workbook(table: list[dict[str, str | float]]) -> bytes:
    from xlsxwriter import Workbook

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet("SatireScout")
        heading, wrapped = (
            workbook.add_format({"bold": True}),
            workbook.add_format({"text_wrap": True, "valign": "top"}),
        )
        for down, row in enumerate(table):
            for across, (name, cell) in enumerate(row.items()):
                style = wrapped if down else heading
                if not down:
                    sheet.set_column(across, across, _WIDTHS.get(name, 12))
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
