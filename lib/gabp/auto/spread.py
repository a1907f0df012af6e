"""The size of error to expect for a row, up to a factor."""

from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from numpy.typing import NDArray

from gabp.arithmetic.compiling import Array
from gabp.arithmetic.elementary import exp, log
from gabp.learn.logarithms import common_sign

Mask = NDArray[np.bool_]

POWERS = 0.0, 0.25, 0.5, 0.75, 1.0
WIDENING_POWERS = 0.25, 0.5, 0.75, 1.0, 1.5
BIN_ROWS, MOST_BINS, MOST_TRENDS = 40, 6, 3


@dataclass(frozen=True, eq=False)
class Forecast:
    """Predictions for the rows `x`, with all else that their errors may depend on."""

    x: Array
    predicted: Array
    gaps: Mask
    distances: Array
    disagreement: Array
    between: Array  # how far each row is from a design's levels, from 0 to 1


@dataclass(frozen=True)
class Growth:
    """max(|prediction|, floor)^power: absolute errors for a power of 0, and relative ones for 1."""

    power: float
    floor: float

    def of(self, predicted: Array) -> Array:
        return exp(self.power * log(np.maximum(np.abs(predicted), self.floor)))


@dataclass(frozen=True, eq=False)
class Trend:
    """A factor that follows one feature: straight between the `knots`, and level beyond them."""

    column: int
    knots: Array
    factors: Array

    def __post_init__(self) -> None:
        if not (self.factors > 0).all():
            raise ValueError("A trend's factors must be positive.")

    def of(self, x: Array) -> Array:
        return np.interp(x[:, self.column], self.knots, self.factors)


@dataclass(frozen=True)
class Widening:
    """(1 + value / scale)^power"""

    scale: float
    power: float

    def of(self, values: Array) -> Array:
        return exp(self.power * log(1 + values / self.scale))


@dataclass(frozen=True, eq=False)
class Spread:
    """The product of the parts that it has. A row with a missing input has `gap_factor` too.

    Few errors were seen beyond the distance `furthest`, so there the spread also grows in
    proportion to the distance, and the members' disagreement is added to it.
    """

    growth: Growth
    gap_factor: float = 1.0
    trends: tuple[Trend, ...] = ()
    with_distance: Widening | None = None
    with_disagreement: Widening | None = None
    furthest: float | None = None

    def of(self, forecast: Forecast) -> Array:
        size = self.growth.of(forecast.predicted) * np.where(forecast.gaps, self.gap_factor, 1.0)
        for trend in self.trends:
            size *= trend.of(forecast.x)
        if self.with_disagreement is not None:
            size *= self.with_disagreement.of(forecast.disagreement / size)
        if self.with_distance is not None:
            size *= self.with_distance.of(forecast.distances)
        if self.furthest is not None:
            beyond = np.maximum(forecast.distances / self.furthest, 1)
            size = beyond * (size + (2 - 2 / beyond) * forecast.disagreement)
        return size


def fit_growth(y: Array, predicted: Array) -> Growth:
    """Choose between absolute errors and relative ones, for a target of one sign."""
    errors = np.abs(y - predicted)
    if not errors.any() or not common_sign(y):
        return Growth(0.0, 1.0)
    growths = [Growth(power, float(np.abs(y).min())) for power in POWERS]
    return min(growths, key=lambda growth: _misfit(errors, growth.of(predicted)))


def fit_spread(y: Array, forecast: Forecast, sets: int) -> Spread:
    """Fit each part in turn to the errors of held-out rows, which form `sets` of related ones."""
    errors = np.abs(y - forecast.predicted)
    spread = Spread(fit_growth(y, forecast.predicted))
    if not errors.any():
        return spread
    spread = replace(spread, gap_factor=_gap_factor(errors / spread.of(forecast), forecast.gaps))
    for _ in range(MOST_TRENDS):
        trend = _clearest_trend(errors / spread.of(forecast), forecast.x, sets)
        if trend is None:
            break
        spread = replace(spread, trends=(*spread.trends, trend))
    size = spread.of(forecast)
    disagreement = forecast.disagreement / size
    # Members that agree far more closely than they err say little by a small difference.
    scale = max(float(np.median(disagreement)), 0.1 * float((errors / size).mean()))
    by_disagreement = {w: w.of(disagreement) for w in _widenings(scale)}
    by_distance = {w: w.of(forecast.distances) for w in _widenings(np.median(forecast.distances))}
    first, second = min(
        product(by_distance, by_disagreement),
        key=lambda pair: _misfit(errors, size * by_distance[pair[0]] * by_disagreement[pair[1]]),
    )
    furthest = float(np.quantile(forecast.distances, 0.99))
    return replace(spread, with_distance=first, with_disagreement=second, furthest=furthest)


def _widenings(scale: float) -> list[Widening]:
    return [Widening(float(scale), power) for power in WIDENING_POWERS]


def _misfit(errors: Array, sizes: Array) -> float:
    """Minus the mean log-likelihood of Laplace errors, whose scale is a multiple of `sizes`."""
    return float(log((errors / sizes).mean()) + log(sizes).mean())


def _gap_factor(scores: Array, gaps: Mask) -> float:
    if not gaps.any():
        return 1.0
    # Each mean counts one typical row more, so that it exists and one row cannot set it.
    with_gaps, without = ((scores[r].sum() + scores.mean()) / (r.sum() + 1) for r in (gaps, ~gaps))
    return max(float(with_gaps / without), 1.0)


def _clearest_trend(scores: Array, x: Array, sets: int) -> Trend | None:
    """Return the trend that explains the scores' sizes best, if it does so beyond chance."""
    bins = min(max(sets // BIN_ROWS, 2), MOST_BINS)
    scores = np.minimum(scores, np.quantile(scores, 0.99)) + 1e-6 * scores.mean()
    scores /= scores.mean()
    trends = [_trend(scores, x, k, bins) for k in range(x.shape[1]) if np.ptp(x[:, k])]
    gains = [-sets * _misfit(scores, trend.of(x)) for trend in trends]
    # The gain of an idle feature is about var(scores) χ² / 2, and the best of many is taken.
    if not trends or max(gains) <= scores.var() * (bins + 2 + log(np.array(len(trends)))):
        return None
    return trends[int(np.argmax(gains))]


def _trend(scores: Array, x: Array, column: int, bins: int) -> Trend:
    values = x[:, column]
    edges = np.unique(np.quantile(values, np.arange(1, bins) / bins))
    # A value that many rows share falls on an edge, and gets a bin of its own.
    places = np.searchsorted(edges, values) + np.searchsorted(edges, values, side="right")
    shared = np.bincount(places)[places] >= len(values) / bins / 2
    bin_of = np.unique(np.where(shared, places, places // 2 * 2), return_inverse=True)[1]
    counts = np.bincount(bin_of)
    # Five typical rows more keep a small bin from setting its own factor.
    factors = (np.bincount(bin_of, scores) + 5) / (counts + 5)
    knots = np.bincount(bin_of, values) / counts
    if len(knots) > 1:  # a scatter that rises towards an end goes on rising to the last row
        ends = np.array([values.min(), values.max()])
        outer, inner = [0, -1], [1, -2]
        steps = np.minimum((ends - knots[outer]) / (knots[outer] - knots[inner]), 1)
        first, last = factors[outer] + steps * np.maximum(factors[outer] - factors[inner], 0)
        knots, factors = np.r_[ends[0], knots, ends[1]], np.r_[first, factors, last]
    return Trend(column, knots, factors)
