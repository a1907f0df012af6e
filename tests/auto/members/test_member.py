import numpy as np
import pytest
from sklearn.ensemble import ExtraTreesRegressor

from gabp.auto.contest import FINAL
from gabp.auto.members.member import KINDS, Viewed, fit_member
from gabp.learn.logarithms import log_floor

X = np.random.default_rng(0).uniform(1, 4, (120, 3))


def fitted(kind, view, y):
    return fit_member(kind, Viewed(view, X, y), np.random.default_rng(0), FINAL)


def test_the_line_in_logarithms_extrapolates_a_power_law():
    member = fitted("line", "log-log", -3 * X[:, 0] ** 2 / X[:, 1])
    np.testing.assert_allclose(member.predict(np.array([[8.0, 2.0, 1.0]])), -96, rtol=1e-4)


@pytest.mark.parametrize("kind", KINDS[2:])
def test_every_other_kind_learns_a_valley_that_a_line_cannot(kind):
    rows = np.array([[1.5, 2, 2], [2.5, 2, 2], [3.5, 2, 2]])
    member = fitted(kind, "as given", (X[:, 0] - 2.5) ** 2)
    np.testing.assert_allclose(member.predict(rows), [1, 0, 1], atol=0.15)


def test_a_mistyped_result_hardly_moves_the_line():
    y = X[:, 0] + np.random.default_rng(1).normal(0, 0.05, len(X))
    y[X[:, 0].argmax()] *= 10
    np.testing.assert_allclose(fitted("line", "as given", y).predict(X), X[:, 0], atol=0.05)


def test_extra_trees_are_as_good_as_scikit_learns():
    rows = np.random.default_rng(1).uniform(1, 4, (500, 3))
    y, exact = (np.sin(2 * x[:, 0]) * x[:, 1] for x in (X, rows))
    peer = ExtraTreesRegressor(min_samples_leaf=2, random_state=0).fit(X, y)
    ours = fitted("extra trees, no line", "as given", y)
    assert np.std(ours.predict(rows) - exact) < 1.1 * np.std(peer.predict(rows) - exact)


def test_trees_find_a_step():
    rows = np.random.default_rng(1).uniform(1, 4, (500, 3))
    trees, line = (
        np.abs(fitted(kind, "as given", 1.0 * (X[:, 0] > 2.5)).predict(rows) - (rows[:, 0] > 2.5))
        for kind in ("boosted trees", "line")
    )
    assert trees.mean() < line.mean() / 2


def test_a_skewed_input_with_zeros_gets_a_logarithm_and_an_even_one_does_not():
    assert log_floor(np.array([0, 1, 3, 7, 14, 28, 90, 365.0])) > 0
    assert log_floor(np.arange(10.0)) == 0
    assert log_floor(np.arange(-1.0, 9)) == 0
