"""Symmetric positive definite systems, solved to the same digits on every processor.

LAPACK's last digit depends on the processor, and Levenberg-Marquardt on a small table can
amplify that into a different network.
"""

import numpy as np

from gabp.arithmetic.alignment import LINE, aligned_zeros, round_up
from gabp.arithmetic.compiling import Array, in_place, kernel_part


class Solver:
    """Solves one system of a size after another, in the same memory."""

    def __init__(self, size: int) -> None:
        width = round_up(size)
        self._upper, self._pending = aligned_zeros(width, width), aligned_zeros(4, width)

    def padded_factor(self, matrix: Array, diagonal: Array) -> Array:
        """Return `factor`'s U with zeros around it. The next call overwrites it."""
        _factor(matrix, diagonal, self._upper, self._pending)
        return self._upper

    def solve(self, matrix: Array, diagonal: Array, right: Array) -> Array:
        """Return x with (matrix + diag(diagonal)) x = right."""
        return solve(self.padded_factor(matrix, diagonal), right)


def factor(matrix: Array, diagonal: Array) -> Array:
    """Return the upper triangle U with U'U = matrix + diag(diagonal).

    The last entry is NaN or infinite if that sum is not positive definite.
    """
    size = len(matrix)
    return Solver(size).padded_factor(matrix, diagonal)[:size, :size].copy()


def solve(upper: Array, right: Array) -> Array:
    """Return x with U'U x = right."""
    x = right.copy()
    _substitute(upper, x)
    return x


@in_place
def _factor(matrix: Array, diagonal: Array, upper: Array, pending: Array) -> None:
    """Fill ``upper`` four rows at a time. Those rows take shape in ``pending``."""
    size, width = np.uint64(len(matrix)), np.uint64(len(upper))  # unsigned: no wrap-around
    for top in range(0, len(matrix), 4):
        start, bottom = np.uint64(top - top % LINE), min(top + 4, len(matrix))
        for i in range(top, bottom):
            for j in range(start, size):
                pending[i - top, j], upper[i, j] = matrix[i, j], 0.0
            pending[i - top, i] += diagonal[i]
        ra, rb, rc, rd = pending[0], pending[1], pending[2], pending[3]
        for k in range(0, top, 4):
            a, b = _column(upper, k, top), _column(upper, k, top + 1)
            c, d = _column(upper, k, top + 2), _column(upper, k, top + 3)
            for j in range(start, width):
                column = _column(upper, k, j)
                ra[j] -= _dot(a, column)
                rb[j] -= _dot(b, column)
                rc[j] -= _dot(c, column)
                rd[j] -= _dot(d, column)
        for i in range(top, bottom):
            row, above = pending[i - top], _column(upper, top, i)  # rows from i on are still zero
            for j in range(start, width):
                row[j] -= _dot(above, _column(upper, top, j))
            scale = 1.0 / np.sqrt(row[i])
            for j in range(np.uint64(i), size):
                upper[i, j] = row[j] * scale


@kernel_part
def _column(upper: Array, k: int, j: int) -> tuple[float, ...]:
    return upper[k, j], upper[k + 1, j], upper[k + 2, j], upper[k + 3, j]


@kernel_part
def _dot(a: tuple[float, ...], b: tuple[float, ...]) -> float:
    return (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3])


@in_place
def _substitute(upper: Array, x: Array) -> None:
    """Turn the right-hand side into the solution: forwards through U', then back through U."""
    size = np.uint64(len(x))
    for i in range(len(x)):
        known = x[i] = x[i] / upper[i, i]
        for j in range(np.uint64(i + 1), size):
            x[j] -= known * upper[i, j]
    for i in range(len(x) - 1, -1, -1):
        total = x[i]
        for j in range(np.uint64(i + 1), size):
            total -= upper[i, j] * x[j]
        x[i] = total / upper[i, i]
