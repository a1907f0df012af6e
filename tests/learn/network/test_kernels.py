import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gabp.learn.network import kernels


def activated(values, logistic=False):
    values = np.array(values, dtype=float)
    kernels.activate(values, np.empty(kernels.RUN), logistic)
    return values


def test_tanh_matches_the_system_to_a_few_last_digits():
    z = np.concatenate([np.linspace(-25, 25, 20001), np.geomspace(1e-200, 1, 200)])
    np.testing.assert_allclose(activated(z), np.tanh(z), rtol=2e-15)
    np.testing.assert_allclose(activated(z, True), 1 / (1 + np.exp(-z)), atol=1e-15)


@given(st.floats(allow_nan=False))
def test_tanh_is_odd_and_bounded(z):
    assert activated([-z]) == -activated([z])
    assert abs(activated([z])) <= 1 + 1e-15


@given(st.lists(st.floats(-100, 100), max_size=23))
def test_dot_counts_every_entry(values):
    a = np.array(values, dtype=float)
    assert kernels.dot(a, a) == pytest.approx(math.fsum(a * a))
