"""Levenberg-Marquardt, with the defaults of MATLAB's ``trainlm``."""

import numpy as np

from gabp.arithmetic import cholesky
from gabp.arithmetic.compiling import Array
from gabp.learn.network.kernels import dot
from gabp.learn.network.objective import Objective
from gabp.learn.trainers.loop import Epochs

MIN_GRADIENT = 1e-7
MU_START, MU_MIN, MU_MAX = 1e-3, 1e-20, 1e10


def levenberg_marquardt(objective: Objective, weights: Array) -> Epochs:
    """Step by -(J'J + mu I)^-1 J'e.

    The damping mu grows tenfold until a step lowers the error, and then shrinks tenfold. A small
    mu gives the Gauss-Newton step; a large one, a short step down the gradient.
    """
    mu, ones, solver = MU_START, np.ones(len(weights)), cholesky.Solver(len(weights))
    error, gradient = objective.gradient(weights)
    while True:
        yield weights, error
        if dot(gradient, gradient) < MIN_GRADIENT**2:
            return "min_gradient"
        jtj, jte = objective.curvature(weights), gradient * (objective.count / 2)
        while True:
            trial = weights - solver.solve(jtj, mu * ones, jte)
            if objective.mse(trial) < error:  # false for NaN, so a singular system raises mu too
                break
            mu *= 10
            if mu > MU_MAX:
                return "max_damping"
        weights, mu = trial, max(mu / 10, MU_MIN)
        error, gradient = objective.gradient(weights)
