"""Searching a fitted model for the cheapest design whose predicted outputs meet limits."""

import warnings
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from gabp.arithmetic.compiling import Array
from gabp.design.fitted import output_names, training_range
from gabp.learn.checks import check_choice, check_count
from gabp.learn.genetic import Evolution, GeneticAlgorithm

#: The lowest and highest value allowed for each output. None leaves that side open.
Limits = Mapping[Any, tuple[float | None, float | None]]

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


class NarrowedWarning(UserWarning):
    """The search kept to the model's training range, which is narrower than the bounds given."""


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
    names, box = _box(bounds, fitted_names)
    if not extrapolate:
        box = _narrowed(box, names, training_range(model))
    named = isinstance(bounds, Mapping)
    knows_only_positions = fitted_names is None and hasattr(model, "n_features_in_")

    def predict(points: Array) -> Any:
        plain = knows_only_positions or (fitted_names is None and not named)
        return model.predict(points if plain else pd.DataFrame(points, columns=names))

    def price(point: Array) -> float:
        return float(cost(dict(zip(names, point.tolist(), strict=True)) if named else point.copy()))

    labels = _output_labels(model, predict(box.mean(axis=1)[None]), outputs, limits or {})
    limited, low, high = _limit_arrays(limits or {}, labels)
    ends = np.abs(np.nan_to_num([low, high], posinf=0, neginf=0)).max(axis=0)
    size = np.where(ends > 0, ends, 1)

    def respond(points: Array) -> tuple[Array, Array]:
        values = np.asarray(predict(points), dtype=float).reshape(len(points), -1)
        values = np.where(np.isfinite(values), values, np.nan)
        return values, np.minimum(values[:, limited] - low, high - values[:, limited])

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


def _box(bounds: Any, fitted_names: Array | None) -> tuple[list, Array]:
    """Return the inputs' names and their (low, high) rows, in the model's order."""
    names = None if fitted_names is None else list(fitted_names)
    if isinstance(bounds, Mapping):
        names = names or list(bounds)
        if set(names) != set(bounds):
            raise ValueError(f"bounds must name the model's inputs, {names}; got {list(bounds)}.")
        bounds = [bounds[name] for name in names]
    if not len(bounds) or any(np.shape(pair) != (2,) for pair in bounds):
        raise ValueError("bounds must give a pair (low, high) for each input.")
    names, box = names or list(range(len(bounds))), np.array(bounds, dtype=float)
    if len(names) != len(box):
        raise ValueError(f"The model has {len(names)} inputs, but bounds has {len(box)}.")
    for name, (low, high) in zip(names, box, strict=True):
        if not -np.inf < low <= high < np.inf:
            raise ValueError(f"The bounds of {name} must be finite, low first; got {low}, {high}.")
    return names, box


def _narrowed(box: Array, names: list, trained: Array | None) -> Array:
    """Return the part of the box that lies within the training range, and warn if that is less."""
    if trained is None:
        return box
    if len(trained) != len(box):
        raise ValueError(f"The model has {len(trained)} inputs, but bounds has {len(box)}.")
    narrowed, changes = box.copy(), []
    for row, (name, (low, high), (least, most)) in enumerate(zip(names, box, trained, strict=True)):
        rounding = 1e-9 * max(abs(least), abs(most))  # of a range carried back through a scaler
        if high < least - rounding or low > most + rounding:
            raise ValueError(
                f"The bounds of {name}, {low:g} to {high:g}, lie outside its training range, "
                f"{least:g} to {most:g}. To search there all the same, pass extrapolate=True."
            )
        if low < least - rounding or high > most + rounding:
            narrowed[row] = np.clip([least, most], low, high)
            changes.append("{} from {:g} to {:g}".format(name, *narrowed[row]))
    if changes:
        message = (
            f"The search was narrowed to the model's training range: {'; '.join(changes)}. "
            "To search beyond it, pass extrapolate=True."
        )
        warnings.warn(message, NarrowedWarning, stacklevel=3)
    return narrowed


def _output_labels(
    model: Any, prediction: Any, outputs: Sequence[str] | None, limits: Limits
) -> list[Hashable]:
    """Return the label of each output, in the model's order."""
    count, known = np.size(prediction), output_names(model, prediction)
    if outputs is not None and len(outputs) != count:
        raise ValueError(f"The model has {count} outputs, but outputs names {len(outputs)}.")
    if known is None:
        return list(range(count) if outputs is None else outputs)
    if outputs is not None and list(outputs) != known:
        if set(outputs) != set(known):
            raise ValueError(
                f"The model's outputs are {known}, but outputs names {list(outputs)}. "
                "Leave outputs out, and use the model's names in limits."
            )
        if any(name in range(count) and name not in known for name in limits):
            raise ValueError(f"outputs is not in the model's order, {known}: give limits by name.")
    return list(known)


def _limit_arrays(limits: Limits, labels: list[Hashable]) -> tuple[list[int], Array, Array]:
    """Return the positions of the limited outputs, and their lower and upper limits."""
    if not isinstance(limits, Mapping):
        raise ValueError("limits must be a dictionary of {output: (low, high)}.")
    place = {label: i for known in (range(len(labels)), labels) for i, label in enumerate(known)}
    lows, highs = [], []
    for name, pair in limits.items():
        if name not in place:
            raise ValueError(
                f"limits names {name!r}, but the model's outputs are {labels}. "
                "If it knows no names, give them in order with outputs=[...]."
            )
        if np.shape(np.array(pair, dtype=object)) != (2,):
            raise ValueError(f"The limit on {name} must be a pair (low, high); got {pair!r}.")
        lows.append(-np.inf if pair[0] is None else float(pair[0]))
        highs.append(np.inf if pair[1] is None else float(pair[1]))
        if not lows[-1] <= highs[-1]:
            raise ValueError(f"The limit on {name} must be two numbers, low first; got {pair!r}.")
    return [place[name] for name in limits], np.array(lows), np.array(highs)
