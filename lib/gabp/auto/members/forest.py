"""Extra trees (Geurts, Ernst and Wehenkel), which never predict beyond what they have seen."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gabp.arithmetic.compiling import Array, compiled
from gabp.auto.members.trees import LEAF_ROWS, Integers

LEAF = -1  # in place of a column
MOST_LEAVES = 600
UNIT = 2.0**-16


@dataclass(frozen=True, eq=False)
class Forest:
    """The mean of `trees` trees, whose nodes are listed level by level, all the roots first.

    A node asks whether x[column] > unit × value, or is a leaf that answers unit × value. The
    children of the k-th question are nodes trees + 2k for no, and trees + 2k + 1 for yes.
    """

    trees: int
    columns: Integers
    values: Integers
    unit: float

    def __post_init__(self) -> None:
        if self.columns.dtype != np.int64 or self.values.dtype != np.int64:
            raise ValueError("Columns and values must be whole numbers.")
        nodes = self.trees + 2 * int((self.columns > LEAF).sum())
        if self.trees < 1 or not self.columns.shape == self.values.shape == (nodes,):
            raise ValueError("A forest needs a root for each tree, and two nodes per question.")

    @cached_property
    def _first_child(self) -> Integers:
        return self.trees + 2 * (np.cumsum(self.columns > LEAF) - 1)

    def predict(self, x: Array) -> Array:
        if self.columns.max() >= x.shape[1]:
            raise ValueError(f"The forest asks about a column beyond the {x.shape[1]} given.")
        points = np.ascontiguousarray(x / self.unit)
        total = _predict(points, self.trees, self.columns, self.values, self._first_child)
        return total.astype(float) * (self.unit / self.trees)


def fit_forest(x: Array, y: Array, rng: np.random.Generator, trees: int) -> Forest:
    """Grow trees in which each input offers one random threshold, and the best is taken."""
    least = max(LEAF_ROWS, len(y) // MOST_LEAVES)
    return Forest(trees, *_grow(np.ascontiguousarray(x / UNIT), y / UNIT, trees, least, rng), UNIT)


@compiled
def _grow(
    x: Array, y: Array, trees: int, least: int, rng: np.random.Generator
) -> tuple[Integers, Integers]:
    size = trees * (2 * max(len(y) // least, 1) - 1)
    columns, values = np.full(size, LEAF), np.zeros(size, np.int64)
    # Each node owns a stretch of `order`, which lists every row once for each tree.
    order = np.arange(trees * len(y)) % len(y)
    starts, stops = np.empty(size, np.int64), np.empty(size, np.int64)
    for tree in range(trees):
        starts[tree], stops[tree] = tree * len(y), (tree + 1) * len(y)
    scratch, node, nodes = np.empty((7, x.shape[1])), 0, trees
    while node < nodes:
        rows, total = order[starts[node] : stops[node]], 0.0
        for row in rows:
            total += y[row]
        column, threshold = _best_offer(x, y, rows, total, least, rng, scratch)
        if column == LEAF:
            values[node] = np.rint(total / len(rows))
        else:
            columns[node], values[node], below = column, threshold, 0
            for n in range(len(rows)):
                row = rows[n]
                rows[n], rows[below] = rows[below], row
                below += x[row, column] <= threshold
            starts[nodes], stops[nodes + 1] = starts[node], stops[node]
            stops[nodes] = starts[nodes + 1] = starts[node] + below
            nodes += 2
        node += 1
    return columns[:nodes].copy(), values[:nodes].copy()


@compiled
def _best_offer(
    x: Array,
    y: Array,
    rows: Integers,
    total: float,
    least: int,
    rng: np.random.Generator,
    scratch: Array,
) -> tuple[int, float]:
    """Return the best column and threshold of those that leave `least` rows on each side."""
    chosen, threshold, best = LEAF, 0.0, -1.0
    if len(rows) < 2 * least:
        return chosen, threshold
    lowest, low, high, highest = scratch[0], scratch[1], scratch[2], scratch[3]
    offers, sums, counts = scratch[4], scratch[5], scratch[6]
    for i in range(len(low)):
        lowest[i], low[i], high[i], highest[i] = np.inf, np.inf, -np.inf, -np.inf
        sums[i], counts[i] = 0.0, 0.0
    # Offers fall between the second lowest and the second highest value, so none cuts off one row.
    for row in rows:
        for i in range(len(low)):
            value = x[row, i]
            low[i], lowest[i] = min(low[i], max(lowest[i], value)), min(lowest[i], value)
            high[i], highest[i] = max(high[i], min(highest[i], value)), max(highest[i], value)
    for i in range(len(low)):
        offers[i] = np.floor(low[i] + (high[i] - low[i]) * rng.random())
    for row in rows:
        for i in range(len(low)):
            above = np.float64(x[row, i] > offers[i])
            sums[i] += above * y[row]
            counts[i] += above
    for i in range(len(low)):
        if least <= counts[i] <= len(rows) - least:
            excess = sums[i] - total * counts[i] / len(rows)
            gain = excess * excess / (counts[i] * (len(rows) - counts[i]))
            if gain > best:
                chosen, threshold, best = i, offers[i], gain
    return chosen, threshold


@compiled
def _predict(
    x: Array, trees: int, columns: Integers, values: Integers, first_child: Integers
) -> Integers:
    total = np.zeros(len(x), np.int64)
    nodes = np.empty(trees, np.int64)
    # A row goes down all the trees together, so that no step has to wait for the one before.
    for n in range(len(x)):
        row, walking = x[n], trees
        for tree in range(trees):
            nodes[tree] = tree
        while walking:
            still = 0
            for k in range(walking):
                node = nodes[k]
                column, value = columns[node], values[node]
                total[n] += value * (column <= LEAF)
                nodes[still] = first_child[node] + (row[max(column, 0)] > value)
                still += column > LEAF
            walking = still
    return total
