import numpy as np
import pytest

from gabp.mechanics import torsion_codes as codes

# A 200 x 300 mm stirrup: 60,000 mm² inside a perimeter of 1000 mm.
CAGE = codes.Cage(*np.array([200.0, 300.0, 500e3, 400.0]))


def test_values_worked_by_hand():
    assert codes.aci_318_printed(CAGE) == pytest.approx(40.8e6)
    assert codes.bs_8110_printed(CAGE) == pytest.approx(16.704e6)
    assert codes.bs_8110(CAGE) == pytest.approx(33.408e6)
    assert codes.ts_500(CAGE) == pytest.approx(60e6)
    assert codes.ts_500_printed(CAGE, 400) == pytest.approx(2448e6)


def test_aci_takes_whichever_steel_yields_first():
    assert codes.aci_318(CAGE) == pytest.approx(40.8e6)
    assert codes.aci_318(CAGE._replace(longitudinal_force=200e3)) == pytest.approx(20.4e6)
