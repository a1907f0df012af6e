"""The parts of a plane-strain, small-strain finite-element model that do not depend on its soil.

Lengths are in m, stresses in kPa and forces in kN per metre run. Strains and stresses are laid
out as in `gabp.mechanics.mohr_coulomb`.
"""

from collections.abc import Callable
from typing import TypeVar

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import splu
from skfem import Basis

State = TypeVar("State")


class ConvergenceError(ValueError):
    """No equilibrium was found, which usually means that the soil collapses."""


class Solid:
    """The operators between a mesh's displacements and its integration points.

    Points are numbered element by element, so ``values.reshape(elements, -1)`` groups them.

    Parameters
    ----------
    basis
        A scikit-fem basis of a two-dimensional vector element.

    Attributes
    ----------
    volume_m2 : array of shape (points,)
        The area that each point stands for.
    points_m : array of shape (2, points)
    """

    def __init__(self, basis: Basis) -> None:
        self.basis = basis
        self.volume_m2 = basis.dx.ravel()
        self.points_m = np.asarray(basis.global_coordinates()).reshape(2, -1)
        shapes = [shape[0] for shape in basis.basis]
        gradient = np.array([shape.grad for shape in shapes])
        strain = [gradient[:, 0, 0], gradient[:, 1, 1], gradient[:, 0, 1] + gradient[:, 1, 0]]
        self._strain = self._operator(np.array(strain))
        self._uplift = self._operator(np.array([[np.asarray(shape)[1] for shape in shapes]]))

    def _operator(self, values: np.ndarray) -> sparse.csr_array:
        """Assemble values indexed (component, shape function, element, point of the element)."""
        values = values.transpose(2, 3, 0, 1)
        columns = np.broadcast_to(self.basis.element_dofs.T[:, None, None, :], values.shape)
        starts = np.arange(0, values.size + 1, values.shape[-1])
        operator = sparse.csr_array(
            (values.flatten(), columns.flatten(), starts), shape=(len(starts) - 1, self.basis.N)
        )
        operator.eliminate_zeros()
        return operator

    def strain(self, displacement_m: np.ndarray) -> np.ndarray:
        """Return the strain at each point, of shape (points, 3)."""
        return (self._strain @ displacement_m).reshape(-1, 3)

    def force(self, stress_kPa: np.ndarray) -> np.ndarray:
        r"""Return the nodal forces :math:`\int B^T \sigma \, dV` that balance a stress field."""
        return self._strain.T @ (stress_kPa[:, :3] * self.volume_m2[:, None]).ravel()

    def weight(self, unit_weight_kN_m3: float | np.ndarray) -> np.ndarray:
        """Return the nodal loads of self-weight, given once or for each point."""
        return -(self._uplift.T @ (unit_weight_kN_m3 * self.volume_m2))

    def stiffness(self, tangent_kPa: np.ndarray) -> sparse.csr_array:
        r"""Return :math:`\int B^T D B \, dV` for one 3 x 3 tangent, or one for each point."""
        index = np.arange(len(self.volume_m2) + 1)
        blocks = sparse.bsr_array((tangent_kPa * self.volume_m2[:, None, None], index[:-1], index))
        return (self._strain.T @ (blocks.tocsr() @ self._strain)).tocsr()


def equilibrate(
    respond: Callable[[np.ndarray], tuple[np.ndarray, State]],
    stiffness: Callable[[State], sparse.sparray],
    start_m: np.ndarray,
    free: np.ndarray,
    tolerance_kN: float,
    max_iterations: int = 60,
) -> tuple[np.ndarray, State]:
    """Find the displacement increment that restores equilibrium, by Newton with a line search.

    Parameters
    ----------
    respond
        Maps an increment to the out-of-balance force (external less internal) and to any state,
        such as the stresses and tangents. It must leave the start of the step unchanged.
    stiffness
        Maps that state to the tangent stiffness matrix. Soil at a corner of its yield surface has
        none, so add a small share of the elastic matrix where that can happen.
    start_m
        The first guess. Entries that are not free keep their values.
    free
        The indices of the unknowns.
    tolerance_kN
        The norm of the out-of-balance force at which to stop.

    Returns
    -------
    The increment and its state.

    Raises
    ------
    ConvergenceError
    """
    increment = start_m.copy()
    residual, state = respond(increment)
    for _ in range(max_iterations):
        error = np.linalg.norm(residual[free])
        if error <= tolerance_kN:
            return increment, state
        try:
            factor = splu(stiffness(state).tocsr()[free][:, free].tocsc(), "MMD_AT_PLUS_A", 0.01)
        except RuntimeError as singular:
            raise ConvergenceError("The soil has become a mechanism.") from singular
        step = np.zeros_like(increment)
        step[free] = factor.solve(residual[free])
        for length in 0.5 ** np.arange(7):
            residual, state = respond(increment + length * step)
            if np.linalg.norm(residual[free]) < error:
                break
        increment += length * step
    raise ConvergenceError(f"No equilibrium after {max_iterations} iterations.")
