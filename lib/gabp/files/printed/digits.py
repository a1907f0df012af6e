"""Rewriting cells with a decimal point and no marks between thousands, digit for digit."""

import math
import re
import unicodedata
from collections import Counter

from gabp.evaluate.audit.headings import read_heading
from gabp.files.printed.columns import RawColumns
from gabp.files.tables.cells import (
    Cell,
    Percent,
    as_shown,
    decimal_marks,
    is_number,
    tidy,
    to_number,
)
from gabp.files.tables.marks import DOUBT, mark_from_elsewhere

_DIGITS = re.compile(r"[.,]?[0-9](?:[0-9.,'’]*[0-9])?(?: [0-9]{3}(?![0-9])(?:[.,][0-9]+)?)*")


def as_text(
    columns: RawColumns, decimal: str | None, separator: str | None
) -> dict[str, list[str]]:
    """The columns as text. Only those with a rule are rewritten, so no other can stop an audit."""
    used = {name: _numbers(cells) for name, cells in columns.items() if read_heading(name)}
    elsewhere = {mark for numbers in used.values() for mark in decimal_marks(numbers)}
    text = {}
    for name, cells in columns.items():
        if name in used:
            mark = decimal or _mark(name, used[name], elsewhere, separator)
            text[name] = [_rewrite(cell, mark) for cell in cells]
        else:
            text[name] = list(map(tidy, cells))
    return text


def _plain(cell: str) -> str:
    """Ordinary digits, signs and spaces. Powers stay raised, or 10² would become 102."""
    return "".join(c if c in "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺" else unicodedata.normalize("NFKC", c) for c in cell)


def _numbers(cells: list[Cell]) -> list[str]:
    return [n for cell in cells if isinstance(cell, str) for n in _DIGITS.findall(_plain(cell))]


def _mark(name: str, numbers: list[str], elsewhere: set[str], separator: str | None) -> str:
    """1,234 has two readings: the column's other cells decide, or else the other columns."""
    doubtful = [n for n in numbers if re.search("[.,]", n) and is_number(n)]
    marks = Counter(decimal_marks(numbers))
    if len(marks) == 1:
        return next(iter(marks))
    if marks:
        raise ValueError(
            f"the column {name!r} has both decimal points and decimal commas; use one of them"
        )
    if not doubtful:
        return "."
    if mark := mark_from_elsewhere(doubtful, elsewhere, separator):
        return mark
    raise ValueError(f"the column {name!r} holds {doubtful[0]!r}, {DOUBT}")


def _rewrite(cell: Cell, mark: str) -> str:
    if isinstance(cell, Percent):
        return as_shown(cell)
    if not isinstance(cell, str):
        return f"{cell:.15g}"  # a workbook's last two digits are noise

    def rewrite(match: re.Match[str]) -> str:
        if not is_number(match[0]):
            return match[0]
        if math.isnan(to_number(match[0], mark)):
            raise ValueError(f"{cell[:60]!r} is not a number with {mark!r} as the decimal mark")
        return re.sub(rf"[^0-9{mark}]", "", match[0]).replace(",", ".")

    return _DIGITS.sub(rewrite, _plain(cell))
