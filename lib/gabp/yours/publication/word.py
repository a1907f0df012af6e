"""Tables and the equation as one Word file."""

import io
from collections.abc import Iterable
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.table import WD_TABLE_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor

from gabp.yours.publication.equation import Equation
from gabp.yours.publication.layout import (
    DIGIT_MM,
    GAP_DIGITS,
    TEXT_WIDTH_MM,
    Column,
    PrintedTable,
    line_count,
)
from gabp.yours.publication.text import printable
from gabp.yours.publication.word_math import word_formula

A4_MM = 210, 297
#: A block of no more lines than this is kept on one page.
UNBROKEN_LINES = 40
_CELL_STYLE = "Table Text"
_HEAVY_RULE, _LIGHT_RULE = 8, 4  # in eighths of a point


def word_file(items: Iterable[PrintedTable | Equation]) -> bytes:
    document = _blank_document()
    for item in items:
        if isinstance(item, Equation):
            _add_equation(document, item)
            continue
        document.add_paragraph(printable(f"Table {item.number}. {item.caption}"), "Caption")
        for block in item.blocks:
            _add_block(document, block)
            document.add_paragraph(style=_CELL_STYLE)  # or Word would join two tables
    file = io.BytesIO()
    document.save(file)
    return _undated(file)


def _blank_document() -> Document:
    document = docx.Document()
    document.core_properties.author = document.core_properties.comments = ""
    page = document.sections[0]
    page.page_width, page.page_height = map(Mm, A4_MM)
    page.left_margin = page.right_margin = Mm((A4_MM[0] - TEXT_WIDTH_MM) / 2)

    normal, caption = document.styles["Normal"], document.styles["Caption"]
    normal.font.name, normal.font.size = "Times New Roman", Pt(10)
    caption.font.size, caption.font.bold = Pt(10), False
    caption.font.color.rgb = RGBColor(0, 0, 0)
    caption.paragraph_format.keep_with_next = True
    caption.paragraph_format.space_before, caption.paragraph_format.space_after = Pt(12), Pt(4)
    cell = document.styles.add_style(_CELL_STYLE, WD_STYLE_TYPE.PARAGRAPH)
    cell.base_style, cell.font.size = normal, Pt(9)
    cell.paragraph_format.space_before = cell.paragraph_format.space_after = Pt(1)
    cell.paragraph_format.line_spacing = 1
    return document


def _add_equation(document: Document, equation: Equation) -> None:
    for words, formula in equation.steps:
        document.add_paragraph(printable(words)).paragraph_format.keep_with_next = True
        document.add_paragraph()._p.append(word_formula(formula))
    document.add_paragraph(equation.remark)


def _add_block(document: Document, block: list[Column]) -> None:
    """Add a table with three rules, as journals set them."""
    rows = list(zip(*([column.heading, *column.cells] for column in block), strict=True))
    table = document.add_table(0, len(block))
    table.alignment, table.autofit = WD_TABLE_ALIGNMENT.CENTER, False
    for column, added in zip(block, table.columns, strict=True):
        added.width = Mm((column.width + GAP_DIGITS) * DIGIT_MM)
    style_id = document.styles[_CELL_STYLE].style_id
    unbroken = line_count(block) <= UNBROKEN_LINES
    for number, texts in enumerate(rows):
        row, is_last = table.add_row(), number == len(rows) - 1
        rules = {"top": _HEAVY_RULE, "bottom": _LIGHT_RULE} if number == 0 else {}
        if is_last:
            rules["bottom"] = _HEAVY_RULE
        if number == 0:
            row._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))  # repeats on each page
        for cell, text, column in zip(row.cells, texts, block, strict=True):
            paragraph = cell.paragraphs[0]
            paragraph._p.style = style_id  # by name, each cell would search all the styles
            paragraph.add_run(text.replace("-", "−") if column.numeric and number else text)
            paragraph.paragraph_format.keep_with_next = unbroken and not is_last
            if column.numeric:
                paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
            if rules:
                _rule(cell, rules)


def _rule(cell: Any, sizes: dict[str, int]) -> None:
    borders = OxmlElement("w:tcBorders")
    for side, size in sizes.items():
        borders.append(OxmlElement(f"w:{side}", {qn("w:val"): "single", qn("w:sz"): str(size)}))
    cell._tc.get_or_add_tcPr().append(borders)


def _undated(archive: io.BytesIO) -> bytes:
    """Pack the parts again without the time of day, so that equal runs give equal files."""
    file = io.BytesIO()
    with ZipFile(archive) as dated, ZipFile(file, "w") as undated:
        for name in dated.namelist():
            undated.writestr(ZipInfo(name), dated.read(name), ZIP_DEFLATED)
    return file.getvalue()
