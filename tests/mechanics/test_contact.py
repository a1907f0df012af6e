import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from gabp.mechanics.contact import Contact

POINT = Contact(sparse.eye_array(2, format="csr"), np.array([2.0]), 0.5, penalty_kPa_m=100)
UNTOUCHED = np.zeros((1, 2))


@pytest.mark.parametrize(
    ("motion", "traction"),
    [([1, 3], [0, 0]), ([-1, 0.2], [-100, 20]), ([-1, 3], [-100, 50]), ([-1, -3], [-100, -50])],
    ids=["opens", "sticks", "slides", "slides back"],
)
def test_coulombs_law(motion, traction):
    _, found, _ = POINT.update(UNTOUCHED, np.array(motion, dtype=float))
    np.testing.assert_allclose(found, [traction])
    np.testing.assert_allclose(POINT.force(found), 2 * np.array(traction))


def test_a_slide_unloads_elastically():
    slid, _, _ = POINT.update(UNTOUCHED, np.array([-1.0, 3.0]))
    np.testing.assert_allclose(POINT.update(slid, np.array([0, -0.1]))[1], [[-100, 40]])


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.integers(0, 10**6))
def test_stiffness_is_the_derivative_of_the_force(seed):
    motion = np.random.default_rng(seed).normal(size=2) * [1, 0.5]
    _, traction, tangent = POINT.update(UNTOUCHED, motion)
    nudged = [POINT.force(POINT.update(UNTOUCHED, motion + 1e-8 * e)[1]) for e in np.eye(2)]
    slopes = (np.array(nudged) - POINT.force(traction)).T / 1e-8
    np.testing.assert_allclose(POINT.stiffness(tangent).toarray(), slopes, atol=1e-4)
