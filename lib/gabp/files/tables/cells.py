"""What a cell says: a number in one of two conventions, a missing value, or text."""

import math
import re
import unicodedata
from collections.abc import Iterable

# A workbook stores numbers as such. Everything else arrives as stripped text.
Cell = str | float


class Percent(float):
    """A workbook's number in a percent format. Its value is the fraction that is stored."""

    __slots__ = ()

    @property
    def shown(self) -> float:
        """A hundred times the value, to the 15 digits that a spreadsheet keeps."""
        return float(f"{100 * self:.15g}")


MISSING = frozenset(
    ["", "-", "--", "–", "—", "−", "?", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null"]
)
# Among words these are sodium and a name, though among numbers they can only mean a gap.
WORDS_LIKE_MISSING = frozenset(["Na", "Nan"])
# Stands for a formula whose result the workbook does not hold.
UNSAVED = "#NO SAVED VALUE"

_SIGNS = str.maketrans({"−": "-", "–": "-", "’": "'"})
_OTHER_MARK = {".": ",", ",": "."}
_PLAIN = {mark: re.compile(rf"-?[0-9]{{1,30}}(?:[{mark}][0-9]+)?").fullmatch for mark in ".,"}
_NUMBER = {
    mark: re.compile(
        rf"[+-]?(?:(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{other} '][0-9]{{3}})+)(?:[{mark}][0-9]*)?"
        rf"|[{mark}][0-9]+)(?:[eE][+-]?[0-9]+)?"
    ).fullmatch
    for mark, other in _OTHER_MARK.items()
}
_QUANTITY = re.compile(
    r"([-+−]?[0-9.,]{0,30}[0-9])(\s*[%％‰]|\s*°\w?|\s+[^\W\d]\S*|[^\W\d]{2,}\S*)"
)


def is_missing(cell: Cell) -> bool:
    """Whether the cell is empty or one of the usual signs for no value."""
    return isinstance(cell, str) and cell.lower() in MISSING


def to_number(cell: Cell, mark: str) -> float:
    """The cell's finite value with `mark` as the decimal mark, or NaN.

    >>> to_number("−1.234,5", ","), to_number("1,5", ".")
    (-1234.5, nan)
    """
    if not isinstance(cell, str):
        return cell if math.isfinite(cell) else math.nan
    if _PLAIN[mark](cell):
        return float(cell.replace(",", "."))
    # NFKC would also turn the power in 10² into a digit.
    text = "".join(c if c.isdigit() and not c.isdecimal() else _fold(c) for c in cell[:100])
    if len(cell) > 100 or not _NUMBER[mark](text):
        return math.nan
    value = float(re.sub(rf"[{_OTHER_MARK[mark]} ']", "", text).replace(",", "."))
    return value if math.isfinite(value) else math.nan


def _fold(character: str) -> str:
    return unicodedata.normalize("NFKC", character).translate(_SIGNS)


def is_number(cell: Cell) -> bool:
    """Whether the cell is a number under either decimal mark."""
    return any(not math.isnan(to_number(cell, mark)) for mark in ".,")


def to_any_number(cell: Cell, mark: str = ".") -> float:
    """The cell's value with `mark` as the decimal mark, or failing that with the other."""
    value = to_number(cell, mark)
    return to_number(cell, _OTHER_MARK[mark]) if math.isnan(value) else value


def decimal_marks(cells: Iterable[Cell]) -> list[str]:
    """The decimal mark of each cell that can be read in only one way, up to 25 of them.

    >>> decimal_marks(["12", "1,234", "0,5", "1,234.5"])
    [',', '.']
    """
    marks: list[str] = []
    for cell in cells:
        if isinstance(cell, str) and ("." in cell or "," in cell):
            readable = [mark for mark in ".," if not math.isnan(to_number(cell, mark))]
            if len(readable) == 1:
                marks += readable
                if len(marks) == 25:
                    break
    return marks


def split_unit(cell: Cell) -> tuple[Cell, str]:
    """Part a quantity into its number and its unit; any other cell has no unit.

    >>> split_unit("12.5 mm"), split_unit("B12")
    (('12.5', 'mm'), ('B12', ''))
    """
    match = _QUANTITY.fullmatch(cell) if isinstance(cell, str) else None
    return (match[1], match[2].strip().replace("％", "%")) if match else (cell, "")


def is_quantity(cell: Cell) -> bool:
    """Whether the cell is meant as a number, even if it is one that `to_number` will not guess.

    >>> [is_quantity(cell) for cell in ("12 mm", "(1.5)", "<0.1", "#4", "B12")]
    [True, True, True, False, False]
    """
    bare = cell.strip("()<>~≈≤≥±$€£¥*- ") if isinstance(cell, str) else cell
    return is_number(split_unit(bare)[0])


def to_text(cell: Cell) -> str:
    """The cell as a label: a workbook's 3.0 reads 3, as it would in a CSV file."""
    return cell if isinstance(cell, str) else repr(cell).removesuffix(".0")


def as_shown(cell: Cell) -> str:
    """The cell as `to_text` gives it, but a percentage with its sign."""
    return f"{to_text(cell.shown)}%" if isinstance(cell, Percent) else to_text(cell)


def tidy(cell: Cell) -> str:
    """A name with single spaces and composed accents."""
    return " ".join(unicodedata.normalize("NFC", to_text(cell)).split())


def fold(name: str) -> str:
    """What is left of a name when letter case, spaces and underscores do not count."""
    return re.sub(r"[\s_]+", "", unicodedata.normalize("NFKC", name).casefold())


def column_letter(position: int) -> str:
    """A spreadsheet's name for a column, counted from 0.

    >>> column_letter(0), column_letter(27)
    ('A', 'AB')
    """
    before, last = divmod(position, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)


def column_position(letters: str) -> int:
    """The inverse of `column_letter`."""
    number = 0
    for letter in letters:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1
