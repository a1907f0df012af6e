from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy.stats import qmc

from gabp.auto.replicates import find_replicates
from gabp.auto.series import infer_series

RNG = np.random.default_rng(0)
NO_SERIES = {
    "random": RNG.random((200, 5)),
    "one input": RNG.random((60, 1)),
    "correlated": np.exp(RNG.normal(size=(300, 4)) @ RNG.normal(size=(4, 4))),
    "Latin hypercube": qmc.LatinHypercube(6, seed=0).random(80),
    "factorial": np.array(list(product([1.0, 2.0, 3.0], repeat=4))),
    "categories": np.column_stack([RNG.random((80, 2)), np.eye(8)[RNG.integers(8, size=80)]]),
    "long": RNG.random((5000, 3)),
    "few designs": np.repeat(RNG.random((6, 2)), 10, axis=0),
}


@pytest.mark.parametrize("name", NO_SERIES)
def test_a_design_or_a_random_table_has_no_series(name):
    assert infer_series(NO_SERIES[name]) is None


@pytest.mark.parametrize("count", [12, 40, 400])
def test_studies_are_found_and_seldom_cut(studies, count):
    X, _, study = studies(count, seed=count)
    whole = pd.Series(infer_series(X)).groupby(study).nunique() == 1
    assert whole.mean() > 0.5


def test_series_do_not_depend_on_the_rows_order_or_the_units(studies):
    X = studies(20, seed=0)[0]
    other = infer_series(X[::-1] * [1000, 1, 0.01, 1])[::-1]
    assert pd.factorize(other)[0].tolist() == infer_series(X).tolist()


@pytest.mark.parametrize("shape", [(20, 1), (40, 1), (500, 1), (100, 2), (2000, 2), (2000, 3)])
def test_close_rows_of_a_dense_table_are_no_replicates(shape):
    assert find_replicates(np.random.default_rng(0).uniform(1, 5, shape)) is None
