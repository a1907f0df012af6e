"""A Gaussian process with a linear trend and a length scale for each input.

The covariance is a m(r) + b (1 + x . x') + noise, with r = |(x - x') / lengths|. Matérn's m(r) is
(1 + r + r²/3) exp(-r) in its smooth 5/2 form, and (1 + r) exp(-r) in its rough 3/2 form.
scikit-learn's is not used here because its digits depend on the processor, and it keeps its rows.
"""

from dataclasses import dataclass

import numpy as np

from gabp.arithmetic import cholesky
from gabp.arithmetic.compiling import Array, compiled
from gabp.arithmetic.elementary import exp, log
from gabp.arithmetic.gram import products
from gabp.arithmetic.inverse import inverse
from gabp.auto.members.linear import Line
from gabp.auto.pooling import pool

CENTRES_PER_ROW = 2
BLOCK_ROWS = 4000  # at a time, to bound the memory
LEAST_SCATTER = 0.02  # of a length, so that no centre repeats a value that its rows share


@dataclass(frozen=True, eq=False)
class Process:
    """y = Σ weight_n matern(|(x - centre_n) / lengths|)."""

    lengths: Array
    centres: Array
    weights: Array
    rough: bool

    def __post_init__(self) -> None:
        if self.centres.shape != (*self.weights.shape, *self.lengths.shape) or (
            self.weights.ndim != 1 or self.lengths.ndim != 1 or not (self.lengths > 0).all()
        ):
            raise ValueError("A process needs a weight per centre and a length per input.")

    def predict(self, x: Array) -> Array:
        if x.shape[1] != len(self.lengths):
            raise ValueError(f"Expected rows of {len(self.lengths)} inputs; got {x.shape[1]}.")
        points, centres = _columns(x / self.lengths), _columns(self.centres / self.lengths)
        return _predict(points, centres, self.rough, self.weights)


