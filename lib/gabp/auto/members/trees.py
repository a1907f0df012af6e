"""Boosted trees, for the steps and corners that smooth models round off.

Each tree asks the same question at every node of a level, and each input offers it one random
threshold. Both make a single tree weak, which suits small tables, and keep it small in a file.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gabp.arithmetic.compiling import Array, compiled, in_place

Integers = NDArray[np.int64]

TOTAL_RATE = 60  # the trees' rates add up to this, however many there are
LEAF_PRIOR_ROWS = 3.0
LEAF_ROWS = 2  # a leaf with fewer would give one row's result away
LEAF_UNIT = 2.0**-20


@dataclass(frozen=True, eq=False)
class Trees:
    """y = unit Σ leaves[tree, answers], where the answers to ``x[column] > threshold`` are read
    as a binary number, first level first. The leaves are whole numbers to keep files short.
    """

    columns: Integers
    thresholds: Array
    leaves: Integers
    unit: float

    def __post_init__(self) -> None:
        if self.columns.dtype != np.int64 or self.leaves.dtype != np.int64:
            raise ValueError("Columns and leaves must be whole numbers.")
        shape = self.columns.shape
        if (
            len(shape) != 2
            or self.thresholds.shape != shape
            or self.leaves.shape != (shape[0], 2 ** shape[1])
        ):
            raise ValueError("Each tree needs a column and a threshold per level, and its leaves.")

    def predict(self, x: Array) -> Array:
        if not 0 <= self.columns.min() <= self.columns.max() < x.shape[1]:
            raise ValueError(f"The trees ask about a column beyond the {x.shape[1]} given.")
        total = _predict(x.T.copy(), self.columns, self.thresholds, self.leaves)
        return total.astype(float) * self.unit


def fit_trees(x: Array, y: Array, rng: np.random.Generator, rounds: int) -> Trees:
    """Fit each tree to what the earlier ones left, by least squares."""
    rows, inputs = x.shape
    depth = min(max(rows.bit_length() - 3, 2), 6)  # at least four rows a leaf on average
    # Between two random rows' values, so that thresholds fall where the data are.
    a, b = x[rng.integers(rows, size=(2, rounds, depth, inputs)), np.arange(inputs)]
    offers = np.round(a + (b - a) * rng.random(a.shape), 6) + 5e-7  # between, not on, round values
    return Trees(*_boost(np.ascontiguousarray(x), y.copy(), offers), LEAF_UNIT)


@compiled
def _boost(x: Array, residual: Array, offers: Array) -> tuple[Integers, Array, Integers]:
    rounds, depth, inputs = offers.shape
    rate = TOTAL_RATE / rounds
    columns, thresholds = np.zeros((rounds, depth), np.int64), np.zeros((rounds, depth))
    leaves = np.zeros((rounds, 2**depth), np.int64)
    sums, counts = np.empty((2**depth, inputs)), np.empty((2**depth, inputs))
    gains, best = np.empty(inputs), 0
    for tree in range(rounds):
        leaf = np.zeros(len(residual), np.uint64)
        for level in range(depth):
            offer, sides = offers[tree, level], 2 << level
            _tally(x, residual, leaf, offer, sums[:sides], counts[:sides])
            best = _best_input(sums[:sides], counts[:sides], gains)
            columns[tree, level], thresholds[tree, level] = best, offer[best]
            for n in range(len(leaf)):
                leaf[n] += leaf[n] + np.uint64(x[n, best] > offer[best])
        for k in range(len(sums)):
            step = sums[k, best] * (counts[k, best] >= LEAF_PRIOR_ROWS + LEAF_ROWS)
            leaves[tree, k] = np.rint(rate / LEAF_UNIT * step / counts[k, best])
        for n in range(len(leaf)):
            residual[n] -= LEAF_UNIT * leaves[tree, leaf[n]]
    return columns, thresholds, leaves


@in_place
def _tally(
    x: Array, residual: Array, leaf: np.ndarray, offer: Array, sums: Array, counts: Array
) -> None:
    """Sum and count the residuals in the leaves that each input's offer would make.

    A row adds to both sides, to one of them nothing, so that the loop over inputs vectorises.
    """
    for k in range(len(sums)):
        for i in range(len(offer)):
            sums[k, i], counts[k, i] = 0.0, LEAF_PRIOR_ROWS
    for n in range(len(leaf)):
        value, no = residual[n], leaf[n] + leaf[n]
        yes = no + np.uint64(1)
        for i in range(len(offer)):
            above = np.float64(x[n, i] > offer[i])
            sums[no, i] += value - above * value
            sums[yes, i] += above * value
            counts[no, i] += 1 - above
            counts[yes, i] += above


@in_place
def _best_input(sums: Array, counts: Array, gains: Array) -> int:
    """Return the first of the inputs whose leaves would remove the most squared error."""
    for i in range(len(gains)):
        gains[i] = 0.0
    for k in range(len(sums)):
        for i in range(len(gains)):
            is_leaf = counts[k, i] >= LEAF_PRIOR_ROWS + LEAF_ROWS
            gains[i] += is_leaf * (sums[k, i] * sums[k, i] / counts[k, i])
    best = 0
    for i in range(len(gains)):
        if gains[i] > gains[best]:
            best = i
    return best


@compiled
def _predict(x: Array, columns: Integers, thresholds: Array, leaves: Integers) -> Integers:
    total, leaf = np.zeros(x.shape[1], np.int64), np.empty(x.shape[1], np.uint64)
    for tree in range(len(columns)):
        leaf[:] = 0
        for level in range(columns.shape[1]):
            column, threshold = x[columns[tree, level]], thresholds[tree, level]
            for n in range(len(leaf)):
                leaf[n] += leaf[n] + np.uint64(column[n] > threshold)
        for n in range(len(leaf)):
            total[n] += leaves[tree, leaf[n]]
    return total
