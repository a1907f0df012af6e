"""Gradient descent with momentum: the textbook rule, MATLAB's, and a step after each sample."""

import numpy as np

from gabp.arithmetic.compiling import Array, in_place
from gabp.learn.network.objective import Objective
from gabp.learn.trainers.loop import Epochs

MIN_GRADIENT = 1e-5  # traingdm's
RUNAWAY = 1e6  # times the starting error


class DivergedError(ValueError):
    """The steps were so long that the error ran away."""

    def __init__(self, learning_rate: float) -> None:
        super().__init__(learning_rate)

    def __str__(self) -> str:
        return f"Training diverged: lower learning_rate from {self.args[0]:g}."


def until_diverged(epochs: Epochs) -> Epochs:
    """Pass a trainer's epochs on, and turn its `DivergedError` into a reason to stop."""
    try:
        return (yield from epochs)
    except DivergedError:
        return "diverged"


@in_place
def _advance(weights: Array, step: Array, gradient: Array, rate: float, momentum: float) -> float:
    """Update the step and the weights in place. Return the gradient's squared length."""
    squared = 0.0
    for p in range(len(step)):
        step[p] = momentum * step[p] - rate * gradient[p]
        weights[p] += step[p]
        squared += gradient[p] * gradient[p]
    return squared


def momentum_descent(
    objective: Objective,
    weights: Array,
    learning_rate: float,
    momentum: float,
    *,
    textbook: bool = False,
) -> Epochs:
    """Step by momentum * (last step) - learning_rate * (1 - momentum) * gradient.

    That is MATLAB's ``traingdm``, whose first step is the whole -learning_rate * gradient. The
    ``textbook`` rule has no factor 1 - momentum, so at 0.9 its steps grow ten times as long.
    """
    later_rate = learning_rate if textbook else learning_rate * (1 - momentum)
    step, rate = np.zeros(len(weights)), learning_rate
    error, gradient = objective.gradient(weights)
    runaway = RUNAWAY * max(error, 1.0)
    while True:
        yield weights, error
        weights = weights.copy()  # the loop may be keeping the last ones
        if _advance(weights, step, gradient, rate, momentum) < MIN_GRADIENT**2:
            return "min_gradient"
        rate = later_rate
        error, gradient = objective.gradient(weights)
        if not error < runaway:
            raise DivergedError(learning_rate)


def online_descent(
    objective: Objective,
    weights: Array,
    learning_rate: float,
    momentum: float,
    rng: np.random.Generator,
) -> Epochs:
    """Take a textbook step after each sample, down the gradient of half its squared error.

    This is the generalised delta rule. An epoch shows every sample once, in a new random order.
    """
    step = np.zeros(len(weights))
    error = objective.mse(weights)
    runaway = RUNAWAY * max(error, 1.0)
    while True:
        yield weights, error
        weights = weights.copy()
        objective.step_by_sample(weights, step, learning_rate, momentum, rng)
        error = objective.mse(weights)
        if not error < runaway:
            raise DivergedError(learning_rate)
