"""Prediction intervals from the errors of held-out rows."""

import math
from dataclasses import dataclass

import numpy as np

from gabp.arithmetic.compiling import Array
from gabp.auto.spread import Forecast, Spread, fit_spread
from gabp.auto.trials import Scheme


@dataclass(frozen=True, eq=False)
class Calibration:
    """The sorted scores |error| / spread of rows that were held out."""

    spread: Spread
    scores: Array

    def __post_init__(self) -> None:
        if self.scores.ndim != 1 or (np.diff(self.scores, prepend=0) < 0).any():
            raise ValueError("The scores must be a rising list of sizes.")

    def reach(self, forecast: Forecast, level: float) -> Array:
        """Return the spread times the ceil((n + 1) level)-th smallest of the n scores."""
        rank = max(math.ceil(round((len(self.scores) + 1) * level, 9)), 1)
        if rank > len(self.scores):
            raise ValueError(
                f"A level of {level} needs {math.ceil(round(level / (1 - level), 6))} training "
                f"rows to have been held out; this model had {len(self.scores)}."
            )
        return self.scores[rank - 1] * self.spread.of(forecast)

    def interval(self, predicted: Array, reach: Array) -> tuple[Array, Array]:
        low, high = predicted - reach, predicted + reach
        # Errors shrink towards zero only for a target that cannot cross it.
        if self.spread.growth.power:
            low = np.where(predicted > 0, np.maximum(low, 0), low)
            high = np.where(predicted < 0, np.minimum(high, 0), high)
        return low, high


def calibrate(y: Array, forecast: Forecast, scheme: Scheme, least: int) -> Calibration:
    """Score the forecasts for a scheme's rows, repeating the scores until there are `least`."""
    spread = fit_spread(y, forecast, scheme.sets)
    scores = scheme.allowance * np.abs(y - forecast.predicted) / spread.of(forecast)
    return Calibration(spread, np.sort(np.repeat(scores, -(-least // len(scores)))))
