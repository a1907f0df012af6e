"""An estimate of what each limit adds to the cost of the best design."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from gabp.design.forecast import Forecast
from gabp.design.history import History
from gabp.design.problem import Problem
from gabp.design.solving import Solver
from gabp.design.space import Space

COLUMNS = ["output", "side", "limit", "relaxed_to", "estimated_saving"]
#: How far from the best run the surrogate is searched, as a share of each range.
_REACH = 0.2


def limit_costs(problem: Problem, runs: pd.DataFrame, share: float = 0.01) -> pd.DataFrame:
    """Estimate the cost saved by relaxing each limit, alone, by a share of itself.

    The saving comes from the surrogate: no run has checked it. A limit of zero is relaxed by that
    share of its output's range over the runs.

    Returns
    -------
    DataFrame
        A row for each side of each limit: ``output``, ``side`` ("low" or "high"), ``limit``,
        ``relaxed_to`` and ``estimated_saving``. The saving is NaN if no run is feasible, or the
        runs are too few to tell.
    """
    space = Space(problem)
    history = History(space, runs)
    relaxed = list(_relaxed_limits(problem, history, share))
    savings = [np.nan] * len(relaxed)
    if history.feasible.any() and (~history.failed).sum() > space.size + 1 and space.size:
        forecast, centre = Forecast(history), history.centre
        low, high = np.clip([centre - _REACH, centre + _REACH], 0, 1)
        solver = Solver(forecast, space.cost_size(history.least_cost), low, high)
        optimum = solver.cheapest(centre)
        for row, (output, _, limit, moved) in enumerate(relaxed):
            eased = replace(solver, easing=forecast.easing(output, limit, moved))
            saving = space.cost(optimum) - space.cost(eased.cheapest(optimum))
            # Anything less is the search's own tolerance.
            savings[row] = saving if saving > 1e-5 * solver.size else 0.0
    rows = [
        (problem.outputs[output], side, limit, moved, saving)
        for (output, side, limit, moved), saving in zip(relaxed, savings, strict=True)
    ]
    return pd.DataFrame(rows, columns=COLUMNS)


def _relaxed_limits(
    problem: Problem, history: History, share: float
) -> Iterator[tuple[int, str, float, float]]:
    for output, ends in enumerate(zip(problem.low, problem.high, strict=True)):
        values = pd.Series(history.results[:, output])
        for side, outwards, limit in zip(("low", "high"), (-1, 1), ends, strict=True):
            if np.isfinite(limit):
                step = share * (abs(limit) or values.max() - values.min())
                yield output, side, limit, limit + outwards * step
