"""Arrays laid out for vector instructions, which slow down if a vector spans two cache lines."""

import numpy as np

from gabp.arithmetic.compiling import Array

LINE = 8  # numbers in a cache line, and in the widest vector


def round_up(count: int, multiple: int = LINE) -> int:
    """Return the least such multiple that is at least ``count``.

    >>> round_up(8), round_up(9), round_up(9, 4)
    (8, 16, 12)
    """
    return -(-count // multiple) * multiple


def aligned_zeros(rows: int, columns: int) -> Array:
    """Return a matrix of zeros that starts on a cache line."""
    spare = np.zeros(rows * columns + LINE)
    start = -spare.ctypes.data // spare.itemsize % LINE
    return spare[start : start + rows * columns].reshape(rows, columns)
