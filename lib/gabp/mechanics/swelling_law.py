"""An empirical law for one-dimensional swelling under load."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import least_squares

COEFFICIENTS = 8


def swelling(p: NDArray, state: NDArray, pressure_kPa: NDArray) -> NDArray:
    """Return exp(p0 k) (p1 + p2 r + p3 w + (p4 + p5 r + p6 w) s) + p7 k, with s = ln(1 + pressure).

    The columns of ``state`` are the fissure ratio k, dry density r and moisture w, each scaled to
    about [-1, 1].
    """
    k, r, w = state.T
    free = p[1] + p[2] * r + p[3] * w
    per_log_pressure = p[4] + p[5] * r + p[6] * w
    return np.exp(p[0] * k) * (free + per_log_pressure * np.log1p(pressure_kPa)) + p[7] * k


def fit_swelling(state: NDArray, pressure_kPa: NDArray, swelling_pct: NDArray) -> NDArray:
    """Return the coefficients with the least squared error."""
    return least_squares(
        lambda p: swelling(p, state, pressure_kPa) - swelling_pct,
        np.zeros(COEFFICIENTS),
        jac="cs",
        ftol=1e-13,
        xtol=1e-13,
    ).x
