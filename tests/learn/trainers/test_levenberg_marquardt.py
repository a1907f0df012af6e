import numpy as np
import pytest
from scipy.optimize import least_squares

from gabp.learn.network.architecture import Network
from gabp.learn.network.objective import Objective
from gabp.learn.trainers.levenberg_marquardt import levenberg_marquardt
from gabp.learn.trainers.loop import train


def test_first_step_is_the_damped_gauss_newton_step(quadratic):
    weights = train(levenberg_marquardt(quadratic, np.zeros(5)), 1).weights
    a, b = quadratic.a, quadratic.b
    np.testing.assert_allclose(weights, np.linalg.solve(a.T @ a + 1e-3 * np.eye(5), a.T @ b))


@pytest.mark.parametrize("network", [Network(2, 2, 1), Network(2, 2, 3, "logistic")])
def test_reaches_the_minimum_that_scipy_finds(network):
    rng = np.random.default_rng(0)
    x, truth = rng.uniform(-1, 1, (300, 2)), 3 * network.uniform(rng)
    y = network.predict(truth, x) + rng.normal(0, 0.003, (300, network.outputs))
    start = truth + 0.1 * network.uniform(rng)
    tight = {"xtol": 1e-14, "ftol": 1e-14}
    peer = least_squares(lambda w: (network.predict(w, x) - y).ravel(), start, method="lm", **tight)
    run = train(levenberg_marquardt(Objective(network, x, y), start), 1000)
    assert run.train_mse[-1] == pytest.approx(2 * peer.cost / y.size, rel=1e-5)
    np.testing.assert_allclose(
        network.predict(run.weights, x), network.predict(peer.x, x), atol=1e-4
    )
    assert (np.diff(run.train_mse) < 0).all()


def long_problem():
    """A sorted table with an input that is raised in two rows only, which a sample may miss."""
    rng, network = np.random.default_rng(0), Network(3, 2, 1)
    x, truth = rng.uniform(-1, 1, (9000, 3)), 2 * network.uniform(rng)
    x[:, 0], x[:, 2] = np.sort(x[:, 0]), np.isin(np.arange(9000), (5, 4001))
    y = network.predict(truth, x) + rng.normal(0, 0.003, (9000, 1))
    return network, x, y, truth + 0.3 * network.uniform(rng)


def test_a_long_table_starts_on_samples_and_ends_at_the_minimum_of_all_rows(monkeypatch):
    network, x, y, start = long_problem()
    sizes, curvature = [], Objective.curvature
    monkeypatch.setattr(
        Objective, "curvature", lambda o, w: sizes.append(o.rows) or curvature(o, w)
    )
    objective = Objective(network, x, y)
    run = train(levenberg_marquardt(objective, start), 200)
    assert sizes == sorted(sizes)
    assert set(sizes) == {2048, 4096, 9000}
    peer = least_squares(lambda w: (network.predict(w, x) - y).ravel(), run.weights, method="lm")
    assert run.train_mse[-1] == pytest.approx(2 * peer.cost / y.size, rel=1e-4)
    assert run.train_mse[-1] == pytest.approx(0.003**2, rel=0.05)
    assert (np.diff(run.train_mse) < 0).all()
    early = train(levenberg_marquardt(objective, start), 1)
    assert early.train_mse[-1] == objective.mse(early.weights)


def test_a_sample_takes_each_level_of_a_periodic_column_equally():
    network = Network(1, 1, 1)
    levels = np.tile(np.arange(4.0), 2048)[:, None]
    sample = Objective(network, levels, levels).sample(2048)
    assert sample.mse(np.zeros(network.size)) == pytest.approx(np.mean(levels**2), rel=0.03)
