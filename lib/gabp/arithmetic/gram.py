"""The products of every pair of rows, which is most of a Levenberg-Marquardt epoch's work."""

import math

import numpy as np

from gabp.arithmetic.alignment import aligned_zeros, round_up
from gabp.arithmetic.compiling import Array
from gabp.caches import cached_njit

BLOCK_ROWS = 512


def exact_grid(largest: float, columns: int) -> float:
    """Return the finest grid on which a sum of ``columns`` products fits in a double's 53 bits.

    Such sums are exact, so a processor may add them in any order and still reach the same answer.
    """
    bits = (53 - (columns - 1).bit_length()) // 2
    return math.ldexp(1.0, math.frexp(largest * (1 - 2**-30))[1] - bits)


def products(columns: Array) -> Array:
    """Return X'X without BLAS, whose last digit depends on the processor.

    The entries are first rounded to about six digits of the largest.

    >>> products(np.array([[1.0, 2.0], [3.0, 4.0]])).tolist()
    [[10.0, 14.0], [14.0, 20.0]]
    """
    count = columns.shape[1]
    grid = exact_grid(float(np.abs(columns).max()), BLOCK_ROWS)
    total = np.zeros((count, count))
    for start in range(0, len(columns), BLOCK_ROWS):
        block = columns[start : start + BLOCK_ROWS]
        rows = aligned_zeros(round_up(count, 4), len(block))
        rows[:count] = np.rint(block.T / grid)
        total += gram(rows)[:count, :count]
    return total * grid * grid


@cached_njit(fastmath=True)
def gram(rows: Array) -> Array:
    """Return rows @ rows.T, for a multiple of four rows whose entries lie on an `exact_grid`.

    Sixteen sums at a time stay in registers, so that each number fetched is used four times.
    """
    products = np.empty((len(rows), len(rows)))
    for p in range(0, len(rows), 4):
        for q in range(p, len(rows), 4):
            ae = af = ag = ah = be = bf = bg = bh = ce = cf = cg = ch = de = df = dg = dh = 0.0
            for n in range(rows.shape[1]):
                a, b, c, d = rows[p, n], rows[p + 1, n], rows[p + 2, n], rows[p + 3, n]
                e, f, g, h = rows[q, n], rows[q + 1, n], rows[q + 2, n], rows[q + 3, n]
                ae, af, ag, ah = ae + a * e, af + a * f, ag + a * g, ah + a * h
                be, bf, bg, bh = be + b * e, bf + b * f, bg + b * g, bh + b * h
                ce, cf, cg, ch = ce + c * e, cf + c * f, cg + c * g, ch + c * h
                de, df, dg, dh = de + d * e, df + d * f, dg + d * g, dh + d * h
            tile = ((ae, af, ag, ah), (be, bf, bg, bh), (ce, cf, cg, ch), (de, df, dg, dh))
            for i in range(4):
                for j in range(4):
                    products[p + i, q + j] = products[q + j, p + i] = tile[i][j]
    return products
