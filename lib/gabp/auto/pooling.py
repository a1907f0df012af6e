"""Summaries of neighbouring rows, which a model keeps in place of the rows themselves."""

import numpy as np
from numpy.typing import NDArray

from gabp.arithmetic.compiling import Array, in_place

POOLED_ROWS = 3  # the fewest different rows that a summary may stand for


def pool(points: Array, most: int) -> tuple[Array, Array]:
    """Return the means and standard deviations of at most `most` cells of neighbouring points.

    Equal points count once, since their mean would be the point itself. With fewer than
    `POOLED_ROWS` different points, there are no cells.

    Examples
    --------
    >>> pool(np.array([[0.0], [1.0], [2.0], [2.0], [10.0], [11.0], [12.0]]), 5)[0].tolist()
    [[1.0], [11.0]]
    """
    points = np.unique(points, axis=0)
    if len(points) < POOLED_ROWS:
        return points[:0], points[:0]
    cell = _cells(points, max(POOLED_ROWS, -(-len(points) // most)))
    counts = np.bincount(cell)

    def means_of(values: Array) -> Array:
        return np.column_stack([np.bincount(cell, column) / counts for column in values.T])

    means = means_of(points)
    return means, np.sqrt(means_of(np.square(points - means[cell])))


def _cells(points: Array, least: int) -> NDArray[np.int64]:
    """Cut each cell in two along its widest column, while both parts keep `least` points."""
    cell, pending, done = np.empty(len(points), np.int64), [np.arange(len(points))], 0
    while pending:
        rows = pending.pop()
        if len(rows) < 2 * least:
            cell[rows] = done
            done += 1
            continue
        values = np.zeros(len(rows))
        _centre_widest(points, rows, values)
        rising = values.argsort(kind="stable")
        rows, cut = rows[rising], _best_cut(values[rising], least)
        pending += [rows[cut:], rows[:cut]]
    return cell


@in_place
def _centre_widest(points: Array, rows: NDArray[np.intp], values: Array) -> None:
    """Write the column that varies most over these rows, less its mean, into ``values``."""
    widest = -1.0
    for i in range(points.shape[1]):
        total = squares = 0.0
        for row in rows:
            total += points[row, i]
        mean = total / len(rows)
        for row in rows:
            squares += (points[row, i] - mean) * (points[row, i] - mean)
        if squares > widest:
            widest = squares
            for n in range(len(rows)):
                values[n] = points[rows[n], i] - mean


@in_place
def _best_cut(values: Array, least: int) -> int:
    """Return how many of these rising, centred values to cut off, for the least spread."""
    size = len(values)
    best, cut, below = -1.0, least, 0.0
    for n in range(size):
        gain = below * below / max(n * (size - n), 1)
        if least <= n <= size - least and gain > best:
            best, cut = gain, n
        below += values[n]
    return cut
