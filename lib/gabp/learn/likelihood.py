"""The likeliest settings of the comparison Gaussian process.

scikit-learn's own search builds an array of rows² × inputs numbers at every step. This one takes
the same steps, but finds each gradient from one product of matrices.
"""

import numpy as np
from scipy.linalg import cho_solve, lapack
from scipy.optimize import minimize
from scipy.spatial.distance import cdist

JITTER = 1e-10  # scikit-learn's alpha


def likeliest(start: np.ndarray, bounds: np.ndarray, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Search from `start` for the logarithms that make `misfit` least."""
    return minimize(misfit, start, (x, y), method="L-BFGS-B", jac=True, bounds=bounds).x


def misfit(logs: np.ndarray, x: np.ndarray, y: np.ndarray) -> tuple[float, np.ndarray]:
    """Return minus the log marginal likelihood, and its gradient.

    `logs` are the logarithms of c, each length l and the noise, in the covariance
    ``K = c exp(-|(x - x') / l|² / 2) + noise I``. The likelihood's slope in each of them is
    ``tr((alpha alpha' - K⁻¹) dK) / 2``, with ``alpha = K⁻¹ y``.
    """
    scaled, noise = x / np.exp(logs[1:-1]), np.exp(logs[-1])
    signal = np.exp(logs[0] - cdist(scaled, scaled, "sqeuclidean") / 2)
    covariance = signal.copy()
    covariance[np.diag_indices(len(y))] += noise + JITTER
    # LAPACK works in place on a transpose, which is the same matrix.
    factor, failed = lapack.dpotrf(covariance.T, lower=True, overwrite_a=True)
    if failed:
        return np.inf, np.zeros(len(logs))
    alpha = cho_solve((factor, True), y, check_finite=False)
    value = y @ alpha / 2 + np.log(factor.diagonal()).sum() + len(y) * np.log(2 * np.pi) / 2

    half = lapack.dpotri(factor, lower=True, overwrite_c=True)[0]  # one triangle of K⁻¹
    half[np.diag_indices(len(y))] /= 2
    weights = np.outer(alpha, alpha)
    weights -= half
    weights -= half.T
    by_noise = noise * weights.trace() / 2
    weights *= signal
    totals = weights.sum(axis=1)
    # Σ w_mn (s_m - s_n)² / 2, multiplied out.
    by_lengths = totals @ scaled**2 - (scaled * (weights @ scaled)).sum(axis=0)
    return value, -np.array([totals.sum() / 2, *by_lengths, by_noise])
