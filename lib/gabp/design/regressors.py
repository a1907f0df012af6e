"""The runs that a regressor of the user's choice proposes.

Only sums, products and comparisons stand between the regressor and the design. So a network whose
bits are equal on every processor asks for the same runs on each.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import differential_evolution
from sklearn.base import clone
from sklearn.utils import get_tags

from gabp.arithmetic.compiling import Array
from gabp.design.history import WORTHWHILE, History
from gabp.design.opening import scouts
from gabp.learn.bp import BPRegressor

#: The search aims this share inside each limit, and as much again for each near miss.
_AIM = 0.001
#: Above every real cost, so that any design that passes ranks before any that does not.
_INFEASIBLE = 1e50


def check_regressor(surrogate: Any) -> None:
    """Refuse what could not be fitted, before any run is spent."""
    if isinstance(surrogate, type) or not all(hasattr(surrogate, m) for m in ("fit", "predict")):
        raise ValueError(f"surrogate must be a regressor, with fit and predict; got {surrogate!r}.")


class _Corrected:
    """Copies of a regressor, corrected to pass through the runs."""

    def __init__(self, surrogate: Any, history: History, seed: int) -> None:
        self.space, self.worked = history.space, ~history.failed
        self.runs = history.numbers[:, self.space.places]
        self.ranges = np.array([each.high - each.low for each in self.space.variables])
        results = pd.DataFrame(history.results[self.worked], columns=self.space.problem.outputs)
        # Another regressor may pick columns by name. Checking names would double a network's time.
        self.named = not isinstance(surrogate, BPRegressor)
        from_sklearn = hasattr(surrogate, "__sklearn_tags__")
        together = from_sklearn and get_tags(surrogate).target_tags.multi_output
        targets = [results] if together and results.shape[1] > 1 else [results[n] for n in results]
        self.models = [clone(surrogate, safe=False) for _ in targets]
        for model, target in zip(self.models, targets, strict=True):
            settings = model.get_params() if from_sklearn else {}
            for name, value in settings.items():
                if name.endswith("random_state") and value is None:
                    model.set_params(**{name: seed})
            model.fit(self._table(self.runs[self.worked]), target)
        self.errors = results.to_numpy() - self._uncorrected(self.runs[self.worked])

    def _table(self, designs: Array) -> pd.DataFrame | Array:
        columns = {}
        for variable, column in zip(self.space.variables, designs.T, strict=True):
            for place, label in enumerate(variable.labels):
                columns[f"{variable.name}={label}"] = (column == place).astype(float)
            if not variable.labels:
                columns[variable.name] = column
        return pd.DataFrame(columns) if self.named else np.column_stack(list(columns.values()))

    def _uncorrected(self, designs: Array) -> Array:
        table = self._table(designs)
        return np.column_stack([np.asarray(model.predict(table)) for model in self.models])

    def squared_distances(self, designs: Array) -> Array:
        """Return how far each design is from each run, in shares of the ranges."""
        return (((designs[:, None] - self.runs) / self.ranges) ** 2).sum(axis=-1)

    def predict(self, designs: Array) -> tuple[Array, np.ndarray]:
        """Return the outputs of each design, and whether the run nearest to it worked."""
        squares = self.squared_distances(designs)
        # Shepard's interpolation of the errors at the runs.
        weights = 1 / (squares[:, self.worked] + 1e-12) ** 2
        errors = (weights[..., None] * self.errors).sum(axis=1) / weights.sum(axis=1)[:, None]
        works = self.worked[squares.argmin(axis=1)]
        return self._uncorrected(designs) + errors, works


def propose_with(
    surrogate: Any, history: History, pending: list[Array], rng: np.random.Generator
) -> Iterator[Array]:
    """Yield the regressor's optimum, and then points around it to fill a batch."""
    space, problem = history.space, history.space.problem
    model = _Corrected(surrogate, history, int(rng.integers(2**31)))
    low, high = np.array([(each.low, each.high) for each in space.variables]).T
    centre = space.numbers(history.centre)[space.places]
    size = space.cost_size(space.cost(history.centre))
    inset = _AIM * (1 + history.near_misses(space.cost(history.centre)))

    aim_low, aim_high = _aims(problem.low, problem.high, history.results, inset)
    typical = np.nanmedian(np.abs(history.results), axis=0)

    def fitness(columns: Array) -> Array:
        designs = space.on_steps(columns.T)
        outputs, works = model.predict(designs)
        missed = np.maximum(np.maximum(aim_low - outputs, outputs - aim_high), 0)
        violations = (missed / np.where(typical > 0, typical, 1)).sum(axis=1) + ~works
        ranked = _INFEASIBLE * (1 + np.nan_to_num(violations, nan=1e50).clip(max=1e50))
        passing = designs[violations == 0].tolist()
        ranked[violations == 0] = [min(space.price(tuple(row)), _INFEASIBLE) for row in passing]
        return ranked

    for reach in _reaches(history, model.squared_distances(centre[None])[0]):
        box = np.column_stack([centre - reach * (high - low), centre + reach * (high - low)])
        design, cost = _evolve(fitness, box.clip(low[:, None], high[:, None]), rng)
        if cost < history.least_cost - WORTHWHILE / 2 * size:
            optimum = space.unit(space.on_steps(design[None])[0])
            yield optimum
            for _ in range(space.size if pending else 0):
                yield np.clip(optimum + rng.uniform(-0.1, 0.1, space.size), 0, 1)
    # A regressor cannot say how sure it is, so it is not believed until it has seen enough.
    if len(history) < 5 * space.size + 5:
        yield from scouts(history, pending, rng)


def _evolve(
    fitness: Callable[[Array], Array], box: Array, rng: np.random.Generator
) -> tuple[Array, float]:
    """Return the fittest design in a box. Differential evolution can follow a limit's edge."""
    low, high = box[:, :1], box[:, 1:]
    # The cheapest design is often on a bound, so the search ranges beyond them, and is clipped.
    found = differential_evolution(
        lambda columns: fitness(columns.clip(low, high)),
        box + (high - low) * [-0.1, 0.1],
        maxiter=80,
        popsize=max(60 // len(box), 5),
        tol=0,
        recombination=0.9,
        seed=rng,
        polish=False,
        updating="deferred",
        vectorized=True,
    )
    return found.x.clip(*box.T), float(found.fun)


def _reaches(history: History, squares: Array) -> list[float]:
    """Return how far to search from the best run: short of where guesses failed, then anywhere."""
    misses = np.sort(squares[history.costs < history.least_cost])
    if not history.feasible.any() or len(misses) < 3:
        return [1.0]
    return [max(float(np.sqrt(misses[2])) / 2, 0.01), 1.0]


def _aims(low: Array, high: Array, results: Array, share: float) -> tuple[Array, Array]:
    """Return the limits, moved inwards by a share of themselves, or of the outputs if zero."""
    typical = np.nanmedian(np.abs(results), axis=0)
    insets = [
        np.minimum(
            share * np.where(np.isfinite(end) & (end != 0), np.abs(end), typical), (high - low) / 4
        )
        for end in (low, high)
    ]
    return low + insets[0], high - insets[1]
