"""Where the training rows lie, and how far a new row is from them."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from gabp.arithmetic import cholesky
from gabp.arithmetic.compiling import Array, compiled
from gabp.arithmetic.gram import products
from gabp.arithmetic.inverse import inverse_factor
from gabp.auto.levels import Levels
from gabp.auto.pooling import pool
from gabp.learn.logarithms import log_floor, with_logarithms

MOST_CENTRES = 500
ADDED_VARIANCE = 0.1  # so that a step off an exact relation between inputs is long, and finite
USUAL_SHARE = 0.99
LEAST_DISTANCE = 0.01  # the centres are rounded to this


@dataclass(frozen=True, eq=False)
class Domain:
    """The means of pooled training rows, and a measure of distance from them.

    Inputs are in logarithms where those suit, and standardised. The distance is Mahalanobis's, so
    a step against the inputs' correlation counts for more than a step along it. A row is unlike
    the training rows if it is further from the nearest of the `centres` than that one's `reach`.
    `levels` are those of a factorial design, if they were held out in turn.
    """

    log_floors: Array
    means: Array
    deviations: Array
    whitening: Array
    centres: Array
    reaches: Array
    levels: Levels = ()

    def __post_init__(self) -> None:
        size, count = len(self.means), len(self.reaches)
        if self.whitening.shape != (size, size) or self.centres.shape != (count, size):
            raise ValueError("A domain needs a reach for each centre, and a value for each input.")

    def standardised(self, x: Array) -> Array:
        if x.shape[1] != len(self.means):
            raise ValueError(f"Expected rows of {len(self.means)} inputs; got {x.shape[1]}.")
        return (with_logarithms(x, self.log_floors) - self.means) / self.deviations

    def nearest(self, x: Array) -> tuple[Array, NDArray[np.int64]]:
        """Return each row's distance from the nearest centre, and that centre's number."""
        points = _times(self.whitening, np.ascontiguousarray(self.standardised(x).T))
        return _nearest(points, _times(self.whitening, np.ascontiguousarray(self.centres.T)))

    def unlike(self, x: Array) -> NDArray[np.bool_]:
        """In each row that is beyond reach, mark the features that differ most from its centre."""
        distance, centre = self.nearest(x)
        steps = np.abs(self.standardised(x) - self.centres[centre])
        largest = steps >= steps.max(axis=1, keepdims=True) / 2
        return largest & (distance > self.reaches[centre])[:, None]

    def reaching(self, x: Array, held_out: Array) -> "Domain":
        """Return the domain that reaches every training row, and nearly every held-out distance."""
        usual = np.quantile(held_out, USUAL_SHARE, method="higher")
        distance, centre = self.nearest(x)
        reaches = np.full(len(self.centres), usual)
        # In whole steps, so that a reach does not give one row's distance away.
        np.maximum.at(reaches, centre, usual * np.ceil(distance / usual))
        return replace(self, reaches=reaches)


def fit_domain(x: Array, levels: Levels = ()) -> Domain:
    """Summarise the rows. The domain has no bounds until `Domain.reaching` sets them."""
    floors = np.array([log_floor(column) for column in x.T])
    logged = with_logarithms(x, floors)
    means = logged.mean(axis=0)
    deviations = np.where(np.ptp(logged, axis=0) > 0, logged.std(axis=0), 1.0)
    points = (logged - means) / deviations
    upper = cholesky.factor(products(points) / len(x), np.full(x.shape[1], ADDED_VARIANCE))
    centres = np.round(pool(points, MOST_CENTRES)[0], 2)
    if not len(centres):
        centres = np.zeros((1, x.shape[1]))
    reaches = np.full(len(centres), np.inf)
    return Domain(floors, means, deviations, inverse_factor(upper), centres, reaches, levels)


@compiled
def _times(matrix: Array, columns: Array) -> Array:
    result = np.zeros(columns.shape)
    for i in range(len(matrix)):
        for j in range(len(matrix)):
            factor, row, total = matrix[i, j], columns[j], result[i]
            for n in range(len(row)):
                total[n] += factor * row[n]
    return result


@compiled
def _nearest(points: Array, centres: Array) -> tuple[Array, NDArray[np.int64]]:
    distances, numbers = np.empty(points.shape[1]), np.zeros(points.shape[1], np.int64)
    squares = np.empty(centres.shape[1])
    for n in range(points.shape[1]):
        squares[:] = 0.0
        for i in range(len(points)):
            value, row = points[i, n], centres[i]
            for m in range(len(squares)):
                squares[m] += (value - row[m]) * (value - row[m])
        for m in range(len(squares)):
            if squares[m] < squares[numbers[n]]:
                numbers[n] = m
        distances[n] = max(np.sqrt(squares[numbers[n]]), LEAST_DISTANCE)
    return distances, numbers
