"""Symmetric positive definite systems, solved to the same digits on every processor.

LAPACK's last digit depends on the processor, and Levenberg-Marquardt on a small table can
amplify that into a different network.
"""

import numpy as np

from gabp.learn.kernels import Array, compiled


@compiled
def factor(matrix: Array, diagonal: Array) -> Array:
    """Return the upper triangle U with U'U = matrix + diag(diagonal).

    The last entry is NaN or infinite if that sum is not positive definite.
    """
    size = len(matrix)
    upper = np.zeros((size, size))
    for i in range(size):
        start = i - i % 8  # a few columns early, so that the loops below start on a whole vector
        row = matrix[i, start:].copy()
        row[i - start] += diagonal[i]
        for k in range(0, i, 4):  # four earlier rows at a time; rows from i on are still zero
            k1, k2, k3 = min(k + 1, i), min(k + 2, i), min(k + 3, i)
            f0, f1, f2, f3 = upper[k, i], upper[k1, i], upper[k2, i], upper[k3, i]
            r0, r1, r2, r3 = (
                upper[k, start:],
                upper[k1, start:],
                upper[k2, start:],
                upper[k3, start:],
            )
            for j in range(len(row)):
                row[j] -= (f0 * r0[j] + f1 * r1[j]) + (f2 * r2[j] + f3 * r3[j])
        scale = 1.0 / np.sqrt(row[i - start])
        done, rest = upper[i, i:], row[i - start :]
        for j in range(len(done)):
            done[j] = rest[j] * scale
    return upper


@compiled
def solve(upper: Array, right: Array) -> Array:
    """Return x with U'U x = right."""
    x = right.copy()
    for i in range(len(x)):
        x[i] /= upper[i, i]
        known, later, row = x[i], x[i + 1 :], upper[i, i + 1 :]
        for j in range(len(later)):
            later[j] -= known * row[j]
    for i in range(len(x) - 1, -1, -1):
        total, later, row = x[i], x[i + 1 :], upper[i, i + 1 :]
        for j in range(len(later)):
            total -= row[j] * later[j]
        x[i] = total / upper[i, i]
    return x
