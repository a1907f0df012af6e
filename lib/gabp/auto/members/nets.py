"""Committees of Bayesian networks, with a decay for each input."""

import math
from dataclasses import dataclass

import numpy as np

from gabp.arithmetic.compiling import Array
from gabp.learn.checks import check_count
from gabp.learn.network.architecture import Network
from gabp.learn.network.objective import Objective
from gabp.learn.trainers.bayesian import SHARED_STEPS, bayesian_regularisation, groups_by_input
from gabp.learn.trainers.loop import train


@dataclass(frozen=True, eq=False)
class Committee:
    """The mean of several tanh networks of one shape, with a row of weights for each."""

    hidden: int
    weights: Array

    def __post_init__(self) -> None:
        check_count("hidden", self.hidden, 1)

    def predict(self, x: Array) -> Array:
        network = Network(x.shape[1], self.hidden, 1)
        total = sum((network.predict(row, x)[:, 0] for row in self.weights), np.zeros(len(x)))
        return total / len(self.weights)


def _network_for(x: Array) -> Network:
    """More rows support more units; about 400 weights bound the cost of a step."""
    rows, inputs = x.shape
    hidden = min(round(math.sqrt(rows) / 2), 20, 400 // (inputs + 2))
    return Network(inputs, max(hidden, 4), 1)


def fit_bayesian(x: Array, y: Array, rng: np.random.Generator, size: int) -> Committee:
    """Train `size` networks on all rows by Bayesian regularisation, from different starts."""
    network, weights = _network_for(x), []
    objective, groups = Objective(network, x, y[:, None]), groups_by_input(network)
    for _ in range(size):
        epochs = bayesian_regularisation(objective, network.uniform(rng) / 2, groups)
        weights.append(train(epochs, 2 * SHARED_STEPS - 1, keep_last=True).weights)
    errors = [objective.mse(row) for row in weights]
    return Committee(network.hidden, np.array(weights)[converged(errors)])


def converged(errors: list[float]) -> np.ndarray:
    """Mark the networks whose squared error is within ten times the lower quartile's.

    On nearly exact data, one network stuck on a plateau would spoil the mean of the others.

    >>> converged([0.01, 0.9, 0.02, 0.01]).tolist()
    [True, False, True, True]
    """
    return np.array(errors) <= 10 * sorted(errors)[len(errors) // 4]
