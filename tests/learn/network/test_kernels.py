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


@given(st.lists(st.floats(-1e6, 1e6), min_size=1, max_size=47))
def test_dot_rounds_as_four_totals_of_plain_numbers_do(values):
    a, b = np.array(values)[1:], np.array(values)[:-1]  # one is not aligned to a vector
    totals, whole = [0.0] * 4, len(a) // 4 * 4
    for n in range(len(a)):
        totals[n % 4 if n < whole else 0] += a[n] * b[n]
    expected = (totals[0] + totals[1]) + (totals[2] + totals[3])
    assert kernels.dot(a, b) == kernels.dot(*np.column_stack([a, b]).T) == expected
