"""Coulomb friction between two bodies that touch at matching nodes, by the penalty method."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse


@dataclass(frozen=True)
class Contact:
    r"""An interface that opens under tension and slides when its shear reaches friction.

    .. math:: \sigma = k \min(g, 0), \qquad |\tau| \le \mu |\sigma|

    Its state at each point is the opening :math:`g` and the elastic part of the slip, in m.

    Parameters
    ----------
    motion
        Maps the displacements to each point's opening and slip, two rows a point.
    length_m
        The length of interface that each point stands for.
    friction
        The coefficient :math:`\mu`.
    penalty_kPa_m
        The stiffness :math:`k`, both across the interface and along it.
    """

    motion: sparse.csr_array
    length_m: np.ndarray
    friction: float
    penalty_kPa_m: float

    def update(
        self, state_m: np.ndarray, increment_m: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Apply a displacement increment.

        Returns
        -------
        state : array of shape (points, 2)
        traction : array of shape (points, 2)
            The normal stress (tension positive) and the shear, in kPa.
        tangent : array of shape (points, 2, 2)
            The derivative of the traction by the opening and the slip.
        """
        opening, slip = (state_m + (self.motion @ increment_m).reshape(-1, 2)).T
        closure = np.minimum(opening, 0)
        limit = -self.friction * closure
        closed, sticks = opening <= 0, np.abs(slip) <= limit
        tangent = np.zeros((len(opening), 2, 2))
        tangent[:, 0, 0] = closed
        tangent[:, 1, 1] = closed & sticks
        tangent[:, 1, 0] = -self.friction * np.sign(slip) * (closed & ~sticks)
        slip = np.clip(slip, -limit, limit)
        traction = self.penalty_kPa_m * np.column_stack([closure, slip])
        return np.column_stack([opening, slip]), traction, self.penalty_kPa_m * tangent

    def force(self, traction_kPa: np.ndarray) -> np.ndarray:
        """Return the nodal forces that balance the tractions."""
        return self.motion.T @ (traction_kPa * self.length_m[:, None]).ravel()

    def stiffness(self, tangent: np.ndarray) -> sparse.csr_array:
        """Return the interface's tangent stiffness matrix."""
        index = np.arange(len(self.length_m) + 1)
        blocks = sparse.bsr_array((tangent * self.length_m[:, None, None], index[:-1], index))
        return self.motion.T @ (blocks.tocsr() @ self.motion)
