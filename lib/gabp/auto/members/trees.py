"""Boosted trees, for the steps and corners that smooth models round off.

Each tree asks the same question at every node of a level, and each input offers it one random
threshold. Both make a single tree weak, which suits small tables, and keep it small in a file.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gabp.arithmetic.compiling import Array, compiled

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
    return Trees(*_boost(x.T.copy(), y.copy(), offers), LEAF_UNIT)


@compiled
def _boost(x: Array, residual: Array, offers: Array) -> tuple[Integers, Array, Integers]:
    rounds, depth, inputs = offers.shape
    rate = TOTAL_RATE / rounds
    columns, thresholds = np.zeros((rounds, depth), np.int64), np.zeros((rounds, depth))
    leaves = np.zeros((rounds, 2**depth), np.int64)
    sums, counts = np.empty(2**depth), np.empty(2**depth)
    for tree in range(rounds):
        leaf = np.zeros(len(residual), np.uint32)
        for level in range(depth):
            best = -1.0
            leaf *= np.uint32(2)
            for i in range(inputs):
                offer, column = offers[tree, level, i], x[i]
                sums[:], counts[:] = 0.0, LEAF_PRIOR_ROWS
                for n in range(len(leaf)):
                    side = leaf[n] + np.uint32(column[n] > offer)
                    sums[side] += residual[n]
                    counts[side] += 1.0
                gain = 0.0
                for k in range(2 << level):
                    if counts[k] >= LEAF_PRIOR_ROWS + LEAF_ROWS:
                        gain += sums[k] * sums[k] / counts[k]
                if gain > best:
                    best, columns[tree, level], thresholds[tree, level] = gain, i, offer
                    if level == depth - 1:
                        for k in range(len(sums)):
                            step = sums[k] * (counts[k] >= LEAF_PRIOR_ROWS + LEAF_ROWS)
                            leaves[tree, k] = np.rint(rate / LEAF_UNIT * step / counts[k])
            chosen, threshold = x[columns[tree, level]], thresholds[tree, level]
            for n in range(len(leaf)):
                leaf[n] += chosen[n] > threshold
        for n in range(len(leaf)):
            residual[n] -= LEAF_UNIT * leaves[tree, leaf[n]]
    return columns, thresholds, leaves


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
