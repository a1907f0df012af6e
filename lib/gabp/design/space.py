"""The free variables of a problem as a unit cube, in which the search works."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from gabp.arithmetic.compiling import Array
from gabp.design.problem import Problem

_STEP = 1e-6
#: A variable that starts at zero is lifted by this share of its range to take its logarithm.
_LIFT = 0.15


class Space:
    """Turns points of the unit cube into designs, costs and a model's inputs.

    Attributes
    ----------
    variables : list of Variable
        Those that are not fixed. Each is one axis of the cube.
    stepped, named : array of bool
        Which axes take separate values, and which of those are listed by name.
    """

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.places = [place for place, v in enumerate(problem.variables) if v.low < v.high]
        self.variables = [problem.variables[place] for place in self.places]
        self.size = len(self.variables)
        self.stepped = np.array([each.stepped for each in self.variables], dtype=bool)
        self.named = np.array([bool(each.labels) for each in self.variables], dtype=bool)
        self._fixed = np.array([each.low for each in problem.variables])
        self._low = np.array([each.low for each in self.variables])
        self._high = np.array([each.high for each in self.variables])
        self._logged = self._low > 0
        self._growth = np.log(
            np.where(self._logged, self._high / np.where(self._logged, self._low, 1), math.e)
        )
        #: The cost of a tuple of the free variables.
        self.price = lru_cache(maxsize=20_000)(self._price_of)
        self._spread = self._spread_of_costs()

    def points(self, numbers: Array) -> Array:
        """Return rows of all the problem's variables as points.

        An axis runs from the lower bound to the upper, in logarithms if both are positive.
        """
        return self.unit(numbers[..., self.places])

    def unit(self, free: Array) -> Array:
        """Return rows of the free variables as points."""
        # A run of the user's own may lie outside the bounds, and even below zero.
        ratios = np.maximum(free / np.where(self._logged, self._low, 1), 1e-3)
        plain = (free - self._low) / (self._high - self._low)
        return np.where(self._logged, np.log(ratios) / self._growth, plain)

    def _free(self, points: Array) -> Array:
        logged = self._low * np.exp(np.minimum(points * self._growth, 700))
        return np.where(self._logged, logged, self._low + points * (self._high - self._low))

    def numbers(self, point: Array) -> Array:
        """Return the nearest design that may be asked for, with all the problem's variables."""
        numbers = self._fixed.copy()
        pairs = zip(self.variables, self._free(point), strict=True)
        numbers[self.places] = [variable.around(number)[0] for variable, number in pairs]
        return numbers

    def snap(self, point: Array) -> Array:
        """Return the point of the nearest design that may be asked for."""
        return self.points(self.numbers(point))

    def on_steps(self, free: Array) -> Array:
        """Return rows of the free variables, each stepped one at its nearest value."""
        free = free.copy()
        for axis in np.flatnonzero(self.stepped):
            levels = np.array(self.variables[axis].levels)
            if len(levels):
                midpoints = (levels[1:] + levels[:-1]) / 2
                free[:, axis] = levels[np.searchsorted(midpoints, free[:, axis])]
            else:
                free[:, axis] = np.round(free[:, axis])
        return free

    def snap_steps(self, points: Array) -> Array:
        """Return many points, each stepped variable at its nearest value."""
        return np.where(self.stepped, self.unit(self.on_steps(self._free(points))), points)

    def shares_fixed_values(self, numbers: Array) -> np.ndarray:
        """Return whether each row has the fixed variables at their values, but for rounding."""
        alike = np.isclose(numbers, self._fixed, rtol=5e-3, atol=0)
        return np.delete(alike, self.places, axis=1).all(axis=1)

    def neighbours(self, point: Array, axis: int | np.integer) -> Iterator[float]:
        """Yield the allowed places on either side of a point's, along one axis."""
        variable, free = self.variables[axis], self._free(point)
        for number in variable.beside(free[axis]):
            free[axis] = number
            yield float(self.unit(free)[axis])

    def features(self, points: Array) -> Array:
        """Return a model's inputs on two scales: logarithms where there are any, and plain.

        A variable that is listed by name has a column for each name.
        """
        plain = (self._free(points) - self._low) / (self._high - self._low)
        lifted = np.log1p(np.maximum(points / _LIFT, -0.9)) / math.log1p(1 / _LIFT)
        scales = np.stack([np.where(self._low == 0, lifted, points), plain])
        if not self.named.any():
            return scales
        columns = [scales[..., ~self.named]]
        for axis in np.flatnonzero(self.named):
            count = len(self.variables[axis].labels)
            nearness = 1 - np.abs(points[:, [axis]] * (count - 1) - np.arange(count))
            columns.append(np.stack([np.maximum(nearness, 0) / 2] * 2))
        return np.concatenate(columns, axis=-1)

    def widths(self) -> Array:
        """Return the range of each of a model's inputs, as the logarithm of a ratio."""
        names = sum(len(each.labels) for each in self.variables)
        return np.concatenate(
            [np.where(self._logged, self._growth, 1.5)[~self.named], np.ones(names)]
        )

    def _price_of(self, free: tuple[float, ...]) -> float:
        numbers = self._fixed.copy()
        numbers[self.places] = free
        return self.problem.price(numbers.tolist())

    def _spread_of_costs(self) -> float:
        points = self.snap_steps(np.random.default_rng(0).random((50, self.size)))
        costs = [cost for cost in map(self.cost, points) if math.isfinite(cost)]
        if not costs:
            design = self.problem.design(self.numbers(points[0]))
            raise ValueError(f"The cost is {self.problem.cost(design)} for {design}.")
        return float(np.ptp(np.percentile(costs, [25, 75])))

    def cost_size(self, cost: float) -> float:
        """Return what a saving is a share of: the cost, unless that is mostly fixed or near 0."""
        return float(np.clip(abs(cost), 1e-4 * self._spread, 3 * self._spread)) or 1.0

    def cost(self, point: Array) -> float:
        """Return the cost at a point.

        The user's cost may be a price list, so it sees only allowed values of a stepped variable.
        Between them it is interpolated, on the simplex of designs that holds the point.
        """
        free = np.clip(self._free(point), self._low, self._high).tolist()
        climbs = []
        for axis in np.flatnonzero(self.stepped):
            number, sides = free[axis], self.variables[axis].around(free[axis])
            if math.isclose(number, sides[0], rel_tol=1e-10, abs_tol=1e-12) or len(sides) == 1:
                free[axis] = sides[0]
            else:
                below, above = sorted(sides)
                free[axis] = below
                climbs.append(((number - below) / (above - below), axis, above))
        total = last = self.price(tuple(free))
        for share, axis, above in sorted(climbs, reverse=True):
            free[axis] = above
            price = self.price(tuple(free))
            total, last = total + share * (price - last), price
        return total if math.isfinite(total) else math.inf

    def cost_slopes(self, point: Array, axes: np.ndarray) -> Array:
        """Return the slope of the cost along some axes, and 0 where it has none."""
        here, slopes = self.cost(point), []
        for axis in axes:
            step = _STEP if point[axis] < 1 - _STEP else -_STEP
            moved = point.copy()
            moved[axis] += step
            slopes.append((self.cost(moved) - here) / step)
        return np.nan_to_num(slopes, posinf=0, neginf=0)
