from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gabp.mechanics.embankment import Embankment, Geogrid
from gabp.mechanics.mohr_coulomb import MohrCoulomb
from gabp.mechanics.slope import critical_circle


def slope(height, run, cohesion, friction, depth=0.0, weight=20, geogrid=None):
    soil = MohrCoulomb(1e4, 0.3, cohesion, friction)
    return Embankment(height, run, 30, depth, soil, soil, weight, weight, geogrid)


def factor(embankment):
    return critical_circle(embankment).safety_factor


@pytest.mark.parametrize(
    ("embankment", "published"),
    [
        pytest.param(slope(10, 2, 3, 19.6, depth=5), 0.987, id="ACADS 1a"),
        pytest.param(slope(10, 2, 10, 20), 1.38, id="Bishop and Morgenstern, c/γH = 0.05"),
        pytest.param(slope(10, 1e-6, 200 / 3.83, 0), 1.0, id="Taylor's vertical cut"),
    ],
)
def test_published_slopes(embankment, published):
    assert factor(embankment) == pytest.approx(published, rel=0.01)


def test_sand_fails_as_an_infinite_slope():
    assert factor(slope(10, 2, 0, 30)) == pytest.approx(2 * np.tan(np.radians(30)), rel=0.005)


def test_the_circle_stays_above_a_rigid_base():
    circle = critical_circle(slope(10, 2, 30, 0, depth=4))
    assert circle.centre_y_m - circle.radius_m == pytest.approx(-4, abs=0.05)


def test_geogrid_adds_the_moment_of_its_strength():
    # In clay, with layers that break before they pull out, the circle's factor has a closed form.
    grid = Geogrid(0.5, 40, 2, 1e3, strength_kN_m=10, bond_kPa_m=1, adhesion_kPa=99, friction_deg=0)
    c = critical_circle(slope(10, 1, 30, 0, depth=3, geogrid=grid))
    x = np.linspace(c.exit_m, c.entry_m, 20001)
    base = c.centre_y_m - np.sqrt(np.abs(c.radius_m**2 - (x - c.centre_x_m) ** 2))
    driving = np.trapezoid(20 * (np.clip(x, 0, 10) - base) * (x - c.centre_x_m), x)
    clay = 30 * np.hypot(np.diff(x), np.diff(base)).sum() * c.radius_m
    layers = 10 * (c.centre_y_m - np.arange(0.25, 10, 0.5)).sum()
    assert c.safety_factor == pytest.approx((clay + layers) / driving, rel=3e-3)


def test_geogrid_without_grip_adds_nothing():
    smooth = Geogrid(0.5, 20, 2, 1e3, 100, 1, adhesion_kPa=0, friction_deg=0)
    plain = slope(10, 1, 10, 30)
    assert factor(replace(plain, geogrid=smooth)) == pytest.approx(factor(plain), rel=1e-3)
    rough = replace(smooth, friction_deg=20)
    assert factor(replace(plain, geogrid=rough)) > 1.3 * factor(plain)


@settings(derandomize=True, deadline=None, max_examples=20)
@given(run=st.floats(0.4, 3), friction=st.floats(10, 40), scale=st.floats(0.2, 5))
def test_similar_slopes_are_equally_safe(run, friction, scale):
    model = slope(10 * scale, run, 15 * scale, friction, depth=5 * scale)
    assert factor(model) == pytest.approx(factor(slope(10, run, 15, friction, depth=5)), rel=1e-4)
