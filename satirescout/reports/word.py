"""Write a Word document (docx) whose scraped text stays text, in fonts that suit its language."""

import io
import re
from collections.abc import Mapping

from docx import Document
from docx.oxml.ns import qn
from docx.shared import Cm, Pt
from docx.text.paragraph import Paragraph

from satirescout.core.config import Language

_LABEL_WIDTH, _TEXT_WIDTH = Cm(3.8), Cm(12.8)
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class WordDocument:
    def __init__(self, title: str, lang: Language) -> None:
        self._document = document = Document()
        document.core_properties.title, document.core_properties.author = title, "SatireScout"
        document.core_properties.comments = ""
        page = document.sections[0]
        page.page_width, page.page_height = Cm(21), Cm(29.7)
        page.left_margin = page.right_margin = Cm(2.2)
        normal = document.styles["Normal"]
        normal.font.name, normal.font.size = "Calibri", Pt(10.5)
        normal.paragraph_format.space_after = Pt(4)
        if lang == "zh":
            normal.element.rPr.rFonts.set(qn("w:eastAsia"), "Microsoft YaHei")

    def heading(self, text: str, level: int) -> Paragraph:
        heading: Paragraph = self._document.add_heading(_NOT_XML.sub("", text), level)
        heading.paragraph_format.space_after = Pt(4)
        return heading

    def paragraph(self, text: str, style: str | None = None, label: str | None = None) -> Paragraph:
        """Add a paragraph, with any label before it in bold."""
        paragraph = self._document.add_paragraph(style=style)
        if label:
            paragraph.add_run(_NOT_XML.sub("", label) + " " * bool(text)).bold = True
        paragraph.add_run(_NOT_XML.sub("", text))
        return paragraph

    def table(self, rows: Mapping[str, str]) -> None:
        """Add a row for each label and its text."""
        table = self._document.add_table(0, 2)
        table.autofit = False
        table.columns[0].width, table.columns[1].width = _LABEL_WIDTH, _TEXT_WIDTH
        for label, text in rows.items():
            name, value = table.add_row().cells
            name.paragraphs[0].add_run(label).bold = True
            value.text = _NOT_XML.sub("", text)

    def as_bytes(self) -> bytes:
        file = io.BytesIO()
        self._document.save(file)
        return file.getvalue()
