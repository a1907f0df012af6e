"""From a file on disk to rows of raw cells, within stated limits."""

import io
import zipfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, cast

import python_calamine as calamine

from gabp.files.tables.cells import UNSAVED, Cell, Percent, is_number
from gabp.files.tables.formulas import unsaved_formulas
from gabp.files.tables.matlab import refuse_matlab
from gabp.files.tables.percent_formats import percent_cells
from gabp.files.tables.text import decode, split_text
from gabp.files.tables.workbook_xml import is_ods, is_zipped

MAX_ROWS = 200_000
MAX_COLUMNS = 500
MAX_CELLS = 5_000_000
MAX_FILE_MB = 100
MAX_UNZIPPED_MB = 300
# Titles, names and units are looked for this far down, and do not count as rows of data.
HEAD_ROWS = 100

_XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Merge:
    """A merged cell: its rows by their numbers, and its columns counted from 0."""

    rows: range
    columns: range


@dataclass(frozen=True)
class Grid:
    """The non-empty rows of a file or sheet, keyed by the number that an editor shows."""

    rows: dict[int, list[Cell]]
    separator: str | None = None
    sheet: str | None = None
    merges: Sequence[Merge] = ()
    notes: Sequence[str] = ()


def read_grid(
    path: Path,
    sheet: str | None = None,
    encoding: str | None = None,
    suits: Callable[[Grid], int] | None = None,
) -> Grid:
    """Read a workbook or delimited text, told apart by content and not by extension.

    Of several sheets that hold a table, the one is read whose first rows score most by `suits`.
    """
    with path.open("rb") as file:
        content = file.read(MAX_FILE_MB * 10**6 + 1)
    if len(content) > MAX_FILE_MB * 10**6:
        raise ValueError(f"the file is larger than the limit of {MAX_FILE_MB} MB")
    if is_workbook(content):
        try:
            return _read_workbook(content, sheet, suits)
        except (calamine.CalamineError, zipfile.BadZipFile) as error:
            raise ValueError(f"not a readable Excel workbook ({error})") from error
    refuse_matlab(path, content)
    if sheet is not None:
        raise ValueError(f"a text file has no sheets, so there is no sheet {sheet!r}")
    text, notes = decode(content, encoding)
    records, separator = split_text(text, HEAD_ROWS)
    return Grid(_collect(records), separator, notes=notes)


def is_workbook(content: bytes) -> bool:
    return is_zipped(content) or content.startswith(_XLS_SIGNATURE)


def check_size(rows: int, columns: int, spare_rows: int = 0) -> None:
    """Refuse a table past the limits. `spare_rows` of the rows may be titles."""
    for count, limit, what in (
        (rows - spare_rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        ((rows - spare_rows) * columns, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise ValueError(f"the table is past the limit of {limit:,} {what}")


def _collect(rows: Iterable[list[Cell]]) -> dict[int, list[Cell]]:
    kept: dict[int, list[Cell]] = {}
    width = 0
    for number, row in enumerate(rows, start=1):
        if row.count("") < len(row):
            kept[number] = row
            width = max(width, len(row))
            check_size(len(kept), width, HEAD_ROWS)
    return kept


def _read_workbook(content: bytes, wanted: str | None, suits: Callable[[Grid], int] | None) -> Grid:
    if is_zipped(content):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNZIPPED_MB * 10**6:
                raise ValueError(f"unzipped, it is larger than the limit of {MAX_UNZIPPED_MB} MB")
    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
    if wanted is None:
        names = [s.name for s in sheets if s.visible == calamine.SheetVisibleEnum.Visible]
    else:
        names = [s.name for s in sheets if s.name.strip().casefold() == wanted.strip().casefold()]
        if not names:
            raise ValueError(f"no sheet {wanted!r}; the sheets are {[s.name for s in sheets]}")
    has_merges = not is_ods(content)  # calamine cannot read those of ods
    loaded = [book.get_sheet_by_name(name, load_merged_cells=has_merges) for name in names]
    filled = [sheet for sheet in loaded if sheet.end is not None]
    tables = [sheet for sheet in filled if _holds_numbers(sheet)] or filled
    if not tables:
        return Grid({})
    notes = []
    if len(tables) > 1 and suits:
        scores = [suits(_grid(s, _rows(s, HEAD_ROWS), has_merges)) for s in tables]
        suitable = [s for s, score in zip(tables, scores, strict=True) if score == max(scores)]
        if len(suitable) == 1:
            notes.append(f"Sheet {suitable[0].name!r} was read: no other has the columns wanted.")
        tables = suitable
    if len(tables) > 1:
        found = [sheet.name for sheet in tables]
        raise ValueError(f"several sheets hold a table, {found}; choose one with the sheet option")
    last_row, last_column = tables[0].end or (0, 0)
    unsaved = unsaved_formulas(content, tables[0].name)
    for row, column in unsaved:
        last_row, last_column = max(last_row, row), max(last_column, column)
    check_size(last_row + 1, last_column + 1, HEAD_ROWS)
    rows = _rows(tables[0])
    for row, column in percent_cells(content, tables[0].name, len(rows), len(rows[0])):
        if isinstance(rows[row][column], float):
            rows[row][column] = Percent(rows[row][column])
    rows += [[] for _ in range(len(rows), last_row + 1)]
    for row, column in unsaved:
        rows[row] += [""] * (last_column + 1 - len(rows[row]))
        rows[row][column] = UNSAVED
    return replace(_grid(tables[0], rows, has_merges), notes=notes)


def _rows(sheet: calamine.CalamineSheet, count: int | None = None) -> list[list[Cell]]:
    rows = sheet.to_python(skip_empty_area=False, nrows=count, preserve_errors=True)
    # A sheet that is only looked at may be too wide without harm.
    width = None if count is None else MAX_COLUMNS
    for row in rows:
        row[:] = map(_plain, row[:width])
    return cast(list[list[Cell]], rows)


def _grid(sheet: calamine.CalamineSheet, rows: list[list[Cell]], has_merges: bool) -> Grid:
    merges = [
        Merge(range(top + 1, bottom + 2), range(left, right + 1))
        for (top, left), (bottom, right) in (sheet.merged_cell_ranges if has_merges else ())
    ]
    return Grid(_collect(rows), sheet=sheet.name, merges=merges)


def _holds_numbers(sheet: calamine.CalamineSheet) -> bool:
    """Tell a table from a page of notes, which has a number on one row at most."""
    head = sheet.to_python(nrows=HEAD_ROWS)
    return sum(any(is_number(_plain(cell)) for cell in row) for row in head) > 1


def _plain(cell: Any) -> Cell:
    if type(cell) in (float, int):
        return float(cell)
    return cell.value if isinstance(cell, calamine.CellError) else str(cell).strip()
