"""Finding the cells that a workbook shows as percentages. Calamine gives no number formats."""

import io
import re
import struct
from collections.abc import Callable, Iterator
from xml.etree import ElementTree
from xml.parsers import expat

from gabp.files.tables.cells import column_position
from gabp.files.tables.workbook_xml import is_ods, is_zipped, part, sheet_xml

Places = Iterator[tuple[int, int]]

_BUILT_IN = {"9": "0%", "10": "0.00%", "67": "t0%", "68": "t0.00%"}
# Text in quotes, a sign that is escaped or only reserves its width, a colour or a currency.
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]')


def percent_cells(content: bytes, sheet: str, rows: int, columns: int) -> Places:
    """The row and column, counted from 0, of each such cell among the first rows and columns."""
    if not is_zipped(content):
        found = _in_xls(content, sheet)
    elif is_ods(content):
        found = _in_ods(part(content, "content.xml"), sheet, rows, columns)
    else:
        found = _in_xlsx(content, sheet)
    try:
        yield from ((row, column) for row, column in found if row < rows and column < columns)
    except (ElementTree.ParseError, expat.ExpatError) as error:
        raise ValueError(f"its number formats cannot be read ({error})") from error


def shows_percent(code: str) -> bool:
    """Whether a number format shows a hundred times the stored value.

    >>> shows_percent("0.0%;[Red]-0.0%"), shows_percent('0.0"%"')
    (True, False)
    """
    return "%" in _LITERAL.sub("", code).partition(";")[0]


def _in_xlsx(content: bytes, sheet: str) -> Places:
    styles = ElementTree.fromstring(part(content, "xl/styles.xml") or b"<none/>")
    own = styles.iterfind("{*}numFmts/{*}numFmt")
    codes = _BUILT_IN | {code.get("numFmtId", ""): code.get("formatCode", "") for code in own}
    percent_styles = {
        str(number)
        for number, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        if shows_percent(codes.get(style.get("numFmtId", ""), ""))
    }
    if not percent_styles:
        return
    places: list[tuple[int, int]] = []
    row = column = -1

    def visit(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, column
        # A row or a cell with no address follows the last.
        if tag == "c":
            letters = attributes.get("r", "").rstrip("0123456789")
            column = column_position(letters) if letters else column + 1
            if attributes.get("s", "0") in percent_styles:
                places.append((row, column))
        elif tag == "row":
            row, column = int(attributes.get("r", row + 2)) - 1, -1

    _visit_tags(sheet_xml(content, sheet), visit)
    yield from places


def _in_ods(document: bytes, sheet: str, rows: int, columns: int) -> Places:
    if b"percentage" not in document:
        return
    blocks: list[tuple[range, range]] = []
    name, down, across = "", range(0), range(0)

    def visit(tag: str, attributes: dict[str, str]) -> None:
        nonlocal name, down, across
        if tag == "table":
            name, down = attributes.get("table:name", ""), range(0)
        elif tag == "table-row":
            count = int(attributes.get("table:number-rows-repeated", 1))
            down, across = range(down.stop, min(down.stop + count, rows)), range(0)
        elif tag in ("table-cell", "covered-table-cell"):
            count = int(attributes.get("table:number-columns-repeated", 1))
            across = range(across.stop, min(across.stop + count, columns))
            if name == sheet and attributes.get("office:value-type") == "percentage":
                blocks.append((down, across))

    _visit_tags(document, visit)
    yield from ((row, column) for down, across in blocks for row in down for column in across)


def _visit_tags(document: bytes, visit: Callable[[str, dict[str, str]], None]) -> None:
    """Pass each opening tag, without its prefix, to `visit`. No tree is built."""
    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda tag, attributes: visit(tag.rpartition(":")[2], attributes)
    parser.Parse(document, True)


def _in_xls(content: bytes, name: str) -> Places:
    import xlrd  # only this format needs it

    try:
        book = xlrd.open_workbook(
            file_contents=content,
            formatting_info=True,
            on_demand=True,
            ragged_rows=True,
            ignore_workbook_corruption=True,
            logfile=io.StringIO(),
        )
        codes = {key: code.format_str or "" for key, code in book.format_map.items()}
        is_percent = [shows_percent(codes.get(style.format_key, "")) for style in book.xf_list]
        sheet = book.sheet_by_name(name)
        for row in range(sheet.nrows):
            for column in range(sheet.row_len(row)):
                is_number = sheet.cell_type(row, column) == xlrd.XL_CELL_NUMBER
                if is_number and is_percent[sheet.cell_xf_index(row, column)]:
                    yield row, column
    except (
        xlrd.XLRDError,
        xlrd.compdoc.CompDocError,
        AssertionError,
        LookupError,
        struct.error,
    ) as error:
        raise ValueError(f"its number formats cannot be read ({error}); save it as xlsx") from error
