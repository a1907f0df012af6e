import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gabp.learn.network.architecture import Network, SquashedNetwork
from gabp.learn.network.objective import Objective

small = st.integers(1, 4)
networks = st.builds(Network, small, small, small, st.sampled_from(["tanh", "logistic"]))
rows = st.sampled_from([1, 7, 1030])


def problem(network, count, reach=1.0):
    rng = np.random.default_rng(0)
    x = rng.uniform(-reach, reach, (count, network.inputs))
    return x, rng.normal(size=(count, network.outputs)), network.uniform(rng)


def finite_differences(function, weights):
    steps = 1e-6 * np.eye(len(weights))
    return np.array([(function(weights + h) - function(weights - h)) / 2e-6 for h in steps]).T


@given(networks | st.builds(SquashedNetwork, small, small, small), rows)
def test_gradient_matches_finite_differences(network, count):
    x, y, weights = problem(network, count)
    objective = Objective(network, x, y)
    error, gradient = objective.gradient(weights)
    assert error == pytest.approx(np.mean((network.predict(weights, x) - y) ** 2))
    np.testing.assert_allclose(gradient, finite_differences(objective.mse, weights), atol=1e-7)


@given(networks, rows)
def test_curvature_matches_a_finite_difference_jacobian(network, count):
    x, y, weights = problem(network, count)
    jacobian = finite_differences(lambda w: network.predict(w, x).ravel(), weights)
    curvature = Objective(network, x, y).curvature(weights)
    np.testing.assert_allclose(curvature, jacobian.T @ jacobian, atol=2e-6 * count)


@pytest.mark.parametrize("reach", [1.0, 3.0])
def test_curvature_is_the_same_in_any_order_of_summation(reach):
    network = Network(3, 5, 1)
    x, y, weights = problem(network, 1024, reach)
    forwards, backwards = Objective(network, x, y), Objective(network, x[::-1], y[::-1])
    np.testing.assert_array_equal(forwards.curvature(weights), backwards.curvature(weights))


@given(networks, rows)
def test_a_population_scores_like_its_members(network, count):
    x, y, weights = problem(network, count)
    population, objective = np.array([weights, -weights]), Objective(network, x, y)
    errors = np.array([network.predict(w, x) - y for w in population]).reshape(2, -1)
    np.testing.assert_allclose(objective.summed_errors(population), (errors**2).sum(axis=1))
    absolute = objective.summed_errors(population, absolute=True)
    np.testing.assert_allclose(absolute, np.abs(errors).sum(axis=1))
    assert objective.evaluations == 4


@given(networks, st.sampled_from([7, 1030, 2100]), st.lists(st.integers(0, 99), max_size=6))
def test_earlier_runs_leave_no_trace(network, count, changes):
    """Hidden units are kept from one run to the next, and full blocks share their memory."""
    x, y, weights = problem(network, count)
    used = Objective(network, x, y)
    for change in [0, *changes]:
        weights[change % network.size] += 0.5
        assert used.mse(weights) == Objective(network, x, y).mse(weights)
        fresh = Objective(network, x, y)
        np.testing.assert_array_equal(used.curvature(weights), fresh.curvature(weights))
        assert used.mse(weights) == pytest.approx(np.mean((network.predict(weights, x) - y) ** 2))
        used.mse(np.where(np.arange(network.size) == change, np.nan, weights))


@pytest.mark.parametrize("inputs", [7, 8, 9, 16, 17])
def test_wide_layers_agree_with_numpy(inputs):
    network = Network(inputs, inputs, 2)
    x, _, weights = problem(network, 70)
    w1, b1, w2, b2 = network.unpack(weights)
    expected = np.tanh(x @ w1.T + b1) @ w2.T + b2
    np.testing.assert_allclose(network.predict(weights, x), expected, atol=1e-13)
