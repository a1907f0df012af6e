"""Three design codes' torsional strength of a reinforced-concrete beam. For study, not for design.

Each has the torsion paper's printed form and our reading of it. The readings follow from the
space-truss model and were not checked against the codes' own text. Lengths are in mm, forces in N
and the results in N·mm.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Cage(NamedTuple):
    """The reinforcement: the stirrup's sides, A_l f_yl, and one leg's A_t f_yt / s."""

    width: NDArray
    depth: NDArray
    longitudinal_force: NDArray
    stirrup_force_per_length: NDArray

    @property
    def area(self) -> NDArray:
        return self.width * self.depth

    @property
    def perimeter(self) -> NDArray:
        return 2 * (self.width + self.depth)


def aci_318_printed(cage: Cage) -> NDArray:
    """2 A_o A_t f_yt cot θ / s. The paper gives neither θ nor A_o: we take 45° and 0.85 b'h'."""
    return 2 * 0.85 * cage.area * cage.stirrup_force_per_length


def aci_318(cage: Cage) -> NDArray:
    """The same, unless the longitudinal bars yield first, at 2 A_o A_l f_yl tan θ / p_h."""
    return np.minimum(aci_318_printed(cage), 0.85 * ts_500(cage))


def bs_8110_printed(cage: Cage) -> NDArray:
    """0.8 b'h' (0.87 f_yt) A_t / s, with A_t the area of one leg."""
    return 0.8 * cage.area * 0.87 * cage.stirrup_force_per_length


def bs_8110(cage: Cage) -> NDArray:
    """The same with both legs of the stirrup."""
    return 2 * bs_8110_printed(cage)


def ts_500_printed(cage: Cage, stirrup_yield_MPa: NDArray | float) -> NDArray:
    """2 A_o A_e f_yt / 2(b' + h'), which holds no area of steel."""
    return 2 * 0.85 * cage.area * cage.area * stirrup_yield_MPa / cage.perimeter


def ts_500(cage: Cage) -> NDArray:
    """The same with A_o f_yt read as the longitudinal bars' A_l f_yl."""
    return 2 * cage.longitudinal_force * cage.area / cage.perimeter
