"""Summaries of neighbouring rows, which a model keeps in place of the rows themselves."""

import numpy as np
from numpy.typing import NDArray

from gabp.arithmetic.compiling import Array, compiled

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


@compiled
def _cells(points: Array, least: int) -> NDArray[np.int64]:
    """Cut each cell in two along its widest column, while both parts keep `least` points."""
    order, cell = np.arange(len(points)), np.empty(len(points), np.int64)
    pending, done = [(0, len(points))], 0
    while pending:
        start, stop = pending.pop()
        rows, size = order[start:stop], stop - start
        if size < 2 * least:
            for row in rows:
                cell[row] = done
            done += 1
            continue
        widest, values = -1.0, np.zeros(size)
        for i in range(points.shape[1]):
            column, total, squares = np.empty(size), 0.0, 0.0
            for n in range(size):
                column[n] = points[rows[n], i]
                total += column[n]
            for n in range(size):
                column[n] -= total / size
                squares += column[n] * column[n]
            if squares > widest:
                widest, values = squares, column
        rising, before = np.argsort(values, kind="mergesort"), rows.copy()
        best, cut, below = -1.0, least, 0.0
        for n in range(size):
            rows[n] = before[rising[n]]
            gain = below * below / max(n * (size - n), 1)
            if least <= n <= size - least and gain > best:
                best, cut = gain, n
            below += values[rising[n]]
        pending.append((start + cut, stop))
        pending.append((start, start + cut))
    return cell
