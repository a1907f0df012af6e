"""A straight line, which in logarithms is a power law."""

from dataclasses import dataclass

import numpy as np

from gabp.arithmetic import cholesky
from gabp.arithmetic.compiling import Array
from gabp.arithmetic.gram import products
from gabp.arithmetic.inverse import inverse_diagonal
from gabp.learn.network.kernels import dot
from gabp.learn.trainers.bayesian import DECAY_MAX, DECAY_MIN, DECAY_START

HUBER_MEDIANS, HUBER_STEPS = 3, 8  # three median errors are two standard deviations


@dataclass(frozen=True, eq=False)
class Line:
    """y = intercept + slopes . x"""

    intercept: float
    slopes: Array

    def predict(self, x: Array) -> Array:
        total = np.full(len(x), self.intercept)
        for slope, column in zip(self.slopes, x.T, strict=True):
            total += slope * column
        return total


def fit_line(x: Array, y: Array) -> Line:
    """Fit by ridge regression with Huber's loss, so that a mistyped result has a bounded pull."""
    means = x.mean(axis=0)
    centred = x - means
    columns, bounded = np.ascontiguousarray(centred.T), y
    for step in range(HUBER_STEPS):
        level = float(bounded.mean())
        if step in (0, HUBER_STEPS // 2):  # again, once wild results no longer pass for noise
            upper = _ridge_factor(centred, bounded - level)
        slopes = cholesky.solve(upper, (columns * (bounded - level)).sum(axis=1))
        fitted = level + (columns * slopes[:, None]).sum(axis=0)
        limit = HUBER_MEDIANS * np.median(np.abs(y - fitted))
        bounded = fitted + np.clip(y - fitted, -limit, limit)
    return Line(level - dot(slopes, means), slopes)


def _ridge_factor(x: Array, y: Array) -> Array:
    """Factor X'X + decay, for centred columns, with the decay that the evidence favours."""
    moments = products(np.column_stack([x, y]))
    xtx, xty, yty = moments[:-1, :-1].copy(), moments[-1, :-1].copy(), moments[-1, -1]
    decay = DECAY_START
    for _ in range(10):
        upper = cholesky.factor(xtx, np.full(len(xty), decay))
        slopes = cholesky.solve(upper, xty)
        determined = len(xty) - decay * inverse_diagonal(upper).sum()
        squares = dot(slopes, slopes)
        noise = (yty - dot(slopes, xty) - decay * squares) / max(len(y) - determined - 1, 1.0)
        decay = min(max(noise * determined / (squares + 1e-12), DECAY_MIN * len(y)), DECAY_MAX)
    return upper
