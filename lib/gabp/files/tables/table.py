"""Reading a table as people save it."""

import difflib
import warnings
from collections import Counter
from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path

import numpy as np
import pandas as pd

from gabp.files.tables.cells import (
    UNSAVED,
    WORDS_LIKE_MISSING,
    Cell,
    as_shown,
    decimal_marks,
    fold,
    is_missing,
    is_number,
    is_quantity,
    tidy,
    to_number,
)
from gabp.files.tables.grid import Grid, read_grid
from gabp.files.tables.header import find_header
from gabp.files.tables.layout import find_layout
from gabp.files.tables.marks import DOUBT, check_decimal_option, mark_from_elsewhere
from gabp.files.tables.quantities import has_percent_format, without_unit
from gabp.learn.columns.units import is_unit, split_name


class TableWarning(UserWarning):
    """Rows of a file were passed over, or something about it was assumed."""


class Table:
    """A file's table, whose columns are interpreted only when they are asked for.

    A fault in a column that nobody uses therefore stops nothing. The parameters are those of
    `read_table`, and `wanted`: of several sheets, the only one with these columns is read.

    Attributes
    ----------
    names : list of str
        The column names, without stray spaces.
    row_numbers : list of int
        Each data row's number as a spreadsheet shows it.
    notes : list of str
        What was taken for a title, units or a total.
    """

    def __init__(
        self,
        path: str | Path,
        sheet: str | None = None,
        *,
        decimal: str | None = None,
        encoding: str | None = None,
        wanted: Sequence[str] = (),
    ) -> None:
        check_decimal_option(decimal)
        self.path = Path(path)
        try:
            suits = partial(_suitability, wanted) if wanted else None
            grid = read_grid(self.path, sheet, encoding, suits)
            layout = find_layout(grid)
        except ValueError as error:
            raise self.error(str(error)) from error
        self.sheet = grid.sheet
        self.columns, self.row_numbers = layout.columns, layout.row_numbers
        self.names, self.notes = list(layout.columns), layout.notes
        self._decimal, self._separator = decimal, grid.separator
        #: The columns that a workbook formats as percentages.
        self.percent_format = [n for n, c in self.columns.items() if has_percent_format(c.cells)]
        if self.percent_format:
            listed = ", ".join(self.percent_format)
            self.notes.append(f"Percentages are read as shown, 1.5 % as 1.5, in: {listed}.")

    def __len__(self) -> int:
        return len(self.row_numbers)

    def error(self, message: str) -> ValueError:
        """An error that names this file."""
        return ValueError(f"{self.path.name}: {message}")

    def warn(self) -> None:
        """Give the notes as a warning, on behalf of the function that calls this."""
        if self.notes:
            warnings.warn(f"{self.path.name}: {' '.join(self.notes)}", TableWarning, stacklevel=3)

    def find(self, wanted: Sequence[str]) -> list[str]:
        """This table's names for the wanted columns, whatever their case and spacing."""
        exact = {tidy(name) for name in wanted} & set(self.names)
        found = []
        for name in map(tidy, wanted):
            # Engineers do have both d and D, so neither may stand in for the other.
            alike = [n for n in self.names if fold(n) == fold(name) and n not in exact]
            matches = [name] if name in exact else alike
            if len(matches) > 1:
                raise self.error(f"{name!r} could be any of the columns {matches}")
            if not matches:
                raise self.error(f"no column {name!r}; {self._suggestions(name)}")
            found += matches
        return found

    def _suggestions(self, name: str) -> str:
        by_key = {fold(n): n for n in self.names}
        keys = [key for key in by_key if _overlap(fold(name), key)]
        keys += difflib.get_close_matches(fold(name), by_key, cutoff=0.5)
        if keys:
            return f"the nearest are {[by_key[key] for key in dict.fromkeys(keys)][:3]}"
        if len(self.names) > 30:
            return f"the columns are {self.names[:30]} and more"
        return f"the columns are {self.names}"

    def is_numeric(self, name: str) -> bool:
        """Whether at least half of the column's values are numbers, judged on up to 1,000."""
        cells = [cell for cell in self.columns[name].cells if not is_missing(cell)]
        if not cells:
            return WORDS_LIKE_MISSING.isdisjoint(self.columns[name].cells)
        sample = cells[:: len(cells) // 1000 + 1]
        return 2 * sum(is_quantity(cell) for cell in sample) >= len(sample)

    def parse(self, name: str) -> tuple[np.ndarray, dict[int, str]]:
        """A column as floats, and by position what is wrong with each cell that is no number."""
        cells, _ = without_unit(self._cells(name))
        mark = self._decimal_mark(name, cells)
        values = np.array([to_number(cell, mark) for cell in cells])
        faults: dict[int, str] = {}
        for i in np.flatnonzero(np.isnan(values)).tolist():
            if is_missing(cells[i]):
                continue
            faults[i] = f"{self._cell(name, i)}, which is not a number"
            if is_number(cells[i]):
                faults[i] += f" with {mark!r} as the decimal mark"
            elif name in self.percent_format and is_number(self.columns[name].cells[i]):
                faults[i] = f"{self._cell(name, i)} among percentages; give all of them one format"
        return values, faults

    def numbers(self, name: str) -> np.ndarray:
        """A column as floats, NaN where a value is missing. A stray word is an error."""
        values, faults = self.parse(name)
        if faults:
            message = next(iter(faults.values()))
            if len(faults) > 1:
                message += f" (and {len(faults) - 1} more in that column)"
            raise self.error(message)
        return values

    def labels(self, name: str) -> list[str | None]:
        """A column as text, None where a value is missing."""
        return [
            None if is_missing(cell) and cell not in WORDS_LIKE_MISSING else tidy(as_shown(cell))
            for cell in self._cells(name)
        ]

    def values(self, name: str) -> pd.Series:
        """A column as numbers if it is numeric, and otherwise as text."""
        return pd.Series(self.numbers(name) if self.is_numeric(name) else self.labels(name))

    def unit(self, name: str) -> str:
        """A numeric column's unit, from its cells, the row of units or its name; or ""."""
        column = self.columns[name]
        below = split_name(column.unit)[1] if column.unit.endswith((")", "]")) else ""
        below = below or column.unit.strip("()[] ")
        if below == "1" or is_missing(below):
            below = ""
        named = "" if is_unit(below) else split_name(name)[1]
        unit = without_unit(column.cells)[1] or named or below
        return unit if unit and self.is_numeric(name) else ""

    def state_units(self, frame: pd.DataFrame) -> None:
        """Note the units of these columns in the frame's ``attrs``, where estimators look."""
        units = {name: self.unit(name) for name in frame.columns}
        frame.attrs["units"] = {name: unit for name, unit in units.items() if unit}
        if formatted := [name for name in self.percent_format if name in units]:
            frame.attrs["percent_format"] = formatted

    def _cells(self, name: str) -> Sequence[Cell]:
        column = self.columns[name]
        if UNSAVED in column.cells:
            row = self.row_numbers[column.cells.index(UNSAVED)]
            raise self.error(
                f"cell {column.letter}{row} ({name}) is a formula with no saved value; open the "
                "workbook in a spreadsheet program and save it again"
            )
        return column.cells

    def _cell(self, name: str, position: int) -> str:
        column = self.columns[name]
        text = as_shown(column.cells[position])
        return f"cell {column.letter}{self.row_numbers[position]} ({name}) holds {text[:60]!r}"

    def _decimal_mark(self, name: str, cells: Sequence[Cell]) -> str:
        """1,234 has two readings: the column's other cells decide, or else the other columns."""
        if self._decimal:
            return self._decimal
        if marks := decimal_marks(cells):
            return Counter(marks).most_common(1)[0][0]
        for position, cell in enumerate(cells):
            if isinstance(cell, str) and not cell.isdigit() and is_number(cell):
                if to_number(cell, ".") == to_number(cell, ","):
                    continue
                if mark := mark_from_elsewhere([cell], self._marks, self._separator):
                    return mark
                raise self.error(f"{self._cell(name, position)}, {DOUBT}")
        return "."

    @cached_property
    def _marks(self) -> set[str]:
        numeric = (self.columns[name] for name in self.names if self.is_numeric(name))
        return {mark for column in numeric for mark in decimal_marks(column.cells)}


def _suitability(wanted: Sequence[str], grid: Grid) -> int:
    """2 for a sheet with all these columns, 1 if only the units in their names differ, or 0."""
    try:
        names = find_header(grid).names if grid.rows else []
    except ValueError:
        return 0
    if set(map(fold, wanted)) <= set(map(fold, names)):
        return 2
    bare = {fold(split_name(name)[0]) for name in names}
    return int(all(fold(split_name(name)[0]) in bare for name in wanted))


def _overlap(a: str, b: str) -> bool:
    """Whether one name holds the other, as when only one of them has its unit."""
    return min(len(a), len(b)) > 1 and (a in b or b in a)


def read_table(
    path: str | Path,
    sheet: str | None = None,
    *,
    decimal: str | None = None,
    encoding: str | None = None,
    text: Sequence[str] = (),
) -> pd.DataFrame:
    """Read a CSV, TSV, xlsx or xls file, leaving out titles, units, totals and empty rows.

    Parameters
    ----------
    path : str or Path
    sheet : str, optional
        Needed only when several sheets hold a table.
    decimal : {".", ","}, optional
        Needed only when no cell shows whether 1,234 is above a thousand.
    encoding : str, optional
        Needed only for text that is not UTF-8, UTF-16 or Western Windows, such as "gbk".
    text : sequence of str
        Columns to keep as text although most of their cells are numbers.

    Returns
    -------
    pandas.DataFrame
        Numeric columns as floats and the others as text. Missing values are NaN. A cell that
        shows 1.78 % is 1.78. ``attrs["units"]`` has the units that the file states, by column.

    Raises
    ------
    ValueError
        For an ambiguous cell or a word among numbers, naming the cell, and past the limits.

    Warns
    -----
    TableWarning
        Naming each row that was left out, unless it is empty, and each column that is formatted
        as percentages.
    """
    table = Table(path, sheet, decimal=decimal, encoding=encoding)
    table.warn()
    kept = table.find(text)
    frame = pd.DataFrame(
        {name: table.labels(name) if name in kept else table.values(name) for name in table.names}
    )
    table.state_units(frame)
    return frame


def read_columns(path: str | Path, names: Sequence[str]) -> pd.DataFrame:
    """Read the named numeric columns of a user's file, in which no value may be missing.

    Names match whatever their case and spacing, and other columns are ignored. The result has
    `names` as its columns, and as its index each row's number in the file. Rows that are left
    out are named in a `TableWarning`.
    """
    table = Table(path, wanted=names)
    table.warn()
    columns = {}
    for wanted, name in zip(names, table.find(names), strict=True):
        columns[wanted] = table.numbers(name)
        gaps = np.flatnonzero(np.isnan(columns[wanted]))
        if len(gaps):
            cell = f"{table.columns[name].letter}{table.row_numbers[gaps[0]]}"
            raise table.error(f"cell {cell} ({name}) has no value")
    return pd.DataFrame(columns, index=pd.Index(table.row_numbers, name="row"))
