import numpy as np
import pytest

from gabp.learn.baselines import GaussianProcess, SignedGamma, gaussian_process, paper_baselines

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
