"""The variables of a design: the values that each may take, and the digits that it is given."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from gabp.arithmetic.compiling import Array
from gabp.design.bounds import check_bounds


@dataclass(frozen=True)
class Variable:
    """One input of a simulator.

    A listed variable has its allowed numbers in ``levels``. One that is listed by name, such as a
    grade of steel, also has ``labels``, and its numbers are their positions.
    """

    name: str
    low: float
    high: float
    whole: bool = False
    levels: tuple[float, ...] = ()
    labels: tuple[Any, ...] = ()

    @property
    def stepped(self) -> bool:
        """Whether it takes only separate values."""
        return self.whole or bool(self.levels)

    def decimals(self, number: float) -> int:
        """Return the decimals that give about four digits of the number, or of a narrow range."""
        size = self.high - self.low
        size = min(size, max(number, self.low) if self.low > 0 else max(abs(number), size / 10))
        return 3 - math.floor(math.log10(size) + 1e-9)

    def around(self, number: float) -> list[float]:
        """Return the allowed values on either side of a number, the nearer first."""
        number = min(max(float(number), self.low), self.high)
        if self.levels:
            above = bisect_left(self.levels, number)
            sides = list(self.levels[max(above - 1, 0) : above + 1])
        else:
            decimals = 0 if self.whole else self.decimals(number)
            nearest = round(number, decimals)
            other = round(nearest + math.copysign(10.0**-decimals, number - nearest), decimals)
            sides = [side + 0.0 for side in (nearest, other) if self.low <= side <= self.high]
        return sorted(sides, key=lambda side: abs(side - number))

    def beside(self, number: float) -> list[float]:
        """Return the allowed values next below and above a number, or every other name."""
        nearest = self.around(number)[0]
        if self.labels:
            return [level for level in self.levels if level != nearest]
        if not math.isclose(number, nearest, rel_tol=1e-10, abs_tol=1e-12):
            return self.around(number)
        nudge = 1e-9 * max(abs(nearest), self.high - self.low)
        sides = {*self.around(nearest - nudge), *self.around(nearest + nudge)}
        return sorted(sides - {nearest})

    def value(self, number: float) -> Any:
        """Return a number as the simulator and the cost take it."""
        if self.labels:
            return self.labels[round(number)]
        return int(number) if self.whole and float(number).is_integer() else float(number)

    def numbers(self, cells: pd.Series) -> Array:
        """Return a column of a table as numbers, with NaN for a cell that is not one."""
        if self.labels:
            places = {str(label): place for place, label in enumerate(self.labels)}
            return np.array([places.get(str(cell), np.nan) for cell in cells], dtype=float)
        return pd.to_numeric(cells, errors="coerce").to_numpy(float, na_value=np.nan)

    def allows(self, numbers: Array) -> np.ndarray:
        """Return whether each number is allowed, but for the last digit that a file may lose."""
        if self.levels:
            matches = np.isclose(numbers[:, None], self.levels, rtol=1e-12, atol=0)
            return np.asarray(matches.any(axis=1))
        slack = 1e-12 * np.abs(numbers)
        inside = (numbers >= self.low - slack) & (numbers <= self.high + slack)
        return inside & (numbers == np.round(numbers)) if self.whole else inside


def make_variable(name: str, bounds: Any, whole: bool, allowed: Any) -> Variable:
    """Check what the user said of one variable. ``bounds`` or ``allowed`` may be None."""
    low, high = -math.inf, math.inf
    if bounds is not None:
        try:
            low, high = (float(end) for end in bounds)
        except (TypeError, ValueError):
            raise ValueError(
                f"The bounds of {name} must be a pair (low, high); got {bounds!r}."
            ) from None
        check_bounds(name, low, high)
    if allowed is not None:
        return _listed(name, low, high, whole, allowed)
    if whole:
        low, high = math.ceil(low), math.floor(high)
        if low > high:
            raise ValueError(f"The bounds of {name} hold no whole number.")
    return Variable(name, float(low), float(high), whole)


def _listed(name: str, low: float, high: float, whole: bool, allowed: Any) -> Variable:
    if isinstance(allowed, str) or not np.iterable(allowed) or not (values := list(allowed)):
        raise ValueError(f"The choices of {name} must be a list of values; got {allowed!r}.")
    if all(isinstance(value, str) for value in values):
        labels = tuple(sorted(set(values)))
        places = tuple(float(place) for place in range(len(labels)))
        return Variable(name, 0.0, places[-1], levels=places, labels=labels)
    if not all(pd.api.types.is_number(value) and math.isfinite(value) for value in values):
        raise ValueError(f"The choices of {name} must be all numbers or all text; got {values}.")
    kept = [value for value in values if low <= value <= high and not (whole and value % 1)]
    if not kept:
        kind = "a whole number within" if whole else "within"
        raise ValueError(f"None of the choices of {name} is {kind} its bounds.")
    levels = tuple(sorted({float(value) for value in kept}))
    whole = whole or all(pd.api.types.is_integer(value) for value in kept)
    return Variable(name, levels[0], levels[-1], whole, levels)
