"""A design problem, and what a table of its runs says about it."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from gabp.arithmetic.compiling import Array
from gabp.design.limits import Limits, limit_arrays, limit_sizes, margins_within
from gabp.design.variables import make_variable

MAX_VARIABLES = 50


class Problem:
    """The variables, cost and limits of a search. The arguments are those of `search_design`.

    Attributes
    ----------
    names, outputs : list of str
        The variables, and the outputs that have a limit.
    low, high : array
        The limits of ``outputs``, infinite on an open side.
    """

    def __init__(
        self,
        bounds: Mapping[str, tuple[float, float]],
        cost: Callable[[dict[str, Any]], float],
        limits: Limits,
        integers: Iterable[str] = (),
        choices: Mapping[str, Sequence[Any]] | None = None,
    ) -> None:
        choices = {} if choices is None else choices
        integers = [integers] if isinstance(integers, str) else list(integers)
        if not isinstance(bounds, Mapping) or not isinstance(choices, Mapping):
            raise ValueError("bounds and choices must be dictionaries, by the variables' names.")
        self.names = list(dict.fromkeys([*bounds, *choices]))
        if not 0 < len(self.names) <= MAX_VARIABLES:
            raise ValueError(f"Expected 1 to {MAX_VARIABLES} variables; got {len(self.names)}.")
        if unknown := [name for name in integers if name not in self.names]:
            raise ValueError(f"integers names {unknown}, but the variables are {self.names}.")
        if not callable(cost):
            raise ValueError("cost must be a function of one design.")
        if not isinstance(limits, Mapping) or not limits:
            raise ValueError("limits must be a dictionary of {output: (low, high)}, and not empty.")
        if shared := [name for name in limits if name in self.names]:
            raise ValueError(f"limits names the variable {shared[0]}. Give its range in bounds.")
        for name in self.names:
            if bounds.get(name) is None and choices.get(name) is None:
                raise ValueError(f"{name} needs bounds or choices.")
        self.variables = [
            make_variable(name, bounds.get(name), name in integers, choices.get(name))
            for name in self.names
        ]
        self.cost = cost
        self.outputs = list(limits)
        _, self.low, self.high = limit_arrays(limits, self.outputs)
        if np.isinf([self.low, self.high]).all():
            raise ValueError("Every limit is open on both sides, so there is nothing to simulate.")

    def design(self, numbers: Iterable[float]) -> dict[str, Any]:
        """Return a row of numbers as the simulator and the cost take it."""
        pairs = zip(self.variables, numbers, strict=True)
        return {variable.name: variable.value(number) for variable, number in pairs}

    def price(self, numbers: Iterable[float]) -> float:
        """Return the cost of a row of numbers, or infinity where the cost is not defined."""
        try:
            cost = float(self.cost(self.design(numbers)))
        except (ArithmeticError, ValueError):
            return math.inf
        return cost if math.isfinite(cost) else math.inf

    def numbers(self, runs: pd.DataFrame) -> Array:
        """Return the variables of a table as numbers, one row for each run."""
        if not len(runs):
            return np.empty((0, len(self.names)))
        _check_columns(runs, self.names)
        numbers = np.column_stack([each.numbers(runs[each.name]) for each in self.variables])
        for row, column in np.argwhere(~np.isfinite(numbers)):
            variable = self.variables[column]
            wanted = f"one of {list(variable.labels)}" if variable.labels else "a number"
            raise _bad_cell(runs, row, variable.name, wanted)
        return numbers

    def results(self, runs: pd.DataFrame) -> Array:
        """Return the limited outputs of a table, with NaN where a run gave no finite number."""
        if not len(runs):
            return np.empty((0, len(self.outputs)))
        _check_columns(runs, self.outputs)
        cells = runs[self.outputs]
        values = cells.apply(pd.to_numeric, errors="coerce").to_numpy(float, na_value=np.nan)
        for row, column in np.argwhere(np.isnan(values) & cells.notna().to_numpy()):
            raise _bad_cell(runs, row, self.outputs[column], "a number, or empty if the run failed")
        return np.where(np.isfinite(values), values, np.nan)

    def allows(self, numbers: Array) -> np.ndarray:
        """Return whether each row is within the bounds, whole and listed where it must be."""
        pairs = zip(self.variables, numbers.T, strict=True)
        return np.all([variable.allows(column) for variable, column in pairs], axis=0)

    def margins(self, results: Array) -> Array:
        """Return how far each output is inside its nearer limit, in its own units."""
        return margins_within(results, self.low, self.high)

    def violations(self, results: Array) -> Array:
        """Return each run's misses, summed as shares of the limits. A failed run's is infinite."""
        typical = pd.DataFrame(np.abs(results)).median().to_numpy()
        sizes = limit_sizes(self.low, self.high, np.where(typical > 0, typical, 1))
        missed = (np.maximum(-self.margins(results), 0) / sizes).sum(axis=1)
        return np.where(np.isnan(missed), np.inf, missed)

    def assess(self, runs: pd.DataFrame) -> pd.DataFrame:
        """Return each run's ``cost``, and whether it ``failed``, is ``allowed`` and ``feasible``.

        A run has failed if a limited output is missing. It is feasible if its design is allowed
        and it meets every limit. If a design was run twice, no run of it may have missed a limit.
        """
        numbers, results = self.numbers(runs), self.results(runs)
        allowed, margins = self.allows(numbers), self.margins(results)
        costs = [
            self.price(row) if ok else np.nan for row, ok in zip(numbers, allowed, strict=True)
        ]
        missed = {tuple(row) for row in numbers[(margins < 0).any(axis=1)]}
        doubted = np.array([tuple(row) in missed for row in numbers], dtype=bool)
        columns = {
            "cost": np.array(costs, dtype=float),
            "failed": np.isnan(results).any(axis=1),
            "allowed": allowed,
            "feasible": np.isfinite(costs) & (margins >= 0).all(axis=1) & ~doubted,
        }
        return pd.DataFrame(columns, index=runs.index)


def _check_columns(runs: pd.DataFrame, names: list[str]) -> None:
    if missing := [str(name) for name in names if name not in runs.columns]:
        raise ValueError(f"The runs have no column {', '.join(missing)}.")
    if twice := [name for name in names if list(runs.columns).count(name) > 1]:
        raise ValueError(f"The runs have two columns named {twice[0]}.")


def _bad_cell(runs: pd.DataFrame, row: int, name: str, wanted: str) -> ValueError:
    cell = runs[name].iloc[row]
    found = "empty" if pd.isna(cell) else repr(str(cell))
    return ValueError(f"In run {row + 1}, {name} is {found}, but must be {wanted}.")


@dataclass(frozen=True)
class BestRun:
    """The result of `search_design`: the cheapest run that met every limit.

    If none did, it is the run that came closest. If every run failed, its values are NaN.

    Attributes
    ----------
    design, outputs : Series
        The run's variables, and its other columns as they were simulated.
    cost : float
    feasible : bool
        Whether the run met every limit.
    margins : Series
        How far each limited output is inside its nearer limit, in its own units.
    runs : DataFrame
        A row for each run, in order. A failed run has missing outputs.
    history : array
        The lowest feasible cost after each run; NaN until there is one.
    row : int or None
        The run's position in ``runs``.
    converged : bool
        Whether the search saw no other run worth making.
    """

    design: pd.Series
    outputs: pd.Series
    cost: float
    feasible: bool
    margins: pd.Series
    runs: pd.DataFrame
    history: Array
    row: int | None
    converged: bool = False


def best_run(problem: Problem, runs: pd.DataFrame, converged: bool = False) -> BestRun:
    """Return the cheapest run of a table that meets every limit, or else the closest."""
    state, results = problem.assess(runs), problem.results(runs)
    costs, feasible = state["cost"].to_numpy(), state["feasible"].to_numpy()
    history = np.fmin.accumulate(np.where(feasible, costs, np.nan))
    others = [name for name in runs.columns if name not in problem.names] or problem.outputs
    usable = np.flatnonzero(state["allowed"] & ~state["failed"])
    if not len(usable):
        design, outputs, margins = (
            pd.Series(np.nan, index=names) for names in (problem.names, others, problem.outputs)
        )
        return BestRun(design, outputs, math.nan, False, margins, runs, history, None, converged)
    violations = problem.violations(results)
    row = int(min(usable, key=lambda run: (not feasible[run], violations[run], costs[run])))
    values = problem.design(problem.numbers(runs)[row])
    all_floats = all(isinstance(value, float) for value in values.values())
    return BestRun(
        design=pd.Series(values, dtype=float if all_floats else object),
        outputs=runs[others].iloc[row].rename(None),
        cost=float(costs[row]),
        feasible=bool(feasible[row]),
        margins=pd.Series(problem.margins(results)[row], index=problem.outputs),
        runs=runs,
        history=history,
        row=row,
        converged=converged,
    )
