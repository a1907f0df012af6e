"""A fitted model holds summaries of several rows, and never one row."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from gabp import AutoRegressor
from gabp.auto.members.forest import LEAF
from gabp.auto.pooling import pool

RNG = np.random.default_rng(0)
TABLES = {
    "random": RNG.uniform(1, 4, (60, 3)),
    "factorial": np.array(list(product([1.0, 2.0, 3.0], repeat=3))),
}


@pytest.fixture(scope="module", params=TABLES)
def fitted(request):
    """Every row is given twice, since a leaf of two copies would still stand for one row."""
    X = TABLES[request.param]
    y = X.sum(axis=1) * np.exp(np.random.default_rng(1).normal(0, 0.3, len(X)))
    return X, AutoRegressor(0).fit(np.tile(X, (2, 1)), np.tile(y, 2))


def terms(fitted, name):
    X, model = fitted
    members = [member for member in model.blends_[0].members if getattr(member, name)]
    found = [(member.view.inputs(X), getattr(member, name)) for member in members]
    assert found
    return found


def test_no_centre_is_a_row(fitted):
    for rows, process in terms(fitted, "process"):
        assert cdist(process.centres, rows, "chebyshev").min() > 1e-4


def test_no_boosted_leaf_holds_one_row(fitted):
    for rows, trees in terms(fitted, "trees"):
        answers = rows[:, trees.columns] > trees.thresholds
        leaf_of = answers @ 2 ** np.arange(answers.shape[2])[::-1]
        for leaves, visits in zip(trees.leaves, leaf_of.T, strict=True):
            assert not leaves[np.bincount(visits, minlength=len(leaves)) < 2].any()


def test_no_forest_leaf_holds_one_row(fitted):
    for rows, forest in terms(fitted, "forest"):
        waiting = [rows] * forest.trees
        for column, value, here in zip(forest.columns, forest.values, waiting, strict=True):
            assert len(here) >= 2
            if column != LEAF:
                above = here[:, column] > forest.unit * value
                waiting += [here[~above], here[above]]


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.integers(3, 40), st.integers(1, 12), st.integers(0, 99))
def test_every_cell_pools_three_different_rows_or_more(count, most, seed):
    # Each row has a column of its own, so a mean shows which rows went into it.
    rows = np.diag(np.random.default_rng(seed).uniform(1, 2, count))
    members = pool(np.vstack([rows, rows]), most)[0] > 0
    assert len(members) <= most
    assert members.sum(axis=1).min() >= 3
    assert (members.sum(axis=0) == 1).all()
