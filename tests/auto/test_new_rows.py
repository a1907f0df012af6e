"""What a model says about rows that are not siblings of its training rows."""

from itertools import product

import numpy as np
import pandas as pd
import pytest

from gabp import AutoRegressor


@pytest.mark.parametrize("named", [False, True])
def test_intervals_hold_for_a_new_study(studies, coverage, named):
    shares = []
    for seed in range(4):
        X, y, study = studies(20, seed)
        model = AutoRegressor(seed).fit(X, y, study if named else None)
        shares.append(coverage(model, *studies(300, 9, size=2)[:2]))
    assert 0.8 < np.mean(shares) < 0.99


def test_replicates_of_noise_do_not_narrow_the_intervals(coverage):
    rng, shares = np.random.default_rng(0), []
    for seed in range(6):
        mix = np.repeat(np.arange(30), 3)
        X = rng.uniform(1, 3, (30, 3))[mix] * rng.normal(1, 0.002, (90, 3))
        model = AutoRegressor(seed).fit(X, rng.normal(50, 8, 30)[mix] + rng.normal(0, 1, 90))
        shares.append(coverage(model, rng.uniform(1, 3, (500, 3)), rng.normal(50, 8, 500)))
    assert 0.83 < np.mean(shares) < 0.99


def test_intervals_follow_scatter_that_depends_on_an_input(coverage):
    rng = np.random.default_rng(0)
    X = rng.random((5500, 3))
    y = X[:, 0] - X[:, 1] + rng.normal(0, 0.02 + 0.4 * X[:, 2])
    model = AutoRegressor(0).fit(X[:500], y[:500])
    noisy, quiet = X[:, 2] > 0.8, X[:, 2] < 0.2
    assert coverage(model, X[noisy], y[noisy]) > 0.84
    widths = np.ptp(model.predict_interval(X), axis=0)
    assert widths[noisy].mean() > 3 * widths[quiet].mean()


def test_intervals_widen_with_distance():
    rng = np.random.default_rng(0)
    X = rng.uniform(-1, 1, (60, 2))
    model = AutoRegressor(0).fit(X, X[:, 0] + rng.normal(0, 0.1, 60))
    widths = np.ptp(model.predict_interval([[0, 0], [0, 2], [0, 4], [0, 8]]), axis=0)
    assert (widths[1:] > 1.5 * widths[:-1]).all()


@pytest.mark.parametrize(("noise", "tolerance"), [(0, 1e-3), (0.02, 0.05)])
def test_a_power_law_extrapolates_both_ways(noise, tolerance):
    rng = np.random.default_rng(0)
    X = np.vstack([rng.uniform(1, 3, (80, 3)), [[9, 9, 1], [0.3, 0.3, 6]]])
    y = 2 * X[:, 0] ** 2 * np.sqrt(X[:, 1]) / X[:, 2]
    model = AutoRegressor(0).fit(X[:80], y[:80] * np.exp(rng.normal(0, noise, 80)))
    np.testing.assert_allclose(model.predict(X[80:]), y[80:], rtol=tolerance)


def test_an_odd_row_does_not_run_away_from_a_response_that_levels_off():
    rng = np.random.default_rng(0)
    size = np.exp(rng.normal(0, 0.7, 150))
    X = size[:, None] * np.exp(rng.normal(0, 0.1, (150, 3)))
    y = 4 * size**2 / (2 + size**2) * np.exp(rng.normal(0, 0.3, 150))
    predicted = AutoRegressor(0).fit(X, y).predict([[9, 0.3, 9], [0.3, 9, 0.3], [30, 30, 30]])
    assert (predicted >= 0).all() and (predicted < 2 * y.max()).all()


def test_usual_values_in_an_unusual_combination_are_marked():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.uniform(100, 500, (400, 3)), columns=["b", "h", "idle"])
    X["h"] = 2 * X.b + rng.normal(0, 10, 400)
    model = AutoRegressor(0).fit(X[:100], (X.b * X.h)[:100])
    odd = model.outside_range(pd.DataFrame({"b": [130, 470], "h": [950, 250], "idle": 300}))
    assert odd[["b", "h"]].any(axis=1).all() and not odd.idle.any()
    assert not model.outside_range(X[:100]).any(axis=None)
    assert model.outside_range(X[100:]).any(axis=1).mean() < 0.1


GRID = np.array(list(product([1.0, 2.0, 4.0], repeat=4)))
BETWEEN = np.random.default_rng(0).uniform(1, 4, (300, 4))


def response(X):
    return X[:, 0] ** 2 / (X[:, 1] + 0.1)  # the other two inputs do nothing


@pytest.mark.parametrize("groups", [None, np.arange(81), GRID[:, 3]], ids=["none", "rows", "level"])
def test_a_factorial_design_is_interpolated_with_intervals_that_hold(coverage, groups):
    model = AutoRegressor(0).fit(GRID, response(GRID), groups)
    np.testing.assert_allclose(model.predict(BETWEEN), response(BETWEEN), rtol=0.05)
    assert coverage(model, BETWEEN, response(BETWEEN)) > 0.85
    on_levels, off = (np.ptp(model.predict_interval(X), axis=0).mean() for X in (GRID, BETWEEN))
    assert on_levels < off / 5


def test_between_levels_an_interval_still_allows_for_a_new_laboratory(coverage):
    rng = np.random.default_rng(1)
    laboratory = rng.permutation(81) % 9
    y = response(GRID) + rng.normal(0, 0.5, 9)[laboratory]
    model = AutoRegressor(0).fit(GRID, y, laboratory)
    assert coverage(model, BETWEEN, response(BETWEEN) + rng.normal(0, 0.5, 300)) > 0.85


def timber(rows, seed, strengths):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(rng.uniform(1, 5, (rows, 2)), columns=["b", "h"])
    X["wood"] = rng.choice(list(strengths), rows)
    return X, X.wood.map(strengths) * X.b * X.h**2 * np.exp(rng.normal(0, 0.03, rows))


@pytest.fixture(scope="module")
def timber_model():
    return AutoRegressor(0).fit(*timber(90, 0, {"oak": 30, "pine": 20, "larch": 24}))


@pytest.mark.parametrize("strength", [14, 38])
def test_the_interval_holds_for_an_unknown_category(timber_model, coverage, strength):
    assert coverage(timber_model, *timber(200, 1, {"ash": strength})) > 0.9


@pytest.mark.parametrize("missing", [["b"], ["h"], ["wood"], ["b", "h"], ["b", "h", "wood"]])
def test_the_interval_holds_for_gaps_that_training_never_had(timber_model, coverage, missing):
    X, y = timber(300, 2, {"oak": 30, "pine": 20})
    assert coverage(timber_model, X.assign(**dict.fromkeys(missing, np.nan)), y) > 0.87


def test_a_power_law_extrapolates_from_series_too(studies):
    X = np.vstack([studies(20, seed=0)[0], [[10, 10, 2, 2]]])
    y = X[:, 0] ** 2 * np.sqrt(X[:, 1]) / X[:, 2]
    measured = y[:-1] * np.random.default_rng(0).lognormal(0, 0.02, 120)
    assert AutoRegressor(0).fit(X[:-1], measured).predict(X[-1:]) == pytest.approx(y[-1], rel=0.1)
