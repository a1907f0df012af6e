"""Keeping a model from numbers in another unit than it learnt.

Two stated units can be compared. If only one side states a unit, the other is taken to agree,
except that a percentage is easily a fraction on the other side. The training range then decides.
"""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from gabp.arithmetic.compiling import Array
from gabp.learn.columns.record import column_count, labels_of, stated_units
from gabp.learn.columns.units import same_unit, split_name

#: Values are on a column's scale if they are within this factor of its training range.
REACH = 3
#: A column that went above this in training is unlikely to have held fractions.
LARGEST_FRACTION = 2


class UnitWarning(UserWarning):
    """A column may be a percentage where the model learnt a fraction, or the other way round."""


@dataclass(frozen=True)
class Learnt:
    """What a model knows of a column. Its unit is None in a model from a version 1 file."""

    name: str
    recorded_unit: str | None
    minimum: float = 0.0
    maximum: float = 0.0

    @property
    def unit(self) -> str:
        """The recorded unit, or else the name's. A name with % may well have headed fractions."""
        named = split_name(self.name)[1]
        return self.recorded_unit or ("" if is_percent(named) else named)

    @property
    def largest(self) -> float:
        return max(abs(self.minimum), abs(self.maximum))

    @property
    def span(self) -> str:
        return f"{self.minimum:.6g} to {self.maximum:.6g}"

    def suits(self, size: float) -> bool:
        """Whether numbers of this size are on the scale of the training rows."""
        smallest = max(self.minimum, -self.maximum, 0)
        return smallest / REACH <= size <= self.largest * REACH

    def check_unit(self, unit: str) -> None:
        if self.unit and unit and not same_unit(self.unit, unit):
            raise ValueError(
                f"column {self.name!r} is in {unit}, but the model learnt it in {self.unit}"
            )


@dataclass(frozen=True)
class Given:
    """A column to predict from. Its unit is "" if its file states none, and None with no file."""

    values: Array
    unit: str | None
    percent_format: bool = False


def is_percent(unit: str | None) -> bool:
    return bool(unit) and same_unit("%", str(unit))


def reconcile(learnt: Learnt, given: Given) -> tuple[Array, str]:
    """Return the values that the model should get, and any doubt about their scale."""
    learnt.check_unit(given.unit or "")
    sizes = np.abs(given.values[np.isfinite(given.values) & (given.values != 0)])
    if not (sizes.size and learnt.largest) or (learnt.unit and given.unit):
        return given.values, ""
    if is_percent(given.unit):
        return _for_a_model_with_no_unit(learnt, given, float(np.median(sizes)))
    return given.values, "" if given.unit else _doubt_about_bare_numbers(learnt, given, sizes)


def _for_a_model_with_no_unit(learnt: Learnt, given: Given, size: float) -> tuple[Array, str]:
    """Percentages, for a model that may have learnt them as such or as fractions."""
    as_shown, as_fraction = learnt.suits(size), learnt.suits(size / 100)
    facts = f"column {learnt.name!r} is in %, and the model learnt {learnt.span} with no unit"
    if as_shown and not (as_fraction and learnt.largest <= LARGEST_FRACTION):
        return given.values, f"{facts}; 1 % was taken as 1"
    if given.percent_format and as_fraction and not as_shown:
        # These are the numbers that the workbook stores, and that version 1 models were given.
        fractions = np.array([float(f"{value / 100:.15g}") for value in given.values])
        return fractions, f"{facts}; 1 % was taken as 0.01"
    if given.percent_format or (as_fraction and not as_shown):
        raise ValueError(
            f"{facts}, so 1 % could be 1 or 0.01; give plain numbers on the model's scale, or fit "
            "the model again"
        )
    return given.values, f"{facts}; 1 % was taken as 1"


def _doubt_about_bare_numbers(learnt: Learnt, given: Given, sizes: Array) -> str:
    size = float(np.median(sizes))
    if is_percent(learnt.unit):
        ceiling = min(REACH * learnt.largest, max(learnt.largest, 100))
        if 100 * sizes.max() > ceiling or not learnt.suits(100 * size):
            return ""
        doubt = (
            f"column {learnt.name!r} has no unit and looks like fractions, but the model learnt "
            f"it in % ({learnt.span})"
        )
        if given.unit is not None:
            raise ValueError(f"{doubt}; give percentages with their sign, as in 1.5%")
        # A search of the model may rightly try small values, if they are in range.
        return "" if learnt.suits(size) else doubt
    could_be_fractions = learnt.recorded_unit is None and learnt.largest <= LARGEST_FRACTION
    if could_be_fractions and learnt.suits(size / 100) and not learnt.suits(size):
        return (
            f"column {learnt.name!r} is about 100 times the {learnt.span} that the model learnt; "
            "if it holds percentages, divide them by 100"
        )
    return ""


def in_learnt_units(estimator: Any, X: Any, ranges: Iterable[tuple[float, float]]) -> Any:
    """Return the inputs that a fitted estimator should get, or refuse those in another unit.

    ``ranges`` has each input's training range. A wrong shape is left for the caller to report.
    """
    units = estimator.input_units_
    has_file = isinstance(X, pd.DataFrame) and isinstance(X.attrs.get("units"), dict)
    if not (has_file or units is None or any(map(is_percent, units))):
        return X
    count, labels = estimator.n_features_in_, labels_of(X)
    if labels == list(range(count)):  # an array in a frame
        labels, has_file = [], False
    names = list(getattr(estimator, "feature_names_in_", labels or range(count)))
    if column_count(X) != count or labels not in ([], names):
        return X
    stated: list = stated_units(X, labels) if has_file else [None] * count
    formatted = X.attrs.get("percent_format", ()) if has_file else ()
    columns = zip(names, units or [None] * count, stated, ranges, strict=True)
    for position, (name, unit, given_unit, span) in enumerate(columns):
        learnt = Learnt(str(name), unit, *span)
        if not (given_unit or unit is None or is_percent(unit)):
            continue
        given = Given(_numbers(X, position), given_unit, name in formatted)
        try:
            values, doubt = reconcile(learnt, given)
        except ValueError as error:
            raise ValueError(f"{error}. A frame states its units in attrs['units'].") from None
        if doubt:
            warnings.warn(doubt, UnitWarning, stacklevel=3)
        if values is not given.values:
            X = X.copy()
            X.isetitem(position, values)
    return X


def _numbers(X: Any, position: int) -> Array:
    """One column as floats, with NaN for whatever is no number."""
    if isinstance(X, pd.DataFrame):
        column = X.iloc[:, position]
    else:
        table = np.asarray(X)
        column = pd.Series(table[:, position] if table.ndim == 2 else [])
    return pd.to_numeric(column, errors="coerce").to_numpy(dtype=float, na_value=np.nan)
