"""Choosing the next runs from the table of runs alone."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from sklearn.linear_model import LinearRegression

from gabp.arithmetic.compiling import Array
from gabp.design.problem import Problem, best_run
from gabp.learn.checks import check_count


def seed_from(random_state: Any) -> int:
    """Return a whole number as it is, and otherwise draw one."""
    if isinstance(random_state, int | np.integer):
        return int(random_state)
    return int(np.random.default_rng(random_state).integers(2**32))


def next_designs(
    problem: Problem,
    runs: pd.DataFrame | None = None,
    pending: pd.DataFrame | None = None,
    batch: int = 1,
    surrogate: Any = None,
    random_state: Any = None,
) -> pd.DataFrame:
    """Return up to ``batch`` designs to run next, none of them in ``runs`` or ``pending``.

    With no row and nothing pending, the search has converged.
    """
    check_count("batch", batch, 1)
    runs, pending = pd.DataFrame(runs), pd.DataFrame(pending)
    taken = [*problem.numbers(runs).tolist(), *problem.numbers(pending).tolist()]
    rng = np.random.default_rng([seed_from(random_state), len(taken)])
    free = [each for each in problem.variables if each.low < each.high]
    chosen = []
    ready = (~problem.assess(runs)["failed"]).sum() > len(free)
    for place in range(batch):
        unit = (
            _optimum(problem, runs, 0.002 * (place + 1))
            if ready
            else rng.uniform(0.3, 0.7, len(free))
        )
        numbers = [
            each.around(number)[0] if each.low < each.high else each.low
            for each, number in zip(problem.variables, _numbers(problem, unit), strict=True)
        ]
        if numbers not in taken:
            taken.append(numbers)
            chosen.append(problem.design(numbers))
    return pd.DataFrame(chosen, columns=problem.names)


def _numbers(problem: Problem, unit: Array) -> list[float]:
    places = iter(unit)
    return [
        float(v.from_unit(next(places))) if v.low < v.high else v.low for v in problem.variables
    ]


def _optimum(problem: Problem, runs: pd.DataFrame, aim: float, eased: Any = 0.0) -> Array:
    numbers, results = problem.numbers(runs), problem.results(runs)
    pairs = zip(problem.variables, numbers.T, strict=True)
    points = np.column_stack(
        [each.to_unit(column) for each, column in pairs if each.low < each.high]
    )
    centre = points[best_run(problem, runs).row or 0]
    worked = np.isfinite(results).all(axis=1)
    points, results = points[worked], results[worked]
    logged = (results > 0).all(axis=0)
    targets = np.where(logged, np.log(np.where(logged, results, 1)), results)
    weights = 1 / (np.linalg.norm(points - centre, axis=1) + 0.02) ** 3
    model = LinearRegression().fit(points, targets, weights)
    sizes = np.abs(results).mean(axis=0) + 1e-300

    def spare(unit: Array) -> Array:
        values = model.coef_ @ unit + model.intercept_
        values = np.where(logged, np.exp(np.minimum(values, 300)), values)
        return np.minimum((problem.margins(values) + eased - aim * np.abs(values)) / sizes, 1e6)

    size = abs(problem.price(_numbers(problem, centre))) or 1
    return minimize(
        lambda unit: problem.price(_numbers(problem, unit)) / size,
        centre.clip(0, 1),
        method="SLSQP",
        bounds=[(0, 1)] * len(centre),
        constraints={"type": "ineq", "fun": spare},
    ).x
