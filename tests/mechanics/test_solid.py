import numpy as np
import pytest
from skfem import Basis, ElementTriP2, ElementVector, MeshTri

from gabp.mechanics.mohr_coulomb import MohrCoulomb, elasticity
from gabp.mechanics.solid import ConvergenceError, Solid, equilibrate


def block(x, y):
    """A block on a fixed base between rollers, and which of its unknowns are held."""
    basis = Basis(MeshTri.init_tensor(x, y), ElementVector(ElementTriP2()), intorder=2)
    across, up = basis.doflocs
    horizontal = np.isin(np.arange(basis.N), basis.split_indices()[0])
    held = np.isclose(up, y[0]) | horizontal & (
        np.isclose(across, x[0]) | np.isclose(across, x[-1])
    )
    return Solid(basis), horizontal, held


def step(solid, soil, stress, load, start, held):
    def respond(increment):
        state = soil.update(stress, solid.strain(increment))
        return load - solid.force(state[0]), state

    floor = 1e-6 * elasticity(soil.modulus_kPa, soil.poisson)[:3]
    increment, (stress, _) = equilibrate(
        respond, lambda state: solid.stiffness(state[1] + floor), start, np.flatnonzero(~held), 1e-4
    )
    return increment, stress


def settle(solid, soil, held):
    unstressed = np.zeros((len(solid.volume_m2), 4))
    return step(solid, soil, unstressed, solid.weight(20), np.zeros(solid.basis.N), held)


def test_a_confined_column_settles_by_the_closed_form():
    solid, _, held = block(np.array([0.0, 1]), np.linspace(0, 10, 6))
    displacement, stress = settle(solid, MohrCoulomb(2e4, 0.3, 30, 35), held)
    constrained_modulus = 2e4 * 0.7 / (1.3 * 0.4)
    assert -displacement.min() == pytest.approx(20 * 10**2 / (2 * constrained_modulus))
    assert stress[:, 1] == pytest.approx(-20 * (10 - solid.points_m[1]))


def test_a_strip_footing_fails_at_prandtls_pressure():
    near = np.geomspace(0.02, 1, 8)
    x = np.concatenate([1 - near[::-1], [1], 1 + near, [2.5, 3, 4, 6]])
    solid, horizontal, held = block(x, -np.concatenate([[4, 2.2, 1.4], near[::-1], [0]]))
    across, up = solid.basis.doflocs
    footing = ~horizontal & np.isclose(up, 0) & (across < 1 + 1e-9)
    clay = MohrCoulomb(1e5, 0.3, cohesion_kPa=10, friction_deg=0, tension_kPa=1e3)
    stress, increment = np.zeros((len(solid.volume_m2), 4)), -1e-5 * footing
    pressures = []
    for _ in range(22):
        increment, stress = step(solid, clay, stress, 0, 1.25 * increment, held | footing)
        pressures.append(-solid.force(stress)[footing].sum())
    assert pressures[-1] == pytest.approx(pressures[-2], rel=1e-3)
    assert pressures[-1] == pytest.approx((2 + np.pi) * 10, rel=0.02)


def test_a_collapse_is_an_error():
    solid, _, _ = block(np.linspace(0, 4, 3), np.linspace(0, 10, 4))
    base = np.isclose(solid.basis.doflocs[1], 0)
    with pytest.raises(ConvergenceError):
        settle(solid, MohrCoulomb(2e4, 0.3, cohesion_kPa=1, friction_deg=20), base)
