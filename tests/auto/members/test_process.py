import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.stats import multivariate_normal
from sklearn.gaussian_process.kernels import Matern

from gabp.auto.members.process import Process, evidence_gradient, fit_process, likely_settings

RNG = np.random.default_rng(0)
X = RNG.uniform(-1, 1, (40, 2))
Y = np.sin(3 * X[:, 0]) / 2


pytestmark = pytest.mark.parametrize("rough", [False, True])


def matern(lengths, rough):
    nu = 1.5 if rough else 2.5
    return Matern(lengths * np.sqrt(2 * nu), nu=nu)


def test_predictions_use_materns_covariance(rough):
    lengths, rows = np.array([0.1, 2.0]), RNG.uniform(-3, 3, (600, 2))
    expected = matern(lengths, rough)(rows, X) @ Y
    np.testing.assert_allclose(Process(lengths, X, Y, rough).predict(rows), expected, atol=1e-11)


def test_the_gradient_is_that_of_the_marginal_likelihood(rough):
    def evidence(logs):
        a, b, noise = np.exp(logs[2:])
        cov = a * matern(np.exp(logs[:2]), rough)(X) + b * (1 + X @ X.T) + noise * np.eye(len(X))
        return multivariate_normal(cov=cov).logpdf(Y)

    settings = np.array([0.5, 1.5, 0.3, 0.1, 0.02])
    expected = approx_fprime(np.log(settings), evidence, 1e-6)
    np.testing.assert_allclose(evidence_gradient(X, Y, settings, rough), expected, rtol=1e-3)


def test_an_idle_input_gets_a_long_length_scale(rough):
    rng = np.random.default_rng(0)
    line, process = fit_process(X, Y, likely_settings(X, Y, rough, rng, 40, 200), rough, rng, 600)
    assert process.lengths[1] > 10 * process.lengths[0]
    np.testing.assert_allclose(line.predict(X) + process.predict(X), Y, atol=0.005)


def test_it_is_close_to_the_exact_process(rough):
    lengths, a, b, noise = np.array([0.5, 1.5]), 0.3, 0.1, 0.01
    rng, rows = np.random.default_rng(0), X[:20] * 0.9

    def covariance(left):
        return a * matern(lengths, rough)(left, X) + b * (1 + left @ X.T)

    exact = covariance(rows) @ np.linalg.solve(covariance(X) + noise * np.eye(len(X)), Y)
    line, process = fit_process(X, Y, np.array([*lengths, a, b, noise]), rough, rng, 600)
    np.testing.assert_allclose(line.predict(rows) + process.predict(rows), exact, atol=0.01)
