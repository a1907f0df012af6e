"""How the genetic algorithm writes a point of the unit cube as a chromosome, and varies it.

Every method works on many chromosomes at once, one in each row.
"""

import numpy as np
from numpy.typing import NDArray

from gabp.arithmetic.compiling import Array


class RealCoding:
    """Genes are the numbers themselves, with arithmetic crossover and non-uniform mutation."""

    def encode(self, points: Array) -> NDArray:
        return points

    def decode(self, chromosomes: NDArray) -> Array:
        return chromosomes

    def cross(self, a: NDArray, b: NDArray, rng: np.random.Generator) -> tuple[NDArray, NDArray]:
        """Move each pair towards each other, by a random share of the distance between them."""
        shift = rng.random((len(a), 1)) * (b - a)
        return a + shift, b - shift

    def mutate(self, genes: NDArray, progress: float, rng: np.random.Generator) -> NDArray:
        """Move each gene towards one of its bounds, by less as the run progresses."""
        side, share = rng.random((2, len(genes)))
        share *= 1 - progress
        bound = (side < 0.5).astype(float)
        return genes + (bound - genes) * (share * share * share)


class BinaryCoding:
    """Each number is 16 bits, with one-point crossover and bit flips."""

    BITS = 16
    _PLACES = 1 << np.arange(BITS)[::-1]

    def encode(self, points: Array) -> NDArray:
        levels = np.minimum(np.rint(points * 2**self.BITS), 2**self.BITS - 1).astype(int)
        return ((levels[..., None] & self._PLACES) > 0).reshape(len(points), -1)

    def decode(self, chromosomes: NDArray) -> Array:
        return np.packbits(chromosomes, axis=1).view(">u2") / 2**self.BITS

    def cross(self, a: NDArray, b: NDArray, rng: np.random.Generator) -> tuple[NDArray, NDArray]:
        """Swap the tails of each pair at a random cut."""
        head = np.arange(a.shape[1]) < rng.integers(1, a.shape[1], (len(a), 1))
        return np.where(head, a, b), np.where(head, b, a)

    def mutate(self, genes: NDArray, progress: float, rng: np.random.Generator) -> NDArray:
        return ~genes


CODINGS: dict[str, RealCoding | BinaryCoding] = {"real": RealCoding(), "binary": BinaryCoding()}
