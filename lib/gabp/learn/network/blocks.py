"""A table in the kernels' layout, and the arrays in which they work on it."""

from typing import NamedTuple

import numpy as np

from gabp.arithmetic.alignment import LINE, aligned_zeros, round_up
from gabp.arithmetic.compiling import Array
from gabp.learn.network.kernels import RUN

BLOCK_ROWS = 1024


def in_blocks(rows: Array) -> list[Array]:
    """Cut a table into runs of rows that are small enough to stay in cache."""
    return [rows[start : start + BLOCK_ROWS] for start in range(0, len(rows), BLOCK_ROWS)]


def padded_width(samples: int) -> int:
    """Return the length of a row of samples, in whole vectors."""
    width = round_up(samples)
    # Rows that lie a multiple of 2 kB apart compete for the same few places in the cache.
    return width + LINE if width % 256 == 0 else width


def as_inputs(rows: Array) -> Array:
    """Return the kernels' ``x``: a column for each row with a 1 below it, and then zeros."""
    samples, inputs = rows.shape
    x = aligned_zeros(inputs + 1, padded_width(samples))
    x[:inputs, :samples], x[inputs, :samples] = rows.T, 1.0
    return x


class Workspace(NamedTuple):
    """The network's last run on a block.

    ``known`` holds the weights that gave the hidden layer ``a``, so that a unit is worked out again
    only if its own have changed. An epoch runs the same weights up to three times, and relatives
    in a GA's population share units.
    """

    a: Array
    known: Array
    outputs: Array
    spare: Array

    @classmethod
    def of(cls, inputs: int, hidden: int, outputs: int, samples: int) -> "Workspace":
        a = aligned_zeros(hidden + 1, padded_width(samples))
        a[hidden] = 1.0
        known = np.full((hidden, inputs + 1), np.nan)
        spare = aligned_zeros(1, max(outputs * samples, RUN))[0]
        return cls(a, known, aligned_zeros(outputs, samples), spare)

    def forget(self) -> None:
        """Get ready for another block of the same size."""
        self.known.fill(np.nan)
