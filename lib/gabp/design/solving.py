"""Searching a forecast: for the cheapest point that it passes, and the safest at a price."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import minimize

from gabp.arithmetic.compiling import Array
from gabp.design.forecast import Forecast

_STEP = 1e-5
#: A missed limit counts as this many times its share in extra cost.
_PENALTY = 100.0
#: The branchings spent on stepped variables, beyond one for each.
_BRANCHINGS = 40
#: Added to each deviation while seeking safety, so that rounding the design does not undo it.
_BLUR = 3e-4


@dataclass(frozen=True)
class Solver:
    """Local searches of a forecast between the points ``low`` and ``high``.

    Costs are measured against ``size``, and ``easing`` is added to the margins.
    """

    forecast: Forecast
    size: float
    low: Array
    high: Array
    easing: Array | float = 0.0

    def shortfall(self, point: Array) -> float:
        """Return the most by which a point is expected to miss a limit."""
        return float(np.max(-self.forecast.margins(point[None]) - self.easing, initial=0))

    def merit(self, point: Array) -> float:
        """Return the cost with a penalty for any shortfall. Lower is better."""
        return self.forecast.space.cost(point) / self.size + _PENALTY * self.shortfall(point)

    def cheapest(self, start: Array) -> Array:
        """Return the point of least merit near a start, trying each name of a named variable."""
        space = self.forecast.space
        point = self._branch(start)
        for axis in np.flatnonzero(space.named):
            others = [_moved(point, axis, place) for place in space.neighbours(point, axis)]
            slid = sorted((self._slide(other, ~space.named) for other in others), key=self.merit)
            point = min([point, *map(self._branch, slid[:2])], key=self.merit)
        return point

    def _branch(self, start: Array) -> Array:
        """Settle the stepped variables by branch and bound, diving from the best open branch."""
        space = self.forecast.space
        relaxed = self._slide(start, ~space.named)
        if not (space.stepped & ~space.named).any():
            return relaxed
        rounded = space.snap_steps(np.array([start, relaxed]))
        best = min((self._slide(point, ~space.stepped) for point in rounded), key=self.merit)
        least = self.merit(best)
        branches = [(self.merit(relaxed), relaxed, self)]
        for _ in range(_BRANCHINGS + space.stepped.sum()):
            if branches[-1][0] >= least - 1e-4:
                branches.sort(key=lambda branch: -branch[0])
            merit, point, solver = branches.pop()
            if merit >= least - 1e-4:
                break
            snapped = space.snap_steps(point[None])[0]
            gaps = np.abs(snapped - point)
            if gaps.max() < 1e-6:
                best, least = snapped, merit
                branches.sort(key=lambda branch: -branch[0])
            else:
                branches += solver._halves(point, int(gaps.argmax()))
            if not branches:
                break
        return best

    def _halves(self, point: Array, axis: int) -> list[tuple[float, Array, "Solver"]]:
        """Search on either side of a value that is not allowed. The better side comes last."""
        space, halves = self.forecast.space, []
        for place in space.neighbours(point, axis):
            if place > point[axis]:
                low, high = place, max(place, self.high[axis])
            else:
                low, high = min(place, self.low[axis]), place
            half = replace(
                self, low=_moved(self.low, axis, low), high=_moved(self.high, axis, high)
            )
            found = half._slide(_moved(point, axis, place), ~space.named & (half.low < half.high))
            halves.append((self.merit(found), found, half))
        return sorted(halves, key=lambda half: -half[0])

    def _slide(self, start: Array, moving: np.ndarray) -> Array:
        """Lower the merit along some axes. A last unknown takes up any shortfall."""
        space, axes = self.forecast.space, np.flatnonzero(moving)
        first_cost, weight = space.cost(start), _PENALTY**0.5
        if not len(axes) or not np.isfinite(first_cost):
            return start
        steps = _steps(space.size, axes)

        def point(unknowns: Array) -> Array:
            return _moved(start, axes, unknowns[:-1])

        def merit(unknowns: Array) -> float:
            extra = (space.cost(point(unknowns)) - first_cost) / self.size
            return min(extra, 1e6) + weight * unknowns[-1]

        def merit_slopes(unknowns: Array) -> Array:
            return np.append(space.cost_slopes(point(unknowns), axes) / self.size, weight)

        def margins(unknowns: Array) -> Array:
            expected = self.forecast.margins(point(unknowns)[None])[0]
            return expected + self.easing + unknowns[-1] / weight

        def margin_slopes(unknowns: Array) -> Array:
            expected = self.forecast.margins(point(unknowns) + steps)
            slopes = (expected[1:] - expected[0]).T / _STEP
            return np.column_stack([slopes, np.full(len(slopes), 1 / weight)])

        found = minimize(
            merit,
            np.append(start[axes], weight * self.shortfall(start)),
            jac=merit_slopes,
            method="SLSQP",
            bounds=[*zip(self.low[axes], self.high[axes], strict=True), (0, None)],
            constraints={"type": "ineq", "fun": margins, "jac": margin_slopes},
            options={"maxiter": 40, "ftol": 1e-6},
        )
        return min(start, point(np.nan_to_num(found.x)).clip(0, 1), key=self.merit)

    def safest(self, start: Array, ceiling: float, caution: float = 1.0) -> Array:
        """Return the point near a start that is likeliest to pass, and costs at most ``ceiling``.

        Stepped variables stay as they are. If there is no such point, the start is returned.
        """
        space = self.forecast.space
        axes, first_cost = np.flatnonzero(~space.stepped), space.cost(start)
        if not len(axes) or not np.isfinite(first_cost):
            return start
        steps = _steps(space.size, axes)
        room = np.clip(abs(ceiling - first_cost), 1e-4 * self.size, 0.02 * self.size)
        # The chance changes over short distances. Thrift settles it where more money buys nothing.
        stride, thrift = 0.02, 0.05 if ceiling - first_cost < self.size else 0.0

        def point(strides: Array) -> Array:
            return _moved(start, axes, start[axes] + stride * strides)

        def unspent(strides: Array) -> float:
            return max((ceiling - space.cost(point(strides))) / room, -1e6)

        def unspent_slopes(strides: Array) -> Array:
            return -stride * space.cost_slopes(point(strides), axes) / room

        def risk(strides: Array) -> float:
            chances = self.forecast.log_chances(point(strides)[None], caution, _BLUR)
            return -chances[0] - thrift * unspent(strides)

        def risk_slopes(strides: Array) -> Array:
            chances = self.forecast.log_chances(point(strides) + steps, caution, _BLUR)
            return stride * (chances[0] - chances[1:]) / _STEP - thrift * unspent_slopes(strides)

        unmoved = np.zeros(len(axes))
        found = minimize(
            risk,
            unmoved,
            jac=risk_slopes,
            method="SLSQP",
            bounds=(np.column_stack([self.low - start, self.high - start]) / stride)[axes],
            constraints={"type": "ineq", "fun": unspent, "jac": unspent_slopes},
            options={"maxiter": 40, "ftol": 1e-3},
        )
        strides = np.nan_to_num(found.x)
        better = first_cost > ceiling or risk(strides) < risk(unmoved)
        return point(strides).clip(0, 1) if better and unspent(strides) > -0.2 else start

    def rounded(self, point: Array) -> Array:
        """Round a point to the digits that are asked for, each up or down as is safer."""
        space = self.forecast.space
        best = space.snap(point)
        for axis in np.flatnonzero(~space.stepped & (np.abs(best - point) > 1e-9)):
            options = [best, *(_moved(best, axis, at) for at in space.neighbours(point, axis))]
            chances = self.forecast.log_chances(np.array(options))
            if chances.max() > chances[0] + 0.05:
                best = options[chances.argmax()]
        return best


def _moved(point: Array, axes: int | np.ndarray | np.integer, places: Array | float) -> Array:
    moved = point.copy()
    moved[axes] = places
    return moved


def _steps(size: int, axes: np.ndarray) -> Array:
    """Return no step, and then a small one along each axis."""
    return np.vstack([np.zeros(size), _STEP * np.eye(size)[axes]])
