"""Optimisers as starts for a network, and a budget that makes them all cost the same.

Each is a `Start`, and searches weights between -1 and 1.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import differential_evolution

from gabp.arithmetic.compiling import Array
from gabp.learn.checks import check_count
from gabp.learn.genetic import GeneticAlgorithm
from gabp.learn.starts import Start

Cost = Callable[[ArrayLike], Any]


def random_search(cost: Cost, size: int, rng: np.random.Generator) -> Array:
    """Return the best of 100 random sets of weights. Under a budget, it draws until that ends."""
    drawn = rng.uniform(-1, 1, (100, size))
    return drawn[np.argmin(cost(drawn))]


@dataclass(frozen=True)
class GeneticStart:
    """The search that `GABPRegressor` makes."""

    algorithm: GeneticAlgorithm

    @classmethod
    def lasting(cls, evaluations: int) -> Self:
        """Return the default algorithm, with the generations that use up so many evaluations.

        Its mutations shrink towards the last generation, so it should not be cut off long before.

        >>> GeneticStart.lasting(4000).algorithm.generations
        50
        """
        usual = GeneticAlgorithm()
        unchanged = (1 - usual.crossover) * (1 - usual.mutation)  # such a child is not evaluated
        return cls(
            GeneticAlgorithm(generations=round(evaluations / usual.population / (1 - unchanged)))
        )

    def __call__(self, cost: Cost, size: int, rng: np.random.Generator) -> Array:
        return self.algorithm.minimise(cost, -np.ones(size), np.ones(size), rng).best


@dataclass(frozen=True)
class DifferentialEvolution:
    """SciPy's differential evolution, with its default strategy and no final polish."""

    population: int = 50

    def __call__(self, cost: Cost, size: int, rng: np.random.Generator) -> Array:
        found = differential_evolution(
            lambda columns: cost(columns.T),
            [(-1, 1)] * size,
            init=rng.uniform(-1, 1, (self.population, size)),
            tol=0,
            polish=False,
            updating="deferred",
            vectorized=True,
            seed=rng,
        )
        return found.x


@dataclass(frozen=True)
class WithBudget:
    """A start that lets an optimiser try exactly ``evaluations`` sets of weights.

    The optimiser is stopped when they are spent, and is run again if it ends sooner. The result
    is the best set that it tried. One that tries none is simply passed on.

    Examples
    --------
    >>> from gabp.learn.bp import BPRegressor
    >>> untrained = BPRegressor(init=WithBudget(random_search, 250), max_epochs=0)
    >>> untrained.fit([[0.0], [1.0]], [2.0, 3.0]).n_evaluations_  # and one more to start training
    251
    """

    start: Start
    evaluations: int

    def __call__(self, cost: Cost, size: int, rng: np.random.Generator) -> ArrayLike:
        check_count("evaluations", self.evaluations, 1)
        meter = _Meter(cost, self.evaluations)
        with suppress(_Spent):
            while meter.left:
                before = meter.left
                found = self.start(meter, size, rng)
                if meter.left == before:
                    return found
        return meter.best


class _Spent(Exception):
    """Stops an optimiser from inside its cost function, which is all that they have in common."""


class _Meter:
    """A cost function that counts down, and remembers the best weights."""

    def __init__(self, cost: Cost, evaluations: int) -> None:
        self.cost, self.left = cost, evaluations
        self.best, self.lowest = np.empty(0), np.inf

    def __call__(self, weights: ArrayLike) -> Any:
        if not self.left:
            raise _Spent
        asked = np.atleast_2d(np.array(weights, dtype=float))
        allowed = asked[: self.left]
        costs = self.cost(allowed)
        self.left -= len(allowed)
        for tried, value in zip(allowed, costs, strict=True):
            if value < self.lowest:
                self.best, self.lowest = tried, value
        if len(allowed) < len(asked):
            raise _Spent
        return float(costs[0]) if np.ndim(weights) == 1 else costs
