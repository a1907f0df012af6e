"""Where the table lies in a grid: its row of names, its units and its rows of data."""

from bisect import bisect_left
from dataclasses import dataclass
from itertools import zip_longest

from gabp.files.tables.cells import Cell, column_letter, is_quantity, tidy
from gabp.files.tables.grid import Grid, check_size
from gabp.files.tables.header import find_header, repeats
from gabp.files.tables.statistic_labels import closing_statistics


@dataclass(frozen=True)
class Column:
    """One column's cells, its letter in a spreadsheet, and what the units row says of it."""

    cells: tuple[Cell, ...]
    letter: str
    unit: str


@dataclass(frozen=True)
class Layout:
    """The columns by name, each data row's number in the file, and what was passed over."""

    columns: dict[str, Column]
    row_numbers: list[int]
    notes: list[str]


def find_layout(grid: Grid, as_printed: bool = False) -> Layout:
    """Separate names, units and data from titles, footnotes and rows of statistics.

    `as_printed` is for a table of results, whose means are wanted too. Its names are on one row,
    and only its closing statistics are set aside, for the caller to take up.
    """
    if not grid.rows:
        raise ValueError("the file holds no table")
    header = find_header(grid, as_printed)
    numbers = [n for n in grid.rows if n > header.end]
    if header.names:
        numbers = [n for n in numbers if not repeats(grid.rows[n], grid.rows[header.row])]
    notes = [*grid.notes, *header.notes]
    names = header.names or [""] * len(grid.rows[numbers[0]])
    while numbers and len(names) > 1 and _is_footnote(grid.rows[numbers[-1]]):
        notes.append(f"Row {numbers.pop()} was taken for a footnote.")
    rows = {n: grid.rows[n] for n in numbers}
    if as_printed:
        summaries = closing_statistics(rows)
    else:
        # Imported here because it needs NumPy, which an audit would otherwise wait for.
        from gabp.files.tables.summaries import find_summaries

        summaries, remarks = find_summaries(rows)
        notes += remarks
    numbers = [n for n in numbers if n not in summaries]
    if not numbers:
        raise ValueError("the table has names but no rows")
    if grid.separator is not None:
        _check_widths(grid, names, numbers)
    units = header.units
    body = zip_longest(*_unmerged(grid, numbers).values(), fillvalue="")
    columns: dict[str, Column] = {}
    for position, (name, unit, found) in enumerate(zip_longest(names, units, body)):
        cells, letter = found or ("",) * len(numbers), column_letter(position)
        if not name and cells.count("") == len(cells):
            continue
        name = name or f"column {letter}"
        if name in columns:
            raise ValueError(
                f"cells {columns[name].letter}{header.row} and {letter}{header.row} "
                f"both name a column {name!r}; rename one"
            )
        columns[name] = Column(cells, letter, unit or "")
    check_size(len(numbers), len(columns))
    return Layout(columns, numbers, notes)


def _is_footnote(row: list[Cell]) -> bool:
    """Text on a line without separators, or a sentence alone on its row."""
    filled = [cell for cell in row if cell != ""]
    if len(filled) > 1 or is_quantity(filled[0]):
        return False
    return len(row) == 1 or len(tidy(filled[0]).split()) > 3


def _unmerged(grid: Grid, numbers: list[int]) -> dict[int, list[Cell]]:
    """The rows of data, in which each row under a merged cell has its value."""
    rows = {n: grid.rows[n] for n in numbers}
    for merge in grid.merges:
        top, left = merge.rows[0], merge.columns[0]
        if top < numbers[0] or left >= len(grid.rows.get(top, ())):
            continue
        value = grid.rows[top][left]
        # A number across columns is the value of each. Text across them is a remark.
        width = len(merge.columns) if is_quantity(value) else 1
        for n in numbers[bisect_left(numbers, top) : bisect_left(numbers, merge.rows.stop)]:
            row = rows[n]
            rows[n] = [*row[:left], *[value] * len(row[left : left + width]), *row[left + width :]]
    return rows


def _check_widths(grid: Grid, names: list[str], numbers: list[int]) -> None:
    """In text, a cell too many or too few shifts the others into the wrong columns."""
    named = max((place for place, name in enumerate(names, start=1) if name), default=len(names))
    for n in numbers:
        row = grid.rows[n]
        if 1 < len(row) < named or any(row[len(names) :]):
            raise ValueError(
                f"row {n} has {len(row)} cells, but there are {named} column names; "
                f"look for a missing or extra {grid.separator!r}"
            )
