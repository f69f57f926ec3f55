"""Write the shortlist as a Word document, with a heading and a table for each story."""

import io
import re
from collections.abc import Iterable, Mapping

from docx import Document
from docx.oxml.ns import qn
from docx.shared import Cm, Pt

from satirescout.reports.i18n import Phrases

_LABEL_WIDTH, _TEXT_WIDTH = Cm(3.2), Cm(12)
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def word_document(
    t: Phrases, title: str, notices: Iterable[str], stories: Mapping[str, Mapping[str, str]]
) -> bytes:
    """`stories` has each story's rows, by label, under its heading."""
    document = Document()
    document.core_properties.title, document.core_properties.author = title, "SatireScout"
    document.core_properties.comments = ""
    normal = document.styles["Normal"]
    normal.font.name, normal.font.size = "Calibri", Pt(10.5)
    normal.paragraph_format.space_after = Pt(4)
    if t.lang == "zh":
        normal.element.rPr.rFonts.set(qn("w:eastAsia"), "Microsoft YaHei")
    document.add_heading(title, 0)
    for notice in notices:
        document.add_paragraph(_NOT_XML.sub("", notice))
    for heading, rows in stories.items():
        document.add_heading(_NOT_XML.sub("", heading), 1)
        table = document.add_table(0, 2)
        table.autofit = False
        table.columns[0].width, table.columns[1].width = _LABEL_WIDTH, _TEXT_WIDTH
        for label, text in rows.items():
            name, value = table.add_row().cells
            name.paragraphs[0].add_run(label).bold = True
            value.text = _NOT_XML.sub("", text)
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()