def fit_process(
    x: Array, y: Array, settings: Array, rough: bool, rng: np.random.Generator, most_centres: int
) -> tuple[Line, Process | None]:
    """Return the trend and the process, from all rows but without keeping any.

    The exact process has a centre at each row. This one is the "subset of regressors"
    approximation, on centres that are scattered at random about the means of pooled rows. It is
    None if too few rows differ to be pooled.
    """
    lengths, (a, b, noise) = settings[:-3], settings[-3:]
    means, deviations = pool(x / lengths, most_centres)
    cell = np.resize(np.arange(len(means)), min(CENTRES_PER_ROW * len(x), most_centres))
    centres = means
    if len(means):
        scatter = np.sqrt(3) * np.maximum(deviations[cell], LEAST_SCATTER)
        centres = means[cell] + scatter * rng.uniform(-1, 1, scatter.shape)
    centres = np.round(centres * lengths, 4)
    scaled, count = _columns(centres / lengths), len(centres)
    moments = np.zeros((count + x.shape[1] + 2,) * 2)
    for rows in np.array_split(np.arange(len(x)), 1 + len(x) // BLOCK_ROWS):
        matern = _between(_columns(x[rows] / lengths), scaled, rough)
        moments += products(np.column_stack([matern, x[rows], np.ones(len(rows)), y[rows]]))
    normal = moments[:-1, :-1].copy()
    normal[:count, :count] += noise / a * _between(scaled, scaled, rough)
    # The last term stands above the sums' rounding, and keeps exact data solvable.
    diagonal = np.concatenate([np.zeros(count), np.full(x.shape[1] + 1, noise / b)])
    diagonal += 1e-8 * noise / a + 1e-12 * len(x)
    weights = cholesky.solve(cholesky.factor(normal, diagonal), moments[-1, :-1].copy())
    line = Line(float(weights[-1]), weights[count:-1])
    return line, Process(lengths, centres, weights[:count], rough) if count else None


def likely_settings(
    x: Array, y: Array, rough: bool, rng: np.random.Generator, steps: int, batch_rows: int
) -> Array:
    """Find the most probable lengths, a, b and noise by Adam's method.

    Each step sees another batch of rows, so its cost does not grow with the table.
    """
    inputs = x.shape[1]
    length = np.sqrt(inputs / 5) * (1.5 if rough else 1)
    # Log-normal priors on the lengths, a, b and the noise, for an output of variance 1/4.
    prior = log(np.array([*[length] * inputs, 0.25, 0.075, 0.0075]))
    prior_variance = np.array([*[1.0] * inputs, 9.0, 9.0, 36.0])
    logs, mean, square = prior.copy(), np.zeros_like(prior), np.zeros_like(prior)
    mean_weight = square_weight = 0.0
    for step in range(steps):
        rows = rng.permutation(len(x))[:batch_rows]
        slope = evidence_gradient(x[rows], y[rows], exp(logs), rough)
        slope -= (logs - prior) / prior_variance
        mean, mean_weight = 0.6 * mean + 0.4 * slope, 0.6 * mean_weight + 0.4
        square, square_weight = 0.8 * square + 0.2 * slope * slope, 0.8 * square_weight + 0.2
        direction = mean / mean_weight / np.sqrt(square / square_weight + 1e-12)
        logs += 0.5 * (1 - step / steps) * direction
    return exp(logs)


def evidence_gradient(x: Array, y: Array, settings: Array, rough: bool) -> Array:
    """The log marginal likelihood's slope in the logarithms of the lengths, a, b and the noise.

    For each it is tr((alpha alpha' - K⁻¹) dK) / 2, with alpha = K⁻¹ y.
    """
    upper, parts = _factored(x, settings, rough)
    alpha, scaled = cholesky.solve(upper, y), _columns(x / settings[:-3])
    traces = _traces(scaled, alpha, inverse(upper), *parts)
    return traces * np.concatenate([np.full(len(scaled), settings[-3]), settings[-3:]])


def _columns(rows: Array) -> Array:
    return np.ascontiguousarray(rows.T)


def _factored(x: Array, settings: Array, rough: bool) -> tuple[Array, tuple[Array, Array, Array]]:
    matern, slope, linear = _covariances(_columns(x), _columns(x / settings[:-3]), rough)
    a, b, noise = settings[-3:]
    jitter = 1e-9 * (a + b * x.shape[1])  # keeps exact data and repeated rows solvable
    upper = cholesky.factor(a * matern + b * linear, np.full(len(x), noise + jitter))
    return upper, (matern, slope, linear)


@compiled
def _matern_row(point: Array, centres: Array, rough: bool, matern: Array, slope: Array) -> None:
    """Fill in the covariance with the first centres, and -(its derivative by r) / r."""
    matern[:] = 0.0
    for i in range(len(point)):
        value, column = point[i], centres[i]
        for n in range(len(matern)):
            matern[n] += (value - column[n]) * (value - column[n])
    for n in range(len(matern)):
        r = min(np.sqrt(matern[n]), 48.0)
        u = r / 64  # exp(-r) is Padé's fraction for exp(-u), squared six times
        s = u * u
        even, odd = 30240.0 + s * (3360.0 + s * 30.0), u * (15120.0 + s * (420.0 + s))
        decay = (even - odd) / (even + odd)
        for _ in range(6):
            decay *= decay
        if rough:
            slope[n], matern[n] = decay, (1 + r) * decay
        else:
            slope[n] = (1 + r) * decay * (1 / 3)
            matern[n] = (1 + r) * decay + r * r * decay * (1 / 3)


@compiled
def _between(points: Array, centres: Array, rough: bool) -> Array:
    matern, slope = np.empty((points.shape[1], centres.shape[1])), np.empty(centres.shape[1])
    for m in range(len(matern)):
        _matern_row(points[:, m], centres, rough, matern[m], slope)
    return matern


@compiled
def _covariances(x: Array, scaled: Array, rough: bool) -> tuple[Array, Array, Array]:
    size = x.shape[1]
    matern, slope, linear = np.empty((size, size)), np.empty((size, size)), np.ones((size, size))
    for m in range(size):
        _matern_row(scaled[:, m], scaled, rough, matern[m], slope[m])
        for i in range(len(x)):
            value, column, row = x[i, m], x[i], linear[m]
            for n in range(size):
                row[n] += value * column[n]
    return matern, slope, linear


@compiled
def _traces(
    scaled: Array, alpha: Array, lower_inverse: Array, matern: Array, slope: Array, linear: Array
) -> Array:
    """Sum over the lower triangle, keeping a total for each column so that the loops vectorise."""
    inputs, size = scaled.shape
    totals, weight, sums = np.zeros((inputs + 3, size)), np.empty(size), np.zeros(inputs + 3)
    for m in range(size):
        for n in range(m + 1):
            weight[n] = alpha[m] * alpha[n] - lower_inverse[m, n]
        weight[m] /= 2
        totals[-1, m] = weight[m]
        for n in range(m + 1):
            totals[inputs, n] += weight[n] * matern[m, n]
            totals[inputs + 1, n] += weight[n] * linear[m, n]
            weight[n] *= slope[m, n]
        for i in range(inputs):
            value, column, total = scaled[i, m], scaled[i], totals[i]
            for n in range(m + 1):
                total[n] += weight[n] * (value - column[n]) * (value - column[n])
    for i in range(len(sums)):
        for n in range(size):
            sums[i] += totals[i, n]
    return sums


@compiled
def _predict(x: Array, centres: Array, rough: bool, weights: Array) -> Array:
    total, matern, slope = np.zeros(x.shape[1]), np.empty(512), np.empty(512)
    for start in range(0, len(total), 512):
        block, part = x[:, start : start + 512].copy(), total[start : start + 512]
        for m in range(len(weights)):
            _matern_row(centres[:, m], block, rough, matern[: len(part)], slope[: len(part)])
            for n in range(len(part)):
                part[n] += weights[m] * matern[n]
    return total
