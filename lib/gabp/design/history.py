"""The state of a search, which is read from its table of runs and from nothing else."""

import math

import numpy as np
import pandas as pd

from gabp.arithmetic.compiling import Array
from gabp.arithmetic.digits import last_places
from gabp.design.space import Space

#: A saving below this share of the cost is not worth a run.
WORTHWHILE = 0.002


class History:
    """The finished runs as arrays, in an order that does not depend on the table's.

    Attributes
    ----------
    numbers, points, results, costs, failed, feasible : array
        A row for each run.
    centre : array
        The point of the cheapest feasible run, or else of the closest, brought within the bounds.
    least_cost : float
        The cost of that run if it is feasible, and otherwise infinity.
    by_distance : array of int
        The rows, nearest the centre first.
    """

    def __init__(self, space: Space, runs: pd.DataFrame) -> None:
        problem = space.problem
        numbers, results = problem.numbers(runs), problem.results(runs)
        order = np.lexsort(np.hstack([numbers, results]).T)
        # A run with another value of a fixed variable is a run of another problem.
        order = order[space.shares_fixed_values(numbers[order])]
        state = problem.assess(runs).iloc[order]
        self.space, self.numbers, self.results = space, numbers[order], results[order]
        self.points = space.points(self.numbers)
        self.costs = state["cost"].to_numpy()
        self.failed, self.feasible = state["failed"].to_numpy(), state["feasible"].to_numpy()
        self.least_cost = float(np.min(self.costs[self.feasible], initial=math.inf))
        self.centre = np.full(space.size, 0.5)
        if not self.failed.all():
            best = np.lexsort([self.costs, problem.violations(self.results), ~self.feasible])[0]
            self.centre = space.snap(self.points[best].clip(0, 1))
        distances = np.linalg.norm(self.points - self.centre, axis=1)
        self.by_distance = np.argsort(distances.round(9), kind="stable")

    def __len__(self) -> int:
        return len(self.points)

    @property
    def disappointments(self) -> int:
        """The number of runs that were cheaper than the best, and did not pass."""
        return int((self.costs < self.least_cost).sum())

    def near_misses(self, cost: float) -> int:
        """Return the number of runs that cost about this much, and did not pass."""
        alike = np.abs(self.costs - cost) < 0.03 * self.space.cost_size(cost)
        return int((alike & ~self.feasible).sum())


class Taken:
    """The designs that are finished or under way, which must not be asked for again.

    A table may come back with fewer digits than were asked for. So a design counts as taken if it
    would round to a run at the digits that the run's columns show. Digits so few that a range
    has under 20 steps are taken for levels that the user chose, and not for rounding.
    """

    def __init__(self, space: Space, numbers: Array) -> None:
        self._numbers, self._slack = numbers, 1e-12 * np.abs(numbers)
        for place, variable in zip(space.places, space.variables, strict=True):
            if not len(numbers):
                break
            shown = last_places(numbers[:, place])
            if variable.stepped:
                gap = np.diff(variable.levels or (0, 1)).min()
                self._slack[:, place] += np.minimum(0.5001 * shown, gap / 3)
            else:
                asked = [10.0 ** -variable.decimals(number) for number in numbers[:, place]]
                rounded = shown <= (variable.high - variable.low) / 20
                self._slack[:, place] += 0.5001 * np.maximum(np.where(rounded, shown, 0), asked)

    def __contains__(self, design: Array) -> bool:
        return bool((np.abs(self._numbers - design) <= self._slack).all(axis=1).any())

    def add(self, design: Array) -> None:
        """Take one more design."""
        self._numbers = np.vstack([self._numbers, design])
        self._slack = np.vstack([self._slack, np.zeros(len(design))])
