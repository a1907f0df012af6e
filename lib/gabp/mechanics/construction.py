"""Build a reinforced embankment lift by lift, and follow its displacements and stresses."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy import sparse
from skfem import Basis, ElementQuadS2, ElementVector, MeshQuad

from gabp.mechanics.embankment import Embankment, Geogrid
from gabp.mechanics.mohr_coulomb import elasticity
from gabp.mechanics.solid import Solid, equilibrate

BAR_NODES = 41
TOLERANCE = 1e-6  # out-of-balance force, as a share of the weight placed so far
# Cracked fill has no stiffness. This share of the elastic one steers Newton's steps there,
# and has no effect on the equilibrium that they reach.
STIFFNESS_FLOOR = 1e-3


@dataclass(frozen=True)
class Deformation:
    """An embankment at the end of construction.

    Attributes
    ----------
    mesh
    displacement_m : array of shape (2, nodes)
        The movement of each node since it was placed. The mesh's vertices come first.
    shear_stress_kPa : array of shape (elements,)
        Each element's mean shear stress on horizontal planes.
    shear_strain : array of shape (elements,)
        The square root of the second deviatoric invariant of each element's mean strain.
    """

    mesh: MeshQuad
    displacement_m: np.ndarray
    shear_stress_kPa: np.ndarray
    shear_strain: np.ndarray


def construct(embankment: Embankment, lifts: int = 24, columns: int = 12) -> Deformation:
    """Place the fill in equal lifts and find equilibrium after each.

    The model is in plane strain, on eight-node quadrilaterals with 2 x 2 integration. The fill is
    Mohr-Coulomb. The ground is elastic and has already settled under its own weight. The base is
    fixed and both sides are on rollers. Each lift goes in unstressed, at its design level, with its
    geogrid.

    Raises
    ------
    gabp.mechanics.solid.ConvergenceError
        If a lift finds no equilibrium.
    """
    mesh = embankment.mesh(lifts, columns)
    basis = Basis(mesh, ElementVector(ElementQuadS2()), intorder=3)
    solid = Solid(basis)
    across, up = basis.split_indices()
    x, y = basis.doflocs
    held = np.isclose(y, y.min())
    held[across] |= np.isclose(x[across], x.min()) | np.isclose(x[across], x.max())

    level = solid.points_m[1]
    ground = level < 0
    ground_hooke = elasticity(embankment.ground.modulus_kPa, embankment.ground.poisson)
    floor = STIFFNESS_FLOOR * elasticity(embankment.fill.modulus_kPa, embankment.fill.poisson)[:3]
    displacement, bar_force = np.zeros(basis.N), np.zeros(basis.N)
    stress, strain = np.zeros((len(level), 4)), np.zeros((len(level), 3))
    bars = sparse.csr_array((basis.N, basis.N))

    def respond(fill: np.ndarray, load: np.ndarray, step: np.ndarray) -> tuple[np.ndarray, tuple]:
        change = solid.strain(step)
        new, tangent = stress.copy(), np.zeros((len(level), 3, 3))
        new[ground] += change[ground] @ ground_hooke.T
        tangent[ground] = ground_hooke[:3]
        new[fill], tangent[fill] = embankment.fill.update(stress[fill], change[fill])
        tangent[fill] += floor
        return load - solid.force(new) - bar_force - bars @ step, (new, tangent)

    def stiffness(state: tuple) -> sparse.csr_array:
        return solid.stiffness(state[1]) + bars

    lift_m = embankment.height_m / lifts
    for top in lift_m * np.arange(1, lifts + 1):
        placed = level < top
        fill = placed & ~ground
        if embankment.geogrid:
            bars += _bar_stiffness(basis, embankment, embankment.geogrid, top - lift_m / 2, lift_m)
        load = solid.weight(embankment.fill_kN_m3 * fill)
        step, (stress, _) = equilibrate(
            partial(respond, fill, load),
            stiffness,
            np.zeros(basis.N),
            np.flatnonzero(~held & (y < top + lift_m / 4)),
            TOLERANCE * float(np.linalg.norm(load)),
        )
        displacement += step
        bar_force += bars @ step
        strain[placed] += solid.strain(step)[placed]

    share = basis.dx / basis.dx.sum(axis=1, keepdims=True)
    fields = np.column_stack([strain, stress[:, 2]]).reshape(*share.shape, 4)
    xx, yy, xy, shear_stress = np.einsum("ep,epf->fe", share, fields)
    shear_strain = np.sqrt((xx**2 - xx * yy + yy**2) / 3 + xy**2 / 4)
    return Deformation(mesh, displacement[[across, up]], shear_stress, shear_strain)


def _bar_stiffness(
    basis: Basis, embankment: Embankment, geogrid: Geogrid, level_m: float, lift_m: float
) -> sparse.csr_array:
    """Return the stiffness that the geogrid of one lift adds to the fill.

    The lift's ``lift_m / spacing_m`` layers act as one elastic bar at mid-height, held by bond
    springs. The wrap's bond acts at the face. The bar's own unknowns are condensed out.
    """
    face = embankment.slope_run * level_m
    # The ends sit just inside the mesh, so that each belongs to an element.
    x = np.linspace(face + 1e-6, min(face + geogrid.length_m, embankment.width_m - 1e-6), BAR_NODES)
    segment = x[1] - x[0]
    stretch = np.diff(np.eye(BAR_NODES), axis=0)
    axial = geogrid.stiffness_kN_m / segment * stretch.T @ stretch
    bonded_m = np.abs(stretch).sum(axis=0) * segment / 2
    bonded_m[0] += geogrid.wrap_m
    bond = np.diag(geogrid.bond_kPa_m * bonded_m)
    condensed = bond - bond @ np.linalg.solve(axial + bond, bond)
    fill_motion = sparse.csr_array(basis.probes(np.array([x, np.full_like(x, level_m)])))[
        :BAR_NODES
    ]
    fill_motion.eliminate_zeros()
    return fill_motion.T @ sparse.csr_array(condensed * lift_m / geogrid.spacing_m) @ fill_motion
