"""Levenberg-Marquardt, with the defaults of MATLAB's ``trainlm``."""

from collections.abc import Generator

import numpy as np

from gabp.arithmetic import cholesky
from gabp.arithmetic.compiling import Array
from gabp.learn.network.kernels import dot
from gabp.learn.network.objective import Objective
from gabp.learn.trainers.loop import Epochs

MIN_GRADIENT = 1e-7
MU_START, MU_MIN, MU_MAX = 1e-3, 1e-20, 1e10

SAMPLE_ROWS, SAMPLE_ROWS_PER_WEIGHT = 2048, 8  # the first sample of a long table has at least these
SAMPLE_MU_START = 10.0  # J'J is a sum over the rows, so on thousands MU_START would damp nothing
GOOD_PROGRESS = 0.8  # a sample is outgrown once its step leaves more than this share of the error


def levenberg_marquardt(objective: Objective, weights: Array) -> Epochs:
    """Step by -(J'J + mu I)^-1 J'e.

    The damping mu grows tenfold until a step lowers the error, and then shrinks tenfold. A small
    mu gives the Gauss-Newton step; a large one, a short step down the gradient. On a long table,
    the first steps come from samples of its rows.
    """
    mu, solver = MU_START, cholesky.Solver(len(weights))
    error, gradient = objective.gradient(weights)
    yield weights, error
    rows = max(SAMPLE_ROWS, SAMPLE_ROWS_PER_WEIGHT * len(weights))
    if 2 * rows <= objective.rows:
        weights, mu = yield from _on_samples(objective, rows, weights, error, solver)
        error, gradient = objective.gradient(weights)
    while True:
        if dot(gradient, gradient) < MIN_GRADIENT**2:
            return "min_gradient"
        weights, mu = _step(objective, weights, error, gradient, mu, solver)
        if mu > MU_MAX:
            return "max_damping"
        error, gradient = objective.gradient(weights)
        yield weights, error


def _step(
    objective: Objective,
    weights: Array,
    error: float,
    gradient: Array,
    mu: float,
    solver: cholesky.Solver,
) -> tuple[Array, float]:
    """Return weights with a lower error and the next mu; or, failing that, a mu above MU_MAX."""
    jtj, jte = objective.curvature(weights), gradient * (objective.count / 2)
    diagonal = np.empty(len(weights))
    while mu <= MU_MAX:
        diagonal.fill(mu)
        trial = weights - solver.solve(jtj, diagonal, jte)
        if objective.mse(trial) < error:  # false for NaN, so a singular system raises mu too
            return trial, max(mu / 10, MU_MIN)
        mu *= 10
    return weights, mu


def _on_samples(
    objective: Objective, rows: int, weights: Array, error: float, solver: cholesky.Solver
) -> Generator[tuple[Array, float], None, tuple[Array, float]]:
    """Yield the steps on ever larger samples that lower the error on all rows.

    Far from a minimum, a sample points the way as well as the whole table. Return the last weights
    and mu.
    """
    mu = SAMPLE_MU_START
    while 2 * rows <= objective.rows:
        sample, good_progress = objective.sample(rows), True
        while good_progress:
            trial, next_mu = _step(sample, weights, *sample.gradient(weights), mu, solver)
            trial_error = objective.mse(trial)
            good_progress = trial_error < GOOD_PROGRESS * error
            if trial_error < error:
                weights, error, mu = trial, trial_error, next_mu
                yield weights, error
        rows *= 2
    return weights, mu
