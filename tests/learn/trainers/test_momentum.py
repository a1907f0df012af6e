import numpy as np
import pytest

from gabp.learn.trainers.loop import train
from gabp.learn.trainers.momentum import momentum_descent


def test_two_steps_follow_the_documented_rule(quadratic):
    first = -0.1 * (1 - 0.9) * quadratic.gradient(np.zeros(5))[1]
    second = 0.9 * first - 0.1 * (1 - 0.9) * quadratic.gradient(first)[1]
    run = train(momentum_descent(quadratic, np.zeros(5), 0.1, 0.9), 2)
    np.testing.assert_allclose(run.weights, first + second)


def test_converges_to_the_least_squares_solution(quadratic):
    run = train(momentum_descent(quadratic, np.zeros(5), 0.3, 0.9), 5000)
    assert run.stop_reason == "min_gradient"
    np.testing.assert_allclose(run.weights, quadratic.minimum, atol=1e-6)


def test_divergence_is_an_error_that_names_the_rate(quadratic):
    with pytest.raises(ValueError, match="learning_rate from 100"):
        train(momentum_descent(quadratic, np.zeros(5), 100.0, 0.9), 5000)
