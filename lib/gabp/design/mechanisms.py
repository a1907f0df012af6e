"""An output that is the worst of several mechanisms, as a safety factor or a peak stress is.

One smooth surface cannot follow the creases where the governing mechanism changes, and the
cheapest design usually lies in one. So the runs are shared out among a few nearly plane surfaces.
Each passes through its own runs, and stays on the safe side of the others.
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import log_ndtr

from gabp.arithmetic.compiling import Array
from gabp.design.kriging import usual_slopes
from gabp.design.scales import Scale
from gabp.design.surfaces import Kernel, Surface

_MOST = 5
_BEAM = 30
#: The variance of a mechanism's level, beside that of a trend.
_LEVEL = 1.0


@dataclass(frozen=True)
class Mechanisms:
    """Surfaces on one scale, and the log-likelihood of the values' differences."""

    scale: Scale
    surfaces: list[Surface]
    evidence: float


def split(features: Array, values: Array, scale: Scale, worse: int, widths: Array) -> Mechanisms:
    """Return the likeliest mechanisms. The largest governs if ``worse`` is 1, the least if -1."""
    targets, slopes = worse * scale.apply(values), usual_slopes(widths)
    size = _trend_size(features[0] * slopes, targets)
    standard = (targets - targets[0]) / size
    trials = []
    for amplitude in [1e-3, 3e-2]:
        plainness = np.full(len(widths), 0.0 if scale.side else 1.0)
        kernel = Kernel(
            plainness,
            slopes,
            0.7 * np.sqrt(slopes),
            amplitude,
            1e-5 * amplitude,
        )
        matrix = kernel.matrix(features) + _LEVEL
        trials.append((*_share_out(matrix, standard), kernel, matrix))
    score, owners, kernel, matrix = max(trials, key=lambda trial: trial[0])
    surfaces = []
    for owner in np.unique(owners):
        rows, seen, doubts = _observations(matrix, standard, owners == owner)
        seen = worse * (targets[0] + size * seen)
        surfaces.append(Surface(kernel, features[:, rows], seen, size**2, doubts))
    # As in `krige`, the first value only sets the level.
    score += math.log(2 * math.pi * _LEVEL) / 2
    evidence = score + (len(values) - 1) * (scale.log_slope(values) - math.log(size)) - scale.doubt
    return Mechanisms(scale, surfaces, evidence)


def _trend_size(inputs: Array, targets: Array) -> float:
    """Return the size of slope that would explain the differences between neighbouring runs."""
    distances = np.linalg.norm(inputs[:, None] - inputs, axis=-1)
    slopes = (targets[:, None] - targets) / (distances + 1e-3)
    return 1.5 * float(np.sqrt((slopes**2).mean()))


def _share_out(matrix: Array, targets: Array) -> tuple[float, np.ndarray]:
    """Give each run in turn to a mechanism, and keep the likeliest ways. Return the best.

    The arrays have an axis for the ways kept, one for the mechanisms, and one or two for the runs.
    """
    count, mechanisms = len(targets), np.arange(_MOST)
    means = np.zeros((1, _MOST, count))
    variances = np.tile(matrix.diagonal(), (1, _MOST, 1))
    # The rows of each mechanism's Cholesky factor, which is zero for the runs of the others.
    factors = np.zeros((1, count, count))
    owners, fits = np.zeros((1, 0), dtype=int), np.zeros(1)
    for run in range(count):
        owned = owners[:, None, :] == mechanisms[:, None]
        sizes = owned.sum(axis=-1)
        columns = matrix[run] - (owned * factors[:, None, :run, run]) @ factors[:, :run]
        deviations = np.sqrt(np.maximum(columns[..., run], 1e-12))
        rows = columns / deviations[..., None]
        scores = (targets[run] - means[..., run]) / deviations
        new_means, new_variances = means + rows * scores[..., None], variances - rows**2
        # A run more probably joins a mechanism that has many, as in a Chinese restaurant process.
        joining = np.log(np.where(sizes > 0, sizes, 1.0) / (run + 1))
        new_fits = fits[:, None] + joining - scores**2 / 2 - np.log(deviations * math.tau**0.5)
        others = np.concatenate([~owned, np.ones((*sizes.shape, 1), dtype=bool)], axis=-1)
        idle = _safe_side(targets, means, variances, others) * (sizes > 0)
        active = _safe_side(targets, new_means, new_variances, ~owned)
        totals = new_fits + active + idle.sum(axis=1, keepdims=True) - idle
        totals[mechanisms > (sizes > 0).sum(axis=1, keepdims=True)] = -np.inf
        kept = np.argsort(-totals, axis=None)[: min(_BEAM, np.isfinite(totals).sum())]
        way, owner = np.unravel_index(kept, totals.shape)
        means, variances, factors = means[way], variances[way], factors[way]
        ways = np.arange(len(way))
        means[ways, owner], variances[ways, owner] = (
            new_means[way, owner],
            new_variances[way, owner],
        )
        factors[:, run] = rows[way, owner]
        owners, fits = np.column_stack([owners[way], owner]), new_fits[way, owner]
    return float(totals.max()), owners[0]


def _safe_side(targets: Array, means: Array, variances: Array, others: np.ndarray) -> Array:
    """Return the log-chance that a mechanism is below the others' runs, by the least likely."""
    seen = others.shape[-1]
    scores = (targets[:seen] - means[..., :seen]) / np.sqrt(
        np.maximum(variances[..., :seen], 1e-12)
    )
    return log_ndtr(np.min(scores, axis=-1, where=others, initial=10.0))


def _observations(
    matrix: Array, targets: Array, owned: np.ndarray
) -> tuple[list[int], Array, Array]:
    """Return the runs that inform one mechanism, the value seen at each, and its extra variance.

    Another mechanism's run says only that this one is lower. It is replaced by the noisy value
    that moves the mean and the variance there as much, which is assumed-density filtering.
    """
    mean, covariance = np.zeros(len(targets)), matrix.copy()
    rows, seen, doubts = [], [], []

    def observe(row: int, value: float, doubt: float) -> None:
        gain = covariance[row] / max(covariance[row, row] + doubt, 1e-12)
        mean[:] += gain * (value - mean[row])
        covariance[:] -= np.outer(gain, covariance[row])
        rows.append(row)
        seen.append(value)
        doubts.append(doubt)

    for row in np.flatnonzero(owned).tolist():
        observe(row, targets[row], 0.0)
    for _ in range(int((~owned).sum())):
        deviations = np.sqrt(np.maximum(covariance.diagonal(), 1e-12))
        scores = (targets - mean) / deviations
        scores[rows] = np.inf
        row = int(scores.argmin())
        if scores[row] > 3:
            break
        score = max(scores[row], -30)
        hazard = math.exp(-(score**2) / 2 - log_ndtr(score)) / math.tau**0.5
        shrinking = hazard * (hazard + score)
        value = targets[row] - deviations[row] * (score + hazard / shrinking)
        observe(row, value, deviations[row] ** 2 * (1 / shrinking - 1))
    return rows, np.array(seen), np.array(doubts)
