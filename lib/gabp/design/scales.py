"""The scales on which an output may be modelled: plain, or logarithms about some origin."""

import math
from dataclasses import dataclass

import numpy as np

from gabp.arithmetic.compiling import Array


@dataclass(frozen=True)
class Scale:
    """A rising function of an output: the logarithm of its distance from ``origin``, or itself.

    Attributes
    ----------
    side : {1, -1, 0}
        Whether the values lie above the origin or below it. 0 is the plain scale.
    doubt : float
        How much better than the usual scale it must fit to be chosen, as a log-likelihood.
    adjustable : bool
        Whether the origin is a guess, which a fit may move.
    """

    side: int
    origin: float = 0.0
    doubt: float = 0.0
    adjustable: bool = False

    def apply(self, values: Array) -> Array:
        """Return values on this scale. Those beyond the origin are infinite."""
        if not self.side:
            return values
        with np.errstate(divide="ignore"):
            return self.side * np.log(np.maximum(self.side * (values - self.origin), 0))

    def log_slope(self, values: Array) -> float:
        """Return the mean logarithm of the scale's slope, which makes likelihoods comparable.

        Equal values count once, or a scale would gain by being steep where they lie.
        """
        return -float(np.log(np.abs(np.unique(values) - self.origin)).mean()) if self.side else 0.0


def span(values: Array, low: float, high: float) -> tuple[float, float]:
    """Return the range of the values, widened to reach the allowed ones."""
    return min(values.min(), high), max(values.max(), low)


def candidate_scales(values: Array, low: float, high: float) -> list[Scale]:
    """Return the scales worth trying for an output with these values and limits, usual first.

    Engineering outputs are often near a power law, so plain logarithms are favoured. A limit of
    zero hints at ``demand / capacity - 1`` or ``demand - capacity``, which have other origins.
    """
    least, most = span(values, low, high)
    limits = [limit for limit in (low, high) if math.isfinite(limit)]
    scales = [Scale(0, doubt=2.0)]
    for side, edge in ((1, least), (-1, most)):
        if side * edge > 0 and any(side * limit > 0 for limit in limits):
            scales.append(Scale(side))
        if limits == [0] and side * edge > -1:
            scales.append(Scale(side, -side, doubt=1.0))
        for gap in (0.02, 0.1, 0.5):
            origin = edge - side * gap * (most - least)
            if side * (edge - origin) > 0 and any(side * (limit - origin) > 0 for limit in limits):
                scales.append(
                    Scale(
                        side,
                        origin,
                        3.0 if limits == [0] else 6.0,
                        adjustable=True,
                    )
                )
    return sorted(scales, key=lambda scale: scale.doubt)
