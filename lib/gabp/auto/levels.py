"""Designs that set each input to a few levels, such as factorial ones.

A random row of such a table has the same levels as the rest, so its error says nothing about the
values between them. Trees win on those rows, and are at their worst in between.
"""

import numpy as np

from gabp.arithmetic.compiling import Array

Levels = tuple[tuple[float, ...], ...]

MOST_LEVELS, ROWS_PER_LEVEL = 10, 3


def find_levels(x: Array) -> Levels:
    """Return each feature's levels, or () if any has too many. A switch of two values has none.

    >>> find_levels(np.array([[1.0, 0], [2, 1], [4, 0]] * 3))
    ((1.0, 2.0, 4.0), ())
    """
    levels = []
    for column in x.T:
        values, counts = np.unique(column, return_counts=True)
        if len(values) > MOST_LEVELS or (len(values) > 2 and counts.min() < ROWS_PER_LEVEL):
            return ()
        levels.append(tuple(values.tolist()) if len(values) > 2 else ())
    return tuple(levels) if any(levels) else ()


def between_levels(levels: Levels, x: Array) -> Array:
    """For each row, 0 on the levels, rising to 1 once any feature is a quarter of a step off.

    >>> between_levels(((1.0, 2.0, 4.0),), np.array([[2.0], [2.25], [3.0]])).tolist()
    [0.0, 0.5, 1.0]
    """
    share = np.zeros(len(x))
    for values, column in zip(map(np.array, levels), x.T, strict=False):
        if len(values):
            above = np.clip(np.searchsorted(values, column), 1, len(values) - 1)
            low, high = values[above - 1], values[above]
            off = np.minimum(np.abs(column - low), np.abs(column - high)) / (high - low)
            share = np.maximum(share, np.minimum(4 * off, 1))
    return share
