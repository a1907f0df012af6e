"""An estimate of what each limit adds to the cost of the best design."""

import numpy as np
import pandas as pd

from gabp.design.asking import _numbers, _optimum
from gabp.design.problem import Problem, best_run

COLUMNS = ["output", "side", "limit", "relaxed_to", "estimated_saving"]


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
    best, results = best_run(problem, runs), problem.results(runs)
    rows = []
    for place, name in enumerate(problem.outputs):
        for side, limit, sign in (
            ("low", problem.low[place], -1),
            ("high", problem.high[place], 1),
        ):
            if not np.isfinite(limit):
                continue
            column = pd.Series(results[:, place])
            step = share * (abs(limit) or column.max() - column.min())
            saving = np.nan
            if best.feasible:
                eased = step * (np.arange(len(problem.outputs)) == place)
                before, after = (
                    problem.price(_numbers(problem, _optimum(problem, runs, 0, by)))
                    for by in (0, eased)
                )
                saving = max(before - after, 0)
            rows.append([name, side, limit, limit + sign * step, saving])
    return pd.DataFrame(rows, columns=COLUMNS)
