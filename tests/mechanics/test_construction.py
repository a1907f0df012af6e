from dataclasses import replace

import numpy as np
import pytest

from gabp.mechanics.construction import construct
from gabp.mechanics.embankment import Embankment, Geogrid
from gabp.mechanics.mohr_coulomb import MohrCoulomb
from gabp.mechanics.solid import ConvergenceError

FILL, ROCK = MohrCoulomb(2e4, 0.3, 30, 35), MohrCoulomb(1e10, 0.2, 1e3, 40)
PLAIN = Embankment(12, 0.5, 20, 5, FILL, ROCK, 20, 20)
GRID = Geogrid(0.5, 8, 2, 5e3, 100, 2300, 30, 5)


def lateral(embankment, **mesh):
    return -construct(embankment, **{"lifts": 6, "columns": 8} | mesh).displacement_m[0].min()


def test_the_mesh_covers_the_section():
    x, y = PLAIN.mesh(6, 8).p[:, PLAIN.mesh(6, 8).t]
    areas = (x * np.roll(y, -1, axis=0) - y * np.roll(x, -1, axis=0)).sum(axis=0) / 2
    assert (areas > 0).all()
    assert areas.sum() == pytest.approx(12 * (20 + 26) / 2 + 5 * (12 + 26))


def test_far_from_the_face_it_settles_as_a_column_built_in_lifts():
    built = construct(replace(PLAIN, crest_m=150), lifts=6)
    x, y = built.mesh.p
    column = np.flatnonzero(np.isclose(x, x.max()) & (y > 0))
    z, modulus = y[column], 2e4 * 0.7 / (1.3 * 0.4)
    # The later lifts load the whole height z, and so does the node's own lift, less half of itself.
    expected = 20 * ((12 - z) * z + 2 * (z - 1)) / modulus
    assert -built.displacement_m[1, column] == pytest.approx(expected, rel=2e-3)


def test_the_shear_strain_of_confined_compression():
    built = construct(replace(PLAIN, crest_m=150), lifts=6)
    x, y = built.mesh.p[:, built.mesh.t].mean(axis=1)
    corner = np.argmax(np.where((y > 0) & (y < 2), x, -np.inf))
    vertical = 20 * 11 / (2e4 * 0.7 / (1.3 * 0.4))
    assert built.shear_strain[corner] == pytest.approx(vertical / np.sqrt(3), rel=2e-3)


def test_geogrid_restrains_the_face_through_its_bond():
    plain = lateral(PLAIN)
    assert lateral(replace(PLAIN, geogrid=GRID)) < 0.95 * plain
    unbonded = replace(GRID, bond_kPa_m=1e-3)
    assert lateral(replace(PLAIN, geogrid=unbonded)) == pytest.approx(plain, rel=1e-4)


def test_two_layers_act_as_one_of_twice_the_stiffness():
    doubled = replace(GRID, spacing_m=1, stiffness_kN_m=1e4, bond_kPa_m=4600)
    one, two = (lateral(replace(PLAIN, geogrid=grid)) for grid in (doubled, GRID))
    assert one == pytest.approx(two)


def test_displacement_has_converged_with_the_mesh():
    reinforced = replace(PLAIN, geogrid=GRID)
    assert lateral(reinforced) == pytest.approx(lateral(reinforced, columns=16), rel=0.02)


def test_a_steep_face_of_loose_sand_is_an_error():
    with pytest.raises(ConvergenceError):
        lateral(replace(PLAIN, fill=MohrCoulomb(2e4, 0.3, 0.1, 25)))
