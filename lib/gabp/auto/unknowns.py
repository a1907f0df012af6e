"""What an interval must allow for when a row lacks something that training never lacked.

Held-out rows say nothing about a new category, or about a gap in a column that seldom had one.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from gabp.arithmetic.compiling import Array
from gabp.auto.encoding import Input, find_gaps

LEARNT_GAPS = 10  # rows, from which the errors at a column's gaps are known
TRIED_VALUES = 5


@dataclass(frozen=True, eq=False)
class Unknowns:
    """Which inputs often had gaps, the most that one row had, and each target's range."""

    often_missing: list[bool]
    most_gaps: int
    lowest: Array
    highest: Array

    @classmethod
    def of(cls, gaps: np.ndarray, targets: Array) -> "Unknowns":
        often = (gaps.sum(axis=0) >= LEARNT_GAPS).tolist()
        return cls(often, int(gaps.sum(axis=1).max()), targets.min(axis=0), targets.max(axis=0))

    def doubt(
        self,
        inputs: list[Input],
        table: pd.DataFrame,
        predict: Callable[[pd.DataFrame], Array],
        predicted: Array,
        level: float,
    ) -> Array:
        """Return how far the unknown values could move each row's prediction of each target.

        A missing number may lie anywhere in its range. A new category is one more draw from
        whatever the known ones were drawn from, which gives Student's interval. Where nothing is
        known, the result may be anywhere in the target's range.
        """
        gaps = find_gaps(inputs, table)
        blank = gaps.sum(axis=1) == len(inputs)
        unusual = ~np.array(self.often_missing) | (gaps.sum(axis=1) > self.most_gaps)[:, None]
        squares = np.zeros(predicted.shape)
        for k, (description, (_, column)) in enumerate(zip(inputs, table.items(), strict=True)):
            unknown = gaps[:, k] & unusual[:, k]
            options: list = [label for label, _ in description.shares if label]
            if description.shares:
                unknown |= description.outside(column)
            else:
                options = list(np.linspace(description.minimum, description.maximum, TRIED_VALUES))
            if len(options) < 2:
                blank |= unknown
            rows = np.flatnonzero(unknown & ~blank)
            if not len(rows):
                continue
            tried = np.array([predict(_with(table.iloc[rows], k, option)) for option in options])
            moved = level * np.abs(tried - predicted[rows]).max(axis=0)
            if description.shares:
                student = stdtrit(len(options) - 1, (1 + level) / 2) * np.sqrt(1 + 1 / len(options))
                moved = np.maximum(moved, student * tried.std(axis=0, ddof=1))
            squares[rows] += np.square(moved)
        anywhere = np.maximum(self.highest - predicted, predicted - self.lowest)
        return np.where(blank[:, None], anywhere, np.sqrt(squares))


def _with(table: pd.DataFrame, position: int, value: object) -> pd.DataFrame:
    changed = table.copy()
    changed.isetitem(position, [value] * len(table))
    return changed
