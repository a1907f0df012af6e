"""Bayesian regularisation (MacKay; Foresee and Hagan), as in MATLAB's ``trainbr``."""

import numpy as np
from numpy.typing import NDArray

from gabp.arithmetic import cholesky
from gabp.arithmetic.compiling import Array
from gabp.arithmetic.inverse import inverse_diagonal
from gabp.learn.network.architecture import Network
from gabp.learn.network.kernels import dot
from gabp.learn.network.objective import Objective
from gabp.learn.trainers.levenberg_marquardt import MU_MAX, MU_MIN
from gabp.learn.trainers.loop import Epochs

MU_START = 5e-3
DECAY_START, DECAY_MIN, DECAY_MAX = 1e-2, 1e-9, 1e6
# The evidence is only meaningful near a minimum, so the decays wait for a few steps each time.
STEPS_PER_UPDATE = 3
# Groups share one decay at first, or an input would be shut off before its effect is found.
SHARED_STEPS = 30
TOLERANCE = 1e-5


def groups_by_input(network: Network) -> NDArray[np.intp]:
    """Number the weights by input, then the hidden biases, then the output layer.

    With a decay for each group, an input that explains nothing has its weights driven to zero.
    """
    first = np.tile(np.arange(network.inputs + 1), network.hidden)
    return np.concatenate([first, np.full(network.size - len(first), network.inputs + 1)])


def bayesian_regularisation(
    objective: Objective, weights: Array, groups: NDArray[np.intp] | None = None
) -> Epochs:
    """Run Levenberg-Marquardt on SSE + Σ decay w², and set the decays from the evidence.

    A decay is alpha / beta. With A = J'J + diag(decay), a group of weights holds
    gamma = Σ (1 - decay A⁻¹_ii) well-determined parameters. Then alpha = gamma / 2 Σ w², and
    beta = (n - all gamma) / 2 SSE. Without ``groups``, all weights share one decay.
    """
    groups = np.zeros(len(weights), dtype=np.intp) if groups is None else groups
    count, mu, steps = objective.count, MU_START, 0
    decay = np.full(len(weights), DECAY_START)
    checkpoint, solver = np.inf, cholesky.Solver(len(weights))
    while True:
        error, gradient = objective.gradient(weights)
        yield weights, error
        jtj = objective.curvature(weights)
        steps += 1
        if steps % STEPS_PER_UPDATE == 0:
            decay_groups = groups if steps > SHARED_STEPS else np.zeros_like(groups)
            decay = _from_evidence(jtj, decay, weights, decay_groups, error * count, count)
        cost = error * count + dot(decay * weights, weights)
        if steps % STEPS_PER_UPDATE == 0:
            if (
                abs(checkpoint - cost) < TOLERANCE * cost
                and steps > SHARED_STEPS + STEPS_PER_UPDATE
            ):
                return "min_step"
            checkpoint = cost
        slope = gradient * (count / 2) + decay * weights
        while True:
            trial = weights - solver.solve(jtj, decay + mu, slope)
            if objective.mse(trial) * count + dot(decay * trial, trial) < cost:
                break
            mu *= 4
            if mu > MU_MAX:
                return "max_damping"
        weights, mu = trial, max(mu / 3, MU_MIN)


def _from_evidence(
    jtj: Array, decay: Array, weights: Array, groups: NDArray[np.intp], sse: float, count: int
) -> Array:
    determined = np.clip(1 - decay * inverse_diagonal(cholesky.factor(jtj, decay)), 0, 1)
    if not np.isfinite(determined).all():  # too little decay to make up for rounding
        return decay * 10
    gamma, squares = np.bincount(groups, determined), np.bincount(groups, weights * weights)
    noise = sse / max(count - gamma.sum(), 1.0)
    return np.clip(noise * gamma / (squares + 1e-12), DECAY_MIN, DECAY_MAX)[groups]
