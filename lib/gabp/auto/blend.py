"""The members for one output, and how their votes make a prediction."""

from dataclasses import dataclass, replace

import numpy as np

from gabp.arithmetic.compiling import Array
from gabp.arithmetic.gram import products
from gabp.auto.contest import Contest
from gabp.auto.intervals import Calibration, calibrate
from gabp.auto.jury import Jury, Ramp, trust_in
from gabp.auto.members.linear import Line
from gabp.auto.members.member import Member
from gabp.auto.spread import Forecast, Mask
from gabp.auto.trials import Scheme
from gabp.learn.logarithms import common_sign
from gabp.learn.network.kernels import dot

# Weights are pulled towards sharing, as if this many more rows had shown unrelated errors.
PRIOR_ROWS = 20
MIN_WEIGHT = 0.01


@dataclass(frozen=True, eq=False)
class NewSeries:
    """The errors for held-out series or levels, and their `share` at each distance."""

    calibration: Calibration
    share: Ramp


@dataclass(frozen=True, eq=False)
class Blend:
    """y = Σ weight × member(x), as checked by a `jury`, and what its errors have been.

    If series were inferred, `calibration` has the errors for random rows. A blend from a version 1
    file has no jury.
    """

    weights: Array
    members: list[Member]
    jury: Jury | None
    calibration: Calibration
    new_series: NewSeries | None

    def forecast(self, x: Array, gaps: Mask, distances: Array, between: Array) -> Forecast:
        votes = np.column_stack([member.predict(x) for member in self.members])
        return _forecast(self.weights, self.jury, votes, x, gaps, distances, between)

    def reach(self, forecast: Forecast, level: float) -> Array:
        """Return half of each interval's width."""
        near = self.calibration.reach(forecast, level)
        if self.new_series is None:
            return near
        share = np.maximum(self.new_series.share.of(forecast.distances), forecast.between)
        far = np.maximum(self.new_series.calibration.reach(forecast, level), near)
        return near + share * (far - near)


def fit_blend(contest: Contest, schemes: list[Scheme]) -> Blend:
    """Try the candidates, weigh those that stay in, and fit them on every row.

    The first scheme of trials sets the weights. The last, which holds out whole series if there
    are any, sets the jury's trust.
    """
    votes = contest.run(schemes)
    first, last = votes[0], votes[-1]
    usual = 0.9 if len(schemes) == 1 else 0.6
    near = float(np.quantile(first.distances, 1.0 if schemes[-1].levels else usual))
    # Intervals widen sooner than the consensus takes over, since a narrow one is the worse fault.
    sooner, later = np.quantile(last.distances, [0.25, 0.75]).tolist()
    sign = common_sign(contest.y) if first.growth().power else 0
    trust = trust_in(last.errors(), contest.blocs(), schemes[-1].by_series)
    jury = Jury(trust, Ramp(near, max(later, 1.5 * near)), sign)
    weights = blend_weights(replace(first, values=jury.hear(first.values)[1]).errors())
    calibrations = []
    for held, scheme in zip(votes, schemes, strict=True):
        between = np.full(len(held.y), 1.0 if scheme.levels else 0.0)
        forecast = _forecast(weights, jury, held.values, held.x, held.gaps, held.distances, between)
        least = len(first.y) if scheme.levels else 1
        calibrations.append(calibrate(held.y, forecast, scheme, least))
    new_series = None
    if len(schemes) > 1:
        new_series = NewSeries(calibrations[1], Ramp(near, max(sooner, 1.2 * near)))
    return Blend(weights, contest.members(), jury, calibrations[0], new_series)


def _forecast(
    weights: Array,
    jury: Jury | None,
    votes: Array,
    x: Array,
    gaps: Mask,
    distances: Array,
    between: Array,
) -> Forecast:
    if jury is None:
        predicted = Line(0.0, weights).predict(votes)
        return Forecast(x, predicted, gaps, distances, np.zeros(len(x)), between)
    consensus, votes = jury.hear(votes)
    weighted = Line(0.0, weights).predict(votes)
    predicted = weighted + np.maximum(jury.share.of(distances), between) * (consensus - weighted)
    disagreement = Line(0.0, jury.trust).predict(np.abs(votes - consensus[:, None]))
    return Forecast(x, predicted, gaps, distances, disagreement, between)


def blend_weights(errors: Array) -> Array:
    """Return the weights w >= 0, summing to 1, that minimise w'(E'E + prior)w.

    That is the solution of min v'Gv / 2 - Σv over v >= 0, scaled, and is found a weight at a time.

    Examples
    --------
    >>> blend_weights(np.array([[1.0, -1.0, 90.0], [-2.0, 2.0, 70.0]])).round(3).tolist()
    [0.5, 0.5, 0.0]
    """
    gram = products(errors / (np.abs(errors).max() or 1.0))
    diagonal = np.diag(gram).copy()
    if diagonal.min() < 1e-200:
        return np.eye(len(diagonal))[diagonal.argmin()]
    gram += np.diag(diagonal * max(PRIOR_ROWS / len(errors), 0.01))
    weights = np.zeros(len(diagonal))
    for _ in range(500):
        for k, row in enumerate(gram):
            weights[k] = max(weights[k] + (1 - dot(row, weights)) / row[k], 0.0)
    weights[weights < MIN_WEIGHT * weights.sum()] = 0
    return weights / weights.sum()
