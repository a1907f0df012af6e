"""The loop around a simulator: ask for designs, run them, and keep the cheapest that passes."""

import tempfile
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from gabp.design.asking import next_designs, seed_from
from gabp.design.limits import Limits
from gabp.design.problem import BestRun, Problem, best_run
from gabp.learn.checks import check_count

#: Errors that speak of the program or the machine, and not of the design.
_FAULTS = (
    AssertionError,
    AttributeError,
    ImportError,
    LookupError,
    MemoryError,
    NameError,
    NotImplementedError,
    OSError,
    RecursionError,
    SyntaxError,
    TypeError,
)
#: An error that ends this many runs, with none that works, is taken for a fault too.
_PATIENCE = 10


def search_design(
    simulate: Callable[[dict[str, Any]], Mapping[str, Any] | None],
    bounds: Mapping[str, tuple[float, float]],
    cost: Callable[[dict[str, Any]], float],
    limits: Limits,
    max_runs: int = 60,
    batch: int = 1,
    runs: pd.DataFrame | None = None,
    surrogate: Any = None,
    integers: Iterable[str] = (),
    choices: Mapping[str, Sequence[Any]] | None = None,
    random_state: Any = None,
) -> BestRun:
    """Find the cheapest design that meets every limit, in few runs of a slow simulator.

    Each round fits a surrogate to the runs so far, searches it, and simulates its answer. The
    design returned was simulated and met every limit, or ``feasible`` is false.

    Parameters
    ----------
    simulate
        Takes a design as a dictionary, and returns a dictionary of outputs. For a run that fails,
        it raises ``RuntimeError``, or returns None or NaN.
    bounds
        ``{variable: (low, high)}``. Equal ends fix a variable.
    cost
        Takes a design as a dictionary. It is called very often, so it must be quick.
    limits
        ``{output: (low, high)}``. None leaves a side open.
    max_runs : int
        The most calls of ``simulate``. Earlier ``runs`` do not count. The search stops sooner if
        it sees no run worth making.
    batch : int
        The designs chosen in each round. They are simulated one after another.
    runs : DataFrame, optional
        Earlier runs, with a column for each variable and limited output. None is run again.
    surrogate : regressor, optional
        A copy is fitted in each round, in place of the built-in kriging.
    integers
        The variables that take whole numbers.
    choices
        ``{variable: its allowed values}``, all numbers or all text. These need no bounds.
    random_state : int, numpy.random.Generator or None

    Returns
    -------
    BestRun
        With ``design``, ``outputs``, ``cost``, ``feasible``, ``margins`` and ``runs``.

    Notes
    -----
    Ctrl-C, or a fault in ``simulate`` such as a ``KeyError``, ends the search with that exception.
    The finished runs are in its ``runs`` attribute, and in a CSV file that its message names.

    Examples
    --------
    >>> def simulate(beam):
    ...     return {"stress_MPa": 0.6 / (beam["width_m"] * beam["depth_m"] ** 2)}
    >>> best = search_design(
    ...     simulate,
    ...     bounds={"width_m": (0.2, 0.5), "depth_m": (0.2, 0.9)},
    ...     cost=lambda beam: 900 * beam["width_m"] * beam["depth_m"],
    ...     limits={"stress_MPa": (None, 12)},
    ...     random_state=0,
    ... )
    >>> best.feasible, best.design.round(2).to_dict()
    (True, {'width_m': 0.2, 'depth_m': 0.5})
    """
    problem = Problem(bounds, cost, limits, integers, choices)
    check_count("max_runs", max_runs, 0)
    check_count("batch", batch, 1)
    if not callable(simulate):
        raise ValueError("simulate must be a function of one design.")
    seed = seed_from(random_state)
    log = _Log(problem, simulate, pd.DataFrame(runs))
    converged = False
    try:
        while len(log.made) < max_runs and not converged:
            count = min(batch, max_runs - len(log.made))
            designs = next_designs(problem, log.table(), None, count, surrogate, seed)
            converged = designs.empty
            for numbers in problem.numbers(designs):
                log.run(problem.design(numbers))
    except BaseException as error:
        log.rescue(error)
        raise
    if log.errors:
        warnings.warn(
            f"{len(log.errors)} of {len(log.made)} runs ended in an error, and count as failed. "
            f"The last was {log.errors[-1]!r}.",
            stacklevel=2,
        )
    return best_run(problem, log.table(), converged)


class _Log:
    """Makes the runs of one search, and keeps every one."""

    def __init__(self, problem: Problem, simulate: Callable, earlier: pd.DataFrame) -> None:
        self.problem, self.simulate, self.earlier = problem, simulate, earlier
        self.made: list[dict[str, Any]] = []
        self.errors: list[Exception] = []
        problem.assess(earlier)

    def table(self) -> pd.DataFrame:
        rows = [*self.earlier.to_dict("records"), *self.made]
        columns = [*self.problem.names, *(name for row in rows for name in row)]
        return pd.DataFrame(rows, columns=list(dict.fromkeys(columns + self.problem.outputs)))

    def run(self, design: dict[str, Any]) -> None:
        try:
            outputs = self.simulate(dict(design))
        except Exception as error:
            if isinstance(error, _FAULTS) and not isinstance(error, TimeoutError):
                error.add_note(f"simulate raised this for {design}.")
                raise
            self.errors.append(error)
            self.made.append(design)
            if len(self.errors) == len(self.made) >= _PATIENCE and type(error) is not RuntimeError:
                error.add_note(
                    f"Each of the first {_PATIENCE} runs ended in an error, so simulate may have a "
                    "fault. If these designs are to blame, raise RuntimeError or return None."
                )
                raise
            return
        self._record(design, {} if outputs is None else outputs)

    def _record(self, design: dict[str, Any], outputs: Any) -> None:
        if not isinstance(outputs, Mapping | pd.Series):
            raise TypeError(f"simulate must return a dictionary; for {design} it gave {outputs!r}.")
        row = design | {name: value for name, value in outputs.items() if name not in design}
        self.made.append(row)
        for name in self.problem.outputs:
            if len(outputs) and name not in row and not self._ever_gave(name):
                raise ValueError(
                    f"limits names {name!r}, but simulate gave {list(outputs.keys())}."
                )
            try:
                row[name] = (
                    np.nan if pd.isna(row.get(name)) else np.asarray(row[name], float).item()
                )
            except (TypeError, ValueError):
                raise ValueError(f"simulate gave {row[name]!r} for {name}, not a number.") from None

    def _ever_gave(self, name: str) -> bool:
        return name in self.earlier or any(pd.notna(row.get(name)) for row in self.made)

    def rescue(self, error: BaseException) -> None:
        """Put the finished runs where they outlive the error, and say where."""
        table = self.table()
        error.runs = table  # type: ignore[attr-defined]
        if not self.made:
            return
        error.add_note(f"The {len(table)} finished runs are in this exception's `runs` attribute.")
        try:
            with tempfile.NamedTemporaryFile(
                prefix="gabp-runs-", suffix=".csv", delete=False
            ) as file:
                table.to_csv(file, index=False)
        except OSError:
            error.add_note(
                f"They could not be saved, so here they are:\n{table.to_csv(index=False)}"
            )
        else:
            error.add_note(f"To go on, pass runs=pandas.read_csv({file.name!r}).")
