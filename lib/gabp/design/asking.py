"""Choosing the next runs from the table of runs alone."""

import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from gabp.arithmetic.compiling import Array
from gabp.design.history import History, Taken
from gabp.design.opening import opening, scouts
from gabp.design.problem import Problem
from gabp.design.proposing import Proposer
from gabp.design.regressors import check_regressor, propose_with
from gabp.design.space import Space
from gabp.learn.checks import check_count


def seed_from(random_state: Any) -> int:
    """Return a whole number as it is, and otherwise draw one."""
    if isinstance(random_state, int | np.integer):
        check_count("random_state", random_state, 0)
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

    Nothing is kept between calls, and the order of the runs does not matter.

    Parameters
    ----------
    problem : Problem
    runs : DataFrame, optional
        The finished runs. One that failed has missing outputs.
    pending : DataFrame, optional
        Designs that were asked for, and are not finished.
    batch, surrogate, random_state
        As in `search_design`.

    Returns
    -------
    DataFrame
        A column for each variable. With no row and nothing pending, the search has converged.
    """
    check_count("batch", batch, 1)
    if surrogate is not None:
        check_regressor(surrogate)
    runs, space = pd.DataFrame(runs), Space(problem)
    history, waiting = History(space, runs), problem.numbers(pd.DataFrame(pending))
    taken = Taken(space, np.vstack([problem.numbers(runs), waiting]))
    rng = np.random.default_rng([seed_from(random_state), len(history)])
    under_way, chosen = list(space.points(waiting)), []
    with warnings.catch_warnings():
        # Older versions of SLSQP step a last digit past a bound, step back, and say so.
        warnings.filterwarnings("ignore", "Values in x were outside bounds", RuntimeWarning)
        for point in _proposals(history, under_way, surrogate, rng):
            numbers = space.numbers(point)
            if numbers not in taken and np.isfinite(problem.price(numbers)):
                taken.add(numbers)
                under_way.append(space.points(numbers))
                chosen.append(problem.design(numbers))
            if len(chosen) == batch:
                break
    return pd.DataFrame(chosen, columns=problem.names)


def _proposals(
    history: History, pending: list[Array], surrogate: Any, rng: np.random.Generator
) -> Iterator[Array]:
    if not history.space.size:
        yield history.centre
        return
    yield from opening(history, pending, rng)
    if history.failed.all():
        return
    if surrogate is None:
        yield from Proposer(history, pending, rng)
    elif (~history.failed).sum() > history.space.size:
        yield from propose_with(surrogate, history, pending, rng)
    else:
        yield from scouts(history, pending, rng)
