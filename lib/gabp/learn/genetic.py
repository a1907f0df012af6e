"""The genetic algorithm, for network weights and for engineering designs alike."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gabp.arithmetic.compiling import Array
from gabp.learn.checks import check_choice, check_count, check_number
from gabp.learn.coding import CODINGS


def geometric_ranking(costs: Array, q: float) -> Array:
    """Return odds of selection proportional to (1 - q)^(rank - 1), where the cheapest ranks 1."""
    odds = np.empty(len(costs))
    odds[costs.argsort(kind="stable")] = _powers(float(1 - q), len(costs))
    return odds


@lru_cache(maxsize=1)
def _powers(base: float, count: int) -> Array:
    return np.cumprod(np.full(count, base))


def roulette(costs: Array) -> Array:
    """Return odds of selection proportional to 1 / cost."""
    if costs.min() < 0:
        raise ValueError("Roulette selection needs costs of zero or more: use 'geometric'.")
    return 1 / np.clip(costs, 1e-300, 1e300)


@dataclass(frozen=True)
class Evolution:
    """The best point and its cost, and the best cost in each generation from the first."""

    best: Array
    cost: float
    history: Array


@dataclass(frozen=True)
class GeneticAlgorithm:
    """Minimise a cost by selection, crossover and mutation. The best point always survives.

    Parameters
    ----------
    population, generations : int
    crossover : float
        The chance that a pair of parents is crossed.
    mutation : float
        The chance that a child has one gene changed.
    selection : {"geometric", "roulette"}
    selection_q : float
        Under geometric ranking, roughly the chance of picking the best individual.
    coding : {"real", "binary"}

    Examples
    --------
    >>> bowl = lambda points: ((points - 0.25) ** 2).sum(axis=1)
    >>> found = GeneticAlgorithm().minimise(bowl, [-1, -1], [1, 1], np.random.default_rng(0))
    >>> found.best.round(2).tolist()
    [0.25, 0.25]
    """

    population: int = 100
    generations: int = 50
    crossover: float = 0.75
    mutation: float = 0.2
    selection: str = "geometric"
    selection_q: float = 0.09
    coding: str = "real"

    def __post_init__(self) -> None:
        check_count("population", self.population, 2)
        check_count("generations", self.generations, 0)
        check_number("crossover", self.crossover, "[0, 1]")
        check_number("mutation", self.mutation, "[0, 1]")
        check_choice("selection", self.selection, ("geometric", "roulette"))
        check_number("selection_q", self.selection_q, "(0, 1)")
        check_choice("coding", self.coding, CODINGS)

    def minimise(
        self,
        cost: Callable[[Array], ArrayLike],
        low: ArrayLike,
        high: ArrayLike,
        rng: np.random.Generator,
        start: ArrayLike | None = None,
        watch: Callable[[Array], object] | None = None,
    ) -> Evolution:
        """Search the box from ``low`` to ``high``.

        ``cost`` takes points, one in each row, and returns a number for each; NaN counts as
        infinity. Only new points are passed to it. ``start`` joins the first generation.
        ``watch`` is shown every generation's points.
        """
        lower, upper = np.asarray(low, dtype=float), np.asarray(high, dtype=float)
        width, coding = upper - lower, CODINGS[self.coding]
        if width.ndim != 1 or not (np.isfinite(width) & (width >= 0)).all():
            raise ValueError("Each variable needs finite bounds, with low at most high.")

        def points(chromosomes: NDArray) -> Array:
            found = width * coding.decode(chromosomes)
            found += lower
            return np.minimum(found, upper, out=found)

        def judge(chromosomes: NDArray) -> Array:
            return np.fmin(np.asarray(cost(points(chromosomes)), dtype=float), np.inf)

        first = rng.random((self.population, len(width)))
        if start is not None:
            first[0] = np.clip((np.asarray(start) - lower) / np.where(width > 0, width, 1), 0, 1)
        chromosomes = coding.encode(first)
        costs = judge(chromosomes)
        history = []
        for generation in range(self.generations + 1):
            if generation:
                parents = self._select(costs, rng)
                chromosomes, costs = chromosomes.take(parents, axis=0), costs[parents]
                changed = self._vary(chromosomes, (generation - 1) / self.generations, rng)
                if len(changed):
                    costs[changed] = judge(chromosomes.take(changed, axis=0))
            history.append(costs[costs.argmin()])
            if watch is not None:
                watch(points(chromosomes))
        return Evolution(points(chromosomes)[costs.argmin()], float(costs.min()), np.array(history))

    def _select(self, costs: Array, rng: np.random.Generator) -> NDArray[np.intp]:
        """Draw the parents, with the best individual in place 0."""
        if self.selection == "geometric":
            odds = geometric_ranking(costs, self.selection_q)
        else:
            odds = roulette(costs)
        wheel = odds.cumsum()
        parents = wheel.searchsorted(wheel[-1] * rng.random(len(costs)))
        parents[0] = costs.argmin()
        return parents

    def _vary(self, chromosomes: NDArray, progress: float, rng: np.random.Generator) -> NDArray:
        """Cross and mutate in place, sparing place 0. Return the rows that were touched."""
        coding, size = CODINGS[self.coding], len(chromosomes)
        (pairs,) = (rng.random((size - 1) // 2) < self.crossover).nonzero()
        a = 1 + 2 * pairs
        b = a + 1
        parents = chromosomes.take(a, axis=0), chromosomes.take(b, axis=0)
        chromosomes[a], chromosomes[b] = coding.cross(*parents, rng)
        changed = rng.random(size) < self.mutation
        changed[0] = False
        (rows,) = changed.nonzero()
        if len(rows):
            genes = rng.integers(chromosomes.shape[1], size=len(rows))
            chromosomes[rows, genes] = coding.mutate(chromosomes[rows, genes], progress, rng)
        changed[a] = changed[b] = True
        return changed.nonzero()[0]
