"""From columns with text and gaps to a matrix of numbers."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from gabp.arithmetic.compiling import Array
from gabp.auto.frames import as_pandas
from gabp.learn.columns.matching import in_learnt_units
from gabp.learn.columns.record import record_inputs

LARGEST = 1e100  # so that squares and their sums stay finite
MAX_NUMBERED_LABELS = 10  # more different numbers than this, among a few words, are measurements

# Narrower than float(), which would read the label 1_2 as 12.
_NUMBER = re.compile(r"\s*[-+−]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?\s*", re.IGNORECASE)


@dataclass(frozen=True)
class Input:
    """What training saw of one column.

    A numeric column has a range, and its gaps take the median; if training had gaps, a second
    feature marks them. A text column has `shares`, each category's share of the rows, with "" for
    a gap. It gives a feature for each category, and an unknown one is taken as their average.

    Numbers held as strings are numbers, unless the column's dtype is categorical.
    """

    name: str
    had_gaps: bool
    minimum: float = 0.0
    maximum: float = 0.0
    median: float = 0.0
    shares: tuple[tuple[str, float], ...] = ()

    @classmethod
    def of(cls, name: str, column: pd.Series) -> "Input":
        column = column.infer_objects()
        if column.isna().all():
            return cls(name, True)
        if _holds_numbers(name, column):
            values = _numbers(name, column)
            known = values[~np.isnan(values)]
            if not known.size:
                return cls(name, True)
            low, high, median = map(float, (known.min(), known.max(), np.median(known)))
            return cls(name, known.size < values.size, low, high, median)
        if column.dtype.kind in "mM":
            raise ValueError(f"Column {name!r} holds dates or times; give a number, such as days.")
        labels, counts = np.unique(_labels(column), return_counts=True)
        shares = zip(labels.tolist(), (counts / len(column)).tolist(), strict=True)
        return cls(name, bool(column.isna().any()), shares=tuple(shares))

    @property
    def marked(self) -> tuple[tuple[str, float], ...]:
        """The `shares` that get a feature. Of two categories, one feature tells both."""
        return self.shares[:1] if len(self.shares) == 2 else self.shares

    def features(self, column: pd.Series) -> list[Array]:
        if self.shares:
            labels = _labels(column)
            known = np.isin(labels, [label for label, _ in self.shares])
            return [np.where(known, labels == label, share) for label, share in self.marked]
        values = _numbers(self.name, column)
        gaps = np.isnan(values)
        features = [np.where(gaps, self.median, values)]
        if self.had_gaps:
            features.append(gaps.astype(float))
        return features

    def gaps(self, column: pd.Series) -> np.ndarray:
        return column.isna().to_numpy() if self.shares else np.isnan(_numbers(self.name, column))

    def outside(self, column: pd.Series) -> np.ndarray:
        """Which values are unlike any in training: out of range, unknown, or a first gap."""
        if self.shares:
            return ~np.isin(_labels(column), [label for label, _ in self.shares])
        values = _numbers(self.name, column)
        outside = (values < self.minimum) | (values > self.maximum)
        if not self.had_gaps:
            outside |= np.isnan(values)
        return outside


def _holds_numbers(name: str, column: pd.Series) -> bool:
    """Whether a column is numbers and not labels. One that could be either is refused."""
    if pd.api.types.is_numeric_dtype(column):
        return True
    kind = pd.api.types.infer_dtype(column.dropna())
    if kind != "string" and not kind.startswith("mixed"):
        return kind in ("floating", "integer", "decimal", "boolean")
    cells = [cell for cell in column.dropna().tolist() if not _is_blank(cell)]
    words = [cell for cell in cells if isinstance(cell, str) and not _NUMBER.fullmatch(cell)]
    if not words:
        return True
    if kind != "string" or (
        len(words) < len(cells) / 2 and len(set(cells) - set(words)) > MAX_NUMBERED_LABELS
    ):
        raise ValueError(
            f"Column {name!r} mixes numbers and text, such as {words[0]!r}. Correct the text, or "
            "give the column a categorical dtype if it holds labels."
        )
    return False


def _is_blank(cell: object) -> bool:
    """Whether a cell is the string form of a gap among numbers."""
    return isinstance(cell, str) and cell.strip().lower() in ("", "nan")


def _ready_for_float(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    return None if _is_blank(cell) else cell.replace("−", "-")


def _numbers(name: str, column: pd.Series) -> Array:
    if column.dtype.kind in "OU":
        column = pd.Series(map(_ready_for_float, column.tolist()), dtype=object)
    try:
        values = column.to_numpy(dtype=float, na_value=np.nan)
    except (ValueError, TypeError) as error:
        raise type(error)(f"Column {name!r} must hold numbers: {error}.") from error
    if (np.abs(values) > LARGEST).any():
        raise ValueError(f"Column {name!r} holds infinity or a value beyond {LARGEST}.")
    return values


def _labels(column: pd.Series) -> np.ndarray:
    codes, found = pd.factorize(column)
    return np.array([*map(category, found), ""], object)[codes]


def category(label: object) -> str:
    """The form in which labels are compared: case, spacing and a final stop do not count.

    >>> category(" High  Strength."), category(3.0)
    ('high strength', '3')
    """
    text = f"{label:.15g}" if isinstance(label, float) else str(label)
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(".")


def describe(table: pd.DataFrame) -> list[Input]:
    return [Input.of(str(name), column) for name, column in table.items()]


def feature_count(inputs: list[Input]) -> int:
    """The number of inputs, counting each text category as one."""
    return sum(len(description.shares) or 1 for description in inputs)


def ranges_of(inputs: list[Input]) -> list[tuple[float, float]]:
    return [(description.minimum, description.maximum) for description in inputs]


def encode(inputs: list[Input], table: pd.DataFrame) -> Array:
    """Return the features of a table whose columns are in the order of `inputs`."""
    pairs = zip(inputs, table.items(), strict=True)
    return np.column_stack(
        [f for description, (_, column) in pairs for f in description.features(column)]
    )


def find_gaps(inputs: list[Input], table: pd.DataFrame) -> np.ndarray:
    """Mark the missing values, in a table whose columns are in the order of `inputs`."""
    pairs = zip(inputs, table.items(), strict=True)
    return np.column_stack([description.gaps(column) for description, (_, column) in pairs])


def owners(inputs: list[Input]) -> np.ndarray:
    """Return the position of the input that each feature comes from."""
    counts = [len(description.features(pd.Series([np.nan]))) for description in inputs]
    return np.repeat(np.arange(len(inputs)), counts)


class Encoder(TransformerMixin, BaseEstimator):
    """`AutoRegressor`'s handling of text and gaps, as a pipeline step for other models."""

    def fit(self, X: Any, y: Any = None) -> Self:
        self.inputs_ = describe(self._table(X, reset=True))
        record_inputs(self, X)
        return self

    def transform(self, X: Any) -> Array:
        check_is_fitted(self, "inputs_")
        table = in_learnt_units(self, self._table(X, reset=False), ranges_of(self.inputs_))
        return encode(self.inputs_, table)

    def _table(self, X: Any, reset: bool) -> pd.DataFrame:
        X = as_pandas(X)
        table = X if isinstance(X, pd.DataFrame) else pd.DataFrame(X)
        return validate_data(self, table, reset=reset, skip_check_array=True)
