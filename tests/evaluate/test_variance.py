import itertools

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gabp.evaluate.variance import variance_shares

GRID = pd.DataFrame(itertools.product([-1, 1], [-1, 0, 1], [2, 5, 6, 9]), columns=list("abc"))


def test_shares_of_a_known_polynomial_in_any_row_order():
    # Var(a) = 1 and Var(3ab) = 6, and the two terms are orthogonal.
    rows = GRID.sample(frac=1, random_state=0)
    shares = variance_shares(rows, rows["a"] + 3 * rows["a"] * rows["b"])
    np.testing.assert_allclose(shares["main"], [1 / 7, 0, 0], atol=1e-15)
    np.testing.assert_allclose(shares["total"], [1, 6 / 7, 0], atol=1e-15)


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.integers(0, 10**6))
def test_main_shares_fall_short_of_the_whole_and_totals_exceed_it(seed):
    shares = variance_shares(GRID, np.random.default_rng(seed).normal(size=len(GRID)))
    assert (shares["main"] <= shares["total"]).all()
    assert shares["main"].sum() <= 1 <= shares["total"].sum()


@pytest.mark.parametrize("rows", [GRID[1:], GRID.iloc[[1, *range(1, 24)]]])
def test_an_incomplete_factorial_is_refused(rows):
    with pytest.raises(ValueError, match="every combination"):
        variance_shares(rows, rows["a"])


def test_a_constant_response_is_refused():
    with pytest.raises(ValueError, match="must vary"):
        variance_shares(GRID, np.ones(len(GRID)))
