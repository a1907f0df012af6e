"""Telling whether the numbers in a user's file are those that gabp has, with fewer digits."""

from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Any

from gabp.files.tables.cells import Cell


def plain(value: Any) -> Cell:
    """Return a label as it is, and a number without the noise of a spreadsheet's last digit."""
    return value if isinstance(value, str) else float(f"{value:.15g}")


@lru_cache(maxsize=4096)  # one row is compared with every run
def _reach(number: float, loosely: bool) -> float:
    """Return half a unit of the number's last digit."""
    digits = Decimal(repr(number)).normalize()
    last_place = int(digits.as_tuple().exponent)
    if not (loosely and last_place < 0):
        last_place = min(last_place, digits.adjusted() - 1)
    return 0.500001 * 10.0**last_place


def _rounds(short: Cell, full: Cell, loosely: bool) -> bool:
    if isinstance(short, str) or isinstance(full, str) or short == 0:
        return short == full
    return abs(short - full) <= _reach(short, loosely)


def is_rounding(short: Mapping[str, Cell], full: Mapping[str, Cell], loosely: bool = False) -> bool:
    """Whether each value that both have is equal, or is in ``short`` a rounding of ``full``'s.

    A rounding keeps two digits at least. ``loosely``, one decimal will do.

    >>> [is_rounding({"t": t}, {"t": 0.4137}) for t in (0.414, 0.41, 0.4, 0.42)]
    [True, True, False, False]
    >>> is_rounding({"t": 0.4}, {"t": 0.4137}, loosely=True)
    True
    """
    return all(_rounds(short[name], full[name], loosely) for name in short if name in full)


def distance(one: Mapping[str, Cell], other: Mapping[str, Cell]) -> float:
    """Return the largest difference between two designs, as a share of the value."""

    def apart(a: Cell, b: Cell) -> float:
        if a == b or isinstance(a, str) or isinstance(b, str):
            return float(a != b)
        return abs(a - b) / max(abs(a), abs(b))

    return max(apart(one[name], other[name]) for name in one)
