"""What the runs so far say of any design: its margin to each limit, and whether it will run."""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtr
from sklearn.svm import SVC

from gabp.arithmetic.compiling import Array
from gabp.design.history import History
from gabp.design.kriging import krige
from gabp.design.mechanisms import split
from gabp.design.scales import Scale, candidate_scales, span
from gabp.design.surfaces import Surface, Surfaces, squared_distances

#: A model is fitted to this many runs nearest the best, and one more for each variable.
_NEAREST = 60
#: Mechanisms have no settings to fit, so they are allowed this much less log-likelihood.
_HANDICAP = 10.0
#: The margin at a run that worked beside one that failed, and how uncertain that edge is.
_EDGE_MARGIN, _EDGE_DEVIATION = 0.1, 0.04
#: Student's t with this many degrees of freedom allows for a model that is simply wrong.
_FREEDOM = 4


@dataclass(frozen=True)
class Side:
    """One surface against one limit. ``factor`` turns its excess over the limit into a margin."""

    output: int
    limit: float
    scale: Scale
    surface: Surface
    factor: float

    def place(self, value: float) -> float:
        """Return a value of the output on the surface's scale."""
        return float(self.scale.apply(np.array(value)))


class Forecast:
    """Kriging of every limited output, ``tuned`` or not as in `krige`.

    Its margins have a column for each of ``sides``, as a share of the output's range over the runs.
    If runs have failed, a last column is positive on the side of those that worked.
    """

    def __init__(self, history: History, tuned: bool = True) -> None:
        self.space, self._tuned = history.space, tuned
        self._origin = self.space.features(history.centre[None])
        outputs = range(len(self.space.problem.outputs))
        self.sides = [side for output in outputs for side in self._fit(history, output)]
        self._surfaces = Surfaces([side.surface for side in self.sides])
        self._limits = np.array([side.place(side.limit) for side in self.sides])
        self._factors = np.array([side.factor for side in self.sides])
        self._edge = _Edge(history) if history.failed.any() else None

    def _features(self, points: Array) -> Array:
        return self.space.features(points) - self._origin

    def _fit(self, history: History, output: int) -> list[Side]:
        low, high = self.space.problem.low[output], self.space.problem.high[output]
        if np.isinf([low, high]).all():
            return []
        known = history.by_distance[np.isfinite(history.results[history.by_distance, output])]
        rows = known[: _NEAREST + self.space.size]
        features, values = self._features(history.points[rows]), history.results[rows, output]
        passed = (values >= low) & (values <= high)
        if _is_flat_where_it_passes(values, passed, low, high):
            if self._tuned and len(set(values[~passed])) > self.space.size + 1:
                features, values = features[:, ~passed], values[~passed]
            else:
                values, low, high = np.where(passed, 1.0, -1.0), 0.0, np.inf
        fit = krige(features, values, low, high, self.space.widths(), self._tuned)
        models = {1: (fit.scale, [fit.surface]), -1: (fit.scale, [fit.surface])}
        if len(values) > self.space.size + 2 and np.isfinite(fit.evidence):
            worse = 1 if high - values[0] < values[0] - low else -1
            usual = candidate_scales(values, low, high)[0]
            parts = split(features, values, usual, worse, self.space.widths())
            if len(parts.surfaces) > 1 and parts.evidence + _HANDICAP > fit.evidence:
                models[worse] = parts.scale, parts.surfaces
        sides = []
        for outwards, limit in ((-1, low), (1, high)):
            scale, surfaces = models[outwards]
            if np.isfinite(scale.apply(np.array(limit))):
                spread = np.ptp(scale.apply(np.array(span(values, low, high)))) or abs(limit) or 1
                sides += [Side(output, limit, scale, each, -outwards / spread) for each in surfaces]
        return sides

    def margins(self, points: Array) -> Array:
        """Return the expected margins, with a row for each point. Negative misses the limit."""
        margins = (self._surfaces.means(self._features(points)) - self._limits) * self._factors
        if self._edge is None:
            return margins
        return np.column_stack([margins, _EDGE_MARGIN * self._edge.side(points)])

    def deviations(self, points: Array) -> Array:
        """Return the standard deviations of the margins."""
        deviations = self._surfaces.deviations(self._features(points)) * np.abs(self._factors)
        if self._edge is None:
            return deviations
        return np.column_stack([deviations, np.full(len(points), _EDGE_DEVIATION)])

    def log_chances(self, points: Array, caution: float = 1.0, blur: float = 1e-12) -> Array:
        """Return the logarithm of each point's chance to meet every limit.

        The deviations are multiplied by ``caution``, and ``blur`` is added to them.
        """
        scores = self.margins(points) / (caution * self.deviations(points) + blur)
        return np.log(stdtr(_FREEDOM, scores) + 1e-300).sum(axis=1)

    def easing(self, output: int, limit: float, relaxed: float) -> Array:
        """Return what each margin gains if one limit is moved."""
        gains = np.zeros(len(self.sides) + (self._edge is not None))
        for column, side in enumerate(self.sides):
            if (side.output, side.limit) == (output, limit):
                gains[column] = min(side.factor * (side.place(limit) - side.place(relaxed)), 1e3)
        return np.maximum(gains, 0)


def _is_flat_where_it_passes(values: Array, passed: np.ndarray, low: float, high: float) -> bool:
    """Return whether an output sits on its limit whenever it passes: a flag, or a yielded area.

    Its passing runs then give no slope. It is modelled from the others, or as pass and fail alone.
    """
    passing = set(values[passed].tolist())
    is_flag = set(values.tolist()) <= {0, 1}
    return passing in ({low}, {high}) and (is_flag or passing == {0})


class _Edge:
    """The widest boundary between the runs that worked and those that failed."""

    def __init__(self, history: History) -> None:
        worked, failed = (
            history.by_distance[history.failed[history.by_distance] == kind][:_NEAREST]
            for kind in (False, True)
        )
        rows = np.concatenate([worked, failed])
        self._points = history.points[rows]
        machine = SVC(C=1e4, kernel="precomputed")
        machine.fit(self._kernel(self._points), ~history.failed[rows])
        self._points = self._points[machine.support_]
        self._weights, self._level = machine.dual_coef_[0], machine.intercept_[0]

    def _kernel(self, points: Array) -> Array:
        # A power of distance has no width to choose: it suits a plane edge and a small hole alike.
        return -((squared_distances(points, self._points) + 1e-8) ** 0.75)

    def side(self, points: Array) -> Array:
        """Return about 1 at the nearest runs that worked, and -1 at the nearest that failed."""
        return self._kernel(points) @ self._weights + self._level
