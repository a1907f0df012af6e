import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gabp.mechanics.mohr_coulomb import MohrCoulomb, elasticity

FILL = MohrCoulomb(2e4, 0.3, cohesion_kPa=30, friction_deg=35)


def principal(stress):
    xx, yy, xy, zz = stress.T
    radius = np.hypot((xx - yy) / 2, xy)
    return np.sort([(xx + yy) / 2 + radius, (xx + yy) / 2 - radius, zz], axis=0)[::-1]


def random_step(seed, points=300):
    rng = np.random.default_rng(seed)
    return rng.normal([-60, -60, 0, -60], 60, (points, 4)), rng.normal(0, 3e-3, (points, 3))


def test_a_small_strain_follows_hookes_law():
    stress, _ = FILL.update(np.zeros((1, 4)), np.array([[0, -1e-4, 0]]))
    vertical = -1e-4 * 2e4 * 0.7 / (1.3 * 0.4)
    assert stress[0] == pytest.approx(vertical * np.array([3 / 7, 1, 0, 3 / 7]))


def test_a_stretched_soil_reaches_rankines_active_state():
    stress, _ = FILL.update(np.array([[-200.0, -400, 0, -200]]), np.array([[0.02, -0.01, 0]]))
    active = np.tan(np.radians(45 - 35 / 2)) ** 2
    assert -stress[0, 0] == pytest.approx(-stress[0, 1] * active - 2 * 30 * np.sqrt(active))


def test_shear_without_dilation_keeps_the_mean_stress():
    stress, _ = FILL.update(np.array([[-100.0, -100, 0, -100]]), np.array([[0, 0, 0.1]]))
    strength = 30 * np.cos(np.radians(35)) + 100 * np.sin(np.radians(35))
    assert stress[0] == pytest.approx([-100, -100, strength, -100])


def test_soil_pulled_apart_carries_nothing():
    stress, tangent = FILL.update(np.zeros((1, 4)), np.array([[0.01, 0.01, 0]]))
    assert np.abs(stress).max() < 1e-9
    assert np.abs(tangent).max() < 1e-6


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    cohesion=st.sampled_from([0, 1, 30]),
    friction=st.integers(5, 50),
    dilation_share=st.sampled_from([0, 0.3, 1]),
    tension=st.sampled_from([0, 5, 1000]),
    seed=st.integers(0, 99),
)
def test_every_stress_returns_to_the_surface(cohesion, friction, dilation_share, tension, seed):
    soil = MohrCoulomb(2e4, 0.3, cohesion, friction, dilation_share * friction, tension)
    stress, _ = soil.update(*random_step(seed))
    s1, _, s3 = principal(stress)
    phi = np.radians(friction)
    assert (s1 - s3 + (s1 + s3) * np.sin(phi) <= 2 * cohesion * np.cos(phi) + 1e-7).all()
    assert (s1 <= tension + 1e-7).all()
    assert soil.update(stress, np.zeros((len(stress), 3)))[0] == pytest.approx(stress, abs=1e-7)


def test_the_tangent_is_the_derivative_of_the_stress():
    start, strain = random_step(0)
    _, tangent = FILL.update(start, strain)
    assert (np.abs(tangent - elasticity(2e4, 0.3)[:3]).max(axis=(1, 2)) > 1).mean() > 0.5
    for j, nudge in enumerate(1e-9 * np.eye(3)):
        change = FILL.update(start, strain + nudge)[0] - FILL.update(start, strain - nudge)[0]
        assert change[:, :3] / 2e-9 == pytest.approx(tangent[:, :, j], abs=0.05)


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ((0, 0.3, 1, 30), "modulus"),
        ((np.nan, 0.3, 1, 30), "modulus"),
        ((1e4, 0.5, 1, 30), "Poisson"),
        ((1e4, 0.3, -1, 30), "cohesion"),
        ((1e4, 0.3, 1, 90), "friction angle"),
        ((1e4, 0.3, 0, 0), "cohesion or friction"),
        ((1e4, 0.3, 1, 30, 31), "dilation"),
    ],
)
def test_an_impossible_soil_is_refused(values, cause):
    with pytest.raises(ValueError, match=cause):
        MohrCoulomb(*values)
