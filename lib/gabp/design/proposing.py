"""The runs that kriging proposes: its best guess, and then whatever might still beat the best."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from gabp.arithmetic.compiling import Array
from gabp.design.forecast import Forecast
from gabp.design.history import WORTHWHILE, History
from gabp.design.opening import scouts, step_along
from gabp.design.solving import Solver
from gabp.design.surfaces import squared_distances

#: The share of the cost that a guess may spend on margin. It grows with each near miss.
_ALLOWANCE, _GROWTH = 0.008, 1.3
#: The expected saving, as a share of the cost, for which a long shot is worth a run.
_LONG_SHOT = 2e-4
#: A long shot multiplies the deviations by this, since a model knows least where it was not fitted.
_CAUTION = 1.5
_SAMPLES = 300


class Proposer:
    """Proposes points, best first. ``pending`` grows as they are taken up."""

    def __init__(
        self, history: History, pending: list[Array], rng: np.random.Generator, tuned: bool = True
    ) -> None:
        self.history, self.space, self.pending, self.rng = history, history.space, pending, rng
        self.forecast = Forecast(history, tuned)
        shape = _SAMPLES, self.space.size
        spreads = 10 ** rng.uniform(-2.3, -0.5, (_SAMPLES, 1))
        nearby = np.clip(history.centre + spreads * rng.normal(size=shape), 0, 1)
        #: Random points: first all over the bounds, and then around the best run.
        self.samples = self.space.snap_steps(np.vstack([rng.random(shape), nearby]))
        self.costs = np.array([self.space.cost(point) for point in self.samples])
        self.optimum = self._optimum()
        self.solver = self._solver(self.optimum)

    def _solver(self, near: Array) -> Solver:
        size = self.space.cost_size(self.space.cost(near))
        return Solver(self.forecast, size, np.zeros(self.space.size), np.ones(self.space.size))

    def _optimum(self) -> Array:
        """Return the cheapest point that is expected to pass, from a near start and a far one."""
        solver = self._solver(self.history.centre)
        shortfalls = np.maximum(-self.forecast.margins(self.samples), 0).max(axis=1, initial=0)
        promising = self.samples[np.argmin((self.costs / solver.size + 10 * shortfalls)[:_SAMPLES])]
        near, far = solver.cheapest(self.history.centre), solver.cheapest(promising)
        return far if solver.merit(far) < solver.merit(near) - WORTHWHILE else near

    def __iter__(self) -> Iterator[Array]:
        yield from self._guesses(WORTHWHILE)
        if not self.history.feasible.any():
            yield from self._any_that_passes()
            return
        # A tuned kernel can be sure, and wrong, that an input does not matter.
        second_opinion = Proposer(self.history, self.pending, self.rng, tuned=False)
        yield from second_opinion._guesses(2 * WORTHWHILE * self._weariness())
        yield from self._long_shots()

    def _guesses(self, least_saving: float) -> Iterator[Array]:
        """Yield the optimum with some margin, and with more. Then fill a batch with its slopes."""
        cost, size = self.space.cost(self.optimum), self.solver.size
        saving = (self.history.least_cost - cost) / size
        if self.solver.shortfall(self.optimum) > 1e-4 or not saving > least_saving:
            return
        allowance = _ALLOWANCE * _GROWTH ** min(max(self.history.near_misses(cost) - 1, 0), 15)
        for share in (min(allowance, saving / 2), min(4 * allowance, saving * 0.7)):
            guess = self.solver.rounded(self.solver.safest(self.optimum, cost + share * size))
            saves = self.space.cost(guess) < self.history.least_cost - WORTHWHILE / 2 * size
            if saves and self._apart(guess, 1e-3):
                yield guess
        if self.pending:
            length = np.clip(np.abs(self.optimum - self.history.centre).max() / 4, 0.02, 0.1)
            steps = [
                step
                for axis in range(self.space.size)
                for sign in (1, -1)
                for step in step_along(self.space, self.optimum, axis, sign * length)
            ]
            doubts = self.forecast.deviations(np.array([self.optimum, *steps])).sum(axis=1)[1:]
            yield from (steps[row] for row in np.argsort(-doubts)[: self.space.size])

    def _long_shots(self) -> Iterator[Array]:
        """Yield points by their saving times their chance to pass, while that is worth a run."""
        best, size = self.history.least_cost, self.solver.size

        def worth(points: Array, costs: Array) -> Array:
            savings = np.clip((best - costs) / size, 0, 0.1)
            chances = np.exp(self.forecast.log_chances(points, _CAUTION))
            return np.where(savings > WORTHWHILE, savings * chances, 0)

        worths = worth(self.samples, self.costs)
        # Designs that pass and save lie in thin slivers, which random points miss: climb to them.
        hopeful = np.argsort(-worths[:_SAMPLES])[:3]
        as_dear = np.argsort(np.abs(self.costs[:_SAMPLES] - best))[:3]
        starts = [self.optimum, *self.samples[hopeful], *self.samples[as_dear]]
        if self.space.stepped.any():
            # Climbing cannot change a stepped variable, so start also from a hopeful optimum.
            doubts = self.forecast.deviations(self.samples[_SAMPLES:]).max(axis=0)
            starts.append(replace(self.solver, easing=doubts).cheapest(self.optimum))
        climbed = [self.solver.safest(start, best - 0.02 * size, _CAUTION) for start in starts]
        climbed.append(self.solver.safest(self.optimum, best - 0.005 * size, _CAUTION))
        found = np.array([self.space.snap(point) for point in climbed])
        points = np.vstack([self.samples, found])
        worths = np.append(worths, worth(found, np.array([self.space.cost(at) for at in found])))
        for row in np.argsort(-worths):
            if worths[row] < _LONG_SHOT * self._weariness():
                return
            if self._apart(points[row], 0.05):
                yield points[row]

    def _any_that_passes(self) -> Iterator[Array]:
        """Yield the points likeliest to pass at any cost, and scouts if there is little hope."""
        likeliest = self.samples[self.forecast.log_chances(self.samples, _CAUTION).argmax()]
        ceiling = self.space.cost(self.optimum) + 1e3 * self.solver.size
        starts = (self.history.centre, self.optimum, likeliest)
        points = np.array([self.solver.safest(start, ceiling) for start in starts])
        chances = np.exp(self.forecast.log_chances(points, _CAUTION))
        for row in np.argsort(-chances):
            if chances[row] > 1e-3 * self._weariness() and self._apart(points[row], 0.05):
                yield self.solver.rounded(points[row])
        if np.abs(self.optimum - self.history.centre).max() > 0.02:
            yield self.optimum  # the closest that any design is expected to come
        if len(self.history) < 3 * self.space.size + 10:
            yield from scouts(self.history, self.pending, self.rng)

    def _weariness(self) -> float:
        """Return how much more a long shot must promise, after those that came to nothing."""
        beyond = self.history.disappointments - (2 * self.space.size + 6)
        return 2 ** float(np.clip(beyond / (self.space.size + 1), 0, 50))

    def _apart(self, point: Array, distance: float) -> bool:
        if not self.pending:
            return True
        return squared_distances(point[None], np.array(self.pending)).min() > distance**2
