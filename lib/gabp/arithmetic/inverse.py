"""The inverse of a factored matrix, to the same digits on every processor."""

import numpy as np

from gabp.arithmetic.compiling import Array, in_place


def inverse_factor(upper: Array) -> Array:
    """Return the lower triangle L with L'L = (U'U)^-1, which is the transpose of U^-1."""
    return _padded_inverse_factor(upper)[: len(upper)]


def inverse(upper: Array) -> Array:
    """Return the lower triangle of (U'U)^-1."""
    result = np.zeros(upper.shape)
    _add_products(_padded_inverse_factor(upper), result)
    return result


def inverse_diagonal(upper: Array) -> Array:
    """Return the diagonal of (U'U)^-1."""
    return np.square(inverse_factor(upper)).sum(axis=0)


def _padded_inverse_factor(upper: Array) -> Array:
    """Return L with three rows of zeros below it, so that rows can be read four at a time."""
    lower = np.zeros((len(upper) + 3, len(upper)))
    _invert(upper, lower, np.zeros(len(upper)))
    return lower


@in_place
def _invert(upper: Array, lower: Array, row: Array) -> None:
    for i in range(len(upper)):
        row[i] = 1.0
        for k in range(0, i, 4):  # four earlier rows at a time; row i is still zero
            k1, k2, k3 = min(k + 1, i), min(k + 2, i), min(k + 3, i)
            f0, f1, f2, f3 = upper[k, i], upper[k1, i], upper[k2, i], upper[k3, i]
            r0, r1, r2, r3 = lower[k], lower[k1], lower[k2], lower[k3]
            for j in range(k3 + 1):
                row[j] -= (f0 * r0[j] + f1 * r1[j]) + (f2 * r2[j] + f3 * r3[j])
        pivot = upper[i, i]
        for j in range(i + 1):
            lower[i, j], row[j] = row[j] / pivot, 0.0


@in_place
def _add_products(lower: Array, result: Array) -> None:
    for i in range(len(result)):
        row = result[i]
        for k in range(i, len(result), 4):
            r0, r1, r2, r3 = lower[k], lower[k + 1], lower[k + 2], lower[k + 3]
            f0, f1, f2, f3 = r0[i], r1[i], r2[i], r3[i]
            for j in range(i + 1):
                row[j] += (f0 * r0[j] + f1 * r1[j]) + (f2 * r2[j] + f3 * r3[j])
