"""Prediction intervals from out-of-fold errors."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gabp.arithmetic.compiling import Array
from gabp.arithmetic.elementary import exp, log
from gabp.learn.checks import check_number
from gabp.learn.logarithms import common_sign

Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Spread:
    """The size of error to expect, up to a factor: max(|prediction|, floor)^power.

    A row with a missing input expects `gap_factor` times as much.
    """

    power: float
    floor: float
    gap_factor: float

    def of(self, predicted: Array, gaps: Mask) -> Array:
        size = exp(self.power * log(np.maximum(np.abs(predicted), self.floor)))
        return size * np.where(gaps, self.gap_factor, 1.0)


def fit_spread(y: Array, predicted: Array, gaps: Mask) -> Spread:
    """Choose between absolute errors (power 0) and relative ones (1) by Laplace's likelihood."""
    errors = np.abs(y - predicted)
    if not errors.any():
        return Spread(0.0, 1.0, 1.0)

    def misfit(spread: Spread) -> float:
        size = spread.of(predicted, gaps)
        return float(log((errors / size).mean()) + log(size).mean())

    best = Spread(0.0, 1.0, 1.0)
    if common_sign(y):
        floor = float(np.abs(y).min())
        best = min((Spread(p, floor, 1.0) for p in (0.0, 0.25, 0.5, 0.75, 1.0)), key=misfit)
    scores = errors / best.of(predicted, gaps)
    # Each mean counts one typical row more, so that it exists and one row cannot set it.
    with_gaps, without = ((scores[r].sum() + scores.mean()) / (r.sum() + 1) for r in (gaps, ~gaps))
    gap_factor = max(float(with_gaps / without), 1.0) if gaps.any() else 1.0
    return Spread(best.power, best.floor, gap_factor)


@dataclass(frozen=True, eq=False)
class Calibration:
    """The sorted scores |error| / spread of the training rows, each predicted out of fold."""

    spread: Spread
    scores: Array

    def __post_init__(self) -> None:
        if self.scores.ndim != 1 or (np.diff(self.scores, prepend=0) < 0).any():
            raise ValueError("The scores must be a rising list of sizes.")

    def interval(self, predicted: Array, gaps: Mask, level: float) -> tuple[Array, Array]:
        """Return prediction ± spread times the ceil((n + 1) level)-th smallest of the n scores."""
        check_number("level", level, "(0, 1)")
        rank = max(math.ceil(round((len(self.scores) + 1) * level, 9)), 1)
        if rank > len(self.scores):
            raise ValueError(
                f"A level of {level} needs {math.ceil(round(level / (1 - level), 6))} training "
                f"rows; this model had {len(self.scores)}."
            )
        reach = self.scores[rank - 1] * self.spread.of(predicted, gaps)
        low, high = predicted - reach, predicted + reach
        if self.spread.power:  # errors shrink towards zero only for a target that cannot cross it
            low = np.where(predicted > 0, np.maximum(low, 0), low)
            high = np.where(predicted < 0, np.minimum(high, 0), high)
        return low, high


def calibrate(y: Array, predicted: Array, gaps: Mask) -> Calibration:
    """Score out-of-fold predictions."""
    spread = fit_spread(y, predicted, gaps)
    return Calibration(spread, np.sort(np.abs(y - predicted) / spread.of(predicted, gaps)))
