import numpy as np
import pytest
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, ConstantKernel, WhiteKernel

from gabp.learn.baselines import (
    GaussianProcess,
    SignedGamma,
    baselines_for,
    economies,
    gaussian_process,
    paper_baselines,
)
from gabp.learn.likelihood import misfit

X = np.random.default_rng(0).uniform(1, 2, (60, 2))
MODELS = {**paper_baselines(0), "GP": gaussian_process(0)}


@pytest.mark.parametrize("name", MODELS)
def test_predictions_have_the_shape_of_the_target(name):
    for y in X[:, 0], X[:, :1], X * [1, -1]:
        assert MODELS[name].fit(X, y).predict(X).shape == y.shape


def test_gamma_regression_mirrors_a_negative_output():
    y = np.exp(X[:, 0])
    np.testing.assert_allclose(
        SignedGamma().fit(X, -y).predict(X), -SignedGamma().fit(X, y).predict(X)
    )


def test_gamma_regression_accepts_an_output_that_crosses_zero():
    y = X[:, 0] - 1.5
    assert SignedGamma().fit(X, y).score(X, y) > 0.5


def test_gaussian_process_learns_a_smooth_law_from_a_capped_sample():
    y = np.sin(4 * X[:, 0])
    model = GaussianProcess(max_rows=30, random_state=0).fit(X, y)
    assert len(model.model_[-1].X_train_) == 30
    np.testing.assert_allclose(model.predict(X), y, atol=0.02)


@pytest.mark.parametrize("seed", range(5))
def test_the_likelihood_and_its_gradient_are_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    inputs = 1 + 3 * seed
    x, y, logs = rng.normal(size=(30, inputs)), rng.normal(size=30), rng.normal(size=inputs + 2)
    kernel = ConstantKernel() * RBF(np.ones(inputs)) + WhiteKernel()
    peer = GaussianProcessRegressor(kernel, optimizer=None).fit(x, y)
    for ours, theirs in zip(
        misfit(logs, x, y), peer.log_marginal_likelihood(logs, True), strict=True
    ):
        np.testing.assert_allclose(-ours, theirs, rtol=1e-8, atol=1e-10)


def test_gaussian_process_ends_where_scikit_learns_search_does():
    y = np.sin(4 * X[:, 0]) * X[:, 1] + np.random.default_rng(1).normal(0, 0.1, 60)
    x = (X - X.mean(axis=0)) / X.std(axis=0)
    kernel = ConstantKernel() * RBF(np.full(2, 2**0.5), (1e-2, 1e3)) + WhiteKernel(0.1)
    theirs = GaussianProcessRegressor(kernel, normalize_y=True).fit(x, y).predict(x)
    np.testing.assert_allclose(GaussianProcess().fit(X, y).predict(X), theirs, atol=1e-4)


@pytest.mark.parametrize(("rows", "trees", "share"), [(5000, 100, 1.0), (5001, 50, 0.5)])
def test_a_cheaper_baseline_is_always_declared(rows, trees, share):
    models = baselines_for(rows)
    assert models["RF"].estimator.n_estimators == trees
    assert models["GBM"].get_params().get("estimator__subsample", 1.0) == share
    assert ("RF has 50 trees" in economies(rows, 8)) == (trees == 50)
