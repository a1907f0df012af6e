"""Checking runs against the five limits of Eq. 5."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from gabp.cases.embankment import paper
from gabp.cases.embankment.paper import OUTPUTS
from gabp.design.limits import Limits
from gabp.design.problem import Problem, best_run


def governing(limits: Limits) -> pd.Series:
    """Return the end of each limit that is not zero or open."""
    return pd.Series({name: low or high for name, (low, high) in limits.items()}, dtype=float)


def margins(runs: pd.DataFrame, limits: Limits) -> pd.DataFrame:
    """Return how far each output is inside its limit, as a share of it. Negative fails."""
    spare = 1 - runs[OUTPUTS] / governing(limits)
    return spare.assign(safety_factor=-spare["safety_factor"])


def tightened(limits: Limits, shares: float | pd.Series) -> Limits:
    """Return the limits moved inwards by a share of themselves, one for all or one for each."""
    inwards = pd.Series(shares, index=OUTPUTS) * [-1, -1, -1, -1, 1]
    return paper.limits(*(governing(limits).abs() * (1 + inwards))[OUTPUTS])


def cheapest(runs: pd.DataFrame, cost: Callable[[Mapping], Any], limits: Limits) -> pd.Series:
    """Return the cheapest run within Table 3's ranges that meets every limit, with its cost.

    If none passes, every value is NaN.
    """
    best = best_run(Problem(paper.bounds(), cost, limits), runs)
    run = pd.Series({**best.design, **best.outputs, "cost": best.cost})
    return run if best.feasible else pd.Series(np.nan, index=run.index)
