"""Searching a fitted model for the cheapest design whose predicted outputs meet limits."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from gabp.arithmetic.compiling import Array
from gabp.design.bounds import NarrowedWarning, narrowed, read_bounds
from gabp.design.fitted import output_labels, training_range
from gabp.design.limits import Limits, limit_arrays, limit_sizes, margins_within
from gabp.learn.checks import check_choice, check_count
from gabp.learn.genetic import Evolution, GeneticAlgorithm

__all__ = ["InfeasibleError", "NarrowedWarning", "Optimum", "optimize_design"]

# Above every real cost. Multiplying by it, unlike adding it, keeps violations in their order.
_INFEASIBLE = 1e200


@dataclass(frozen=True)
class Optimum:
    """The result of `optimize_design`.

    Attributes
    ----------
    design, outputs : Series
        The inputs found, and the model's predictions for them.
    cost : float
    feasible : bool
        Whether the predictions meet every limit.
    margins : Series
        How far each limited output is inside its nearer limit, in its own units.
    history : array
        The lowest feasible cost in each generation; NaN until there is one.
    bounds : DataFrame
        The ``low`` and ``high`` of each input that were searched, after any narrowing.
    """

    design: pd.Series
    outputs: pd.Series
    cost: float
    feasible: bool
    margins: pd.Series
    history: Array
    bounds: pd.DataFrame


class InfeasibleError(ValueError):
    """The search found no design that meets every limit."""


def optimize_design(
    model: Any,
    bounds: Mapping[str, tuple[float, float]] | Sequence[tuple[float, float]],
    cost: Callable[[Any], float],
    limits: Limits | None = None,
    *,
    outputs: Sequence[str] | None = None,
    extrapolate: bool = False,
    if_infeasible: str = "raise",
    population: int = 100,
    generations: int = 100,
    crossover: float = 0.8,
    mutation: float = 0.2,
    zooms: int = 3,
    random_state: Any = None,
) -> Optimum:
    r"""Minimise a cost within bounds, subject to limits on a model's predictions.

    .. math:: \min f(x) \quad \text{with} \quad l \le x \le u, \quad a \le \hat y(x) \le b

    The genetic algorithm ranks every feasible design above every infeasible one, the first by cost
    and the second by relative violation, so there is no penalty weight to choose. The answer is
    only as good as the model: check it by a test or a simulation.

    Parameters
    ----------
    model
        Anything fitted that has ``predict``.
    bounds
        ``{input name: (low, high)}``, or a list of pairs in the model's order. Equal ends fix
        an input.
    cost
        Takes one design: a dictionary if ``bounds`` has names, and otherwise an array.
    limits
        ``{output: (low, high)}``, by name or by position. None leaves a side open.
    outputs
        The names of the model's outputs, in order, if it knows none. A model that knows its own is
        matched by name, and other names are refused.
    extrapolate : bool
        Whether to search outside the range of the training rows. By default the bounds are
        narrowed to it, where the model knows it.
    if_infeasible : {"raise", "closest"}
        "closest" returns the design of least violation, with ``feasible`` false.
    population, generations, crossover, mutation
        See `GeneticAlgorithm`. The defaults are Table 6 of the embankment paper.
    zooms : int
        Further searches, a quarter as long, each in a box around the best design that is a quarter
        as wide as the last. They sharpen an optimum that lies where limits meet.
    random_state : int, numpy.random.Generator or None

    Raises
    ------
    InfeasibleError
        A ``ValueError`` that names the limits which the closest design misses.

    Warns
    -----
    NarrowedWarning
        Naming each input whose bounds were narrowed.

    Examples
    --------
    >>> from sklearn.linear_model import LinearRegression
    >>> beams = pd.DataFrame({"depth_m": [0.2, 0.8]})
    >>> model = LinearRegression().fit(beams, [100, 400])
    >>> best = optimize_design(
    ...     model,
    ...     bounds={"depth_m": (0.2, 0.8)},
    ...     cost=lambda beam: 90 * beam["depth_m"],
    ...     limits={"capacity_kN": (250, None)},
    ...     outputs=["capacity_kN"],
    ...     random_state=0,
    ... )
    >>> best.design.round(3).to_dict(), round(best.cost, 1)
    ({'depth_m': 0.5}, 45.0)
    """
    check_choice("if_infeasible", if_infeasible, ("raise", "closest"))
    check_count("zooms", zooms, 0)
    search = GeneticAlgorithm(population, generations, crossover, mutation)
    fitted_names = getattr(model, "feature_names_in_", None)
    names, box = read_bounds(bounds, fitted_names)
    if not extrapolate:
        box = narrowed(box, names, training_range(model))
    named = isinstance(bounds, Mapping)
    knows_only_positions = fitted_names is None and hasattr(model, "n_features_in_")

    def predict(points: Array) -> Any:
        plain = knows_only_positions or (fitted_names is None and not named)
        return model.predict(points if plain else pd.DataFrame(points, columns=names))

    def price(point: Array) -> float:
        return float(cost(dict(zip(names, point.tolist(), strict=True)) if named else point.copy()))

    labels = output_labels(model, predict(box.mean(axis=1)[None]), outputs, limits or {})
    limited, low, high = limit_arrays(limits or {}, labels)
    size = limit_sizes(low, high, 1.0)

    def respond(points: Array) -> tuple[Array, Array]:
        values = np.asarray(predict(points), dtype=float).reshape(len(points), -1)
        values = np.where(np.isfinite(values), values, np.nan)
        return values, margins_within(values[:, limited], low, high)

    def fitness(points: Array) -> Array:
        violation = (np.maximum(-respond(points)[1], 0) / size).sum(axis=1)
        ranked = _INFEASIBLE * (1 + np.minimum(violation, 1e100))
        ranked[violation == 0] = [price(point) for point in points[violation == 0]]
        return ranked

    found = _evolve(search, fitness, box, zooms, np.random.default_rng(random_state))
    if not np.isfinite(found.cost):
        raise ValueError("The cost or a limited output is not a finite number within the bounds.")
    values, margins = respond(found.best[None])
    best = Optimum(
        design=pd.Series(found.best, index=names),
        outputs=pd.Series(values[0], index=labels),
        cost=price(found.best),
        feasible=found.cost < _INFEASIBLE,
        margins=pd.Series(margins[0], index=[labels[i] for i in limited]),
        history=np.where(found.history < _INFEASIBLE, found.history, np.nan),
        bounds=pd.DataFrame(box, index=names, columns=["low", "high"]),
    )
    if not best.feasible and if_infeasible == "raise":
        missed = (f"{name} by {-margin:.3g}" for name, margin in best.margins.items() if margin < 0)
        raise InfeasibleError(
            f"No feasible design was found: the closest misses the limit on {', '.join(missed)}."
        )
    return best


def _evolve(
    search: GeneticAlgorithm,
    fitness: Callable[[Array], Array],
    box: Array,
    zooms: int,
    rng: np.random.Generator,
) -> Evolution:
    """Search the box, and then ever smaller boxes around the best point."""
    low, high = box.T

    def clipped(points: Array) -> Array:
        return fitness(np.clip(points, low, high))

    # The operators only approach the ends of their range, yet the cheapest design is often on a
    # bound. So they range a little beyond the bounds, and points are clipped.
    rim = (high - low) / 10
    runs = [search.minimise(clipped, low - rim, high + rim, rng)]
    shorter = replace(search, generations=search.generations // 4)
    for zoom in range(zooms):
        centre, reach = np.clip(runs[-1].best, low, high), (high - low) / 8 * 0.25**zoom
        runs.append(shorter.minimise(clipped, centre - reach, centre + reach, rng, centre))
    best = min(runs, key=lambda run: run.cost)
    history = np.minimum.accumulate(np.concatenate([run.history for run in runs]))
    return Evolution(np.clip(best.best, low, high), best.cost, history)
