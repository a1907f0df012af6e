"""Checking a table of designs, and running a simulator on each of its rows."""

from collections.abc import Callable, Mapping

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from threadpoolctl import threadpool_limits

MAX_DESIGNS = 10_000

#: The lowest and highest value that a simulator accepts, both included, by input column.
InputRanges = Mapping[str, tuple[float, float]]
#: Takes one design as keyword arguments and returns its outputs by column name.
Simulator = Callable[..., Mapping[str, float]]
#: Called with the number of designs finished and the number in all.
Progress = Callable[[int, int], None]


def check_designs(designs: pd.DataFrame, limits: InputRanges) -> pd.DataFrame:
    """Return the input columns of ``designs`` as floats, in the order of ``limits``.

    Raises
    ------
    ValueError
        If a column is missing, the table is empty or too long, or a cell is not a number within
        its limits. Rows are counted from 1, and a named index adds its label.
    """
    if missing := [name for name in limits if name not in designs.columns]:
        raise ValueError(f"the designs have no column {', '.join(missing)}")
    if not 0 < len(designs) <= MAX_DESIGNS:
        raise ValueError(f"expected 1 to {MAX_DESIGNS:,} designs, found {len(designs):,}")
    given = designs[list(limits)]
    inputs = given.apply(pd.to_numeric, errors="coerce").astype(float)
    low, high = np.transpose(list(limits.values()))
    refused = np.argwhere(~((inputs >= low) & (inputs <= high)).to_numpy())
    if len(refused):
        row, column = refused[0]
        cell = given.iat[row, column]
        raise ValueError(
            f"{_row_name(designs, row)}: {given.columns[column]} is "
            f"{'empty' if pd.isna(cell) else cell}, "
            f"but must be a number from {low[column]:g} to {high[column]:g}"
        )
    return inputs


def run_designs(
    simulator: Simulator,
    designs: pd.DataFrame,
    limits: InputRanges,
    *,
    n_jobs: int | None = None,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """Check every design, then run ``simulator`` on each.

    Parameters
    ----------
    simulator
        Raises ``ValueError`` for an impossible design and ``RuntimeError`` for a run that does
        not converge.
    designs
        One design a row. Columns that ``limits`` does not name are ignored.
    limits
        The simulator's inputs and the range of each.
    n_jobs
        Number of joblib workers. The results do not depend on it.
    progress
        Called before the first design and after each one.

    Returns
    -------
    pandas.DataFrame
        The inputs, then the outputs, on the index of ``designs``.

    Raises
    ------
    ValueError
        Naming the first row that is refused or fails.

    Examples
    --------
    >>> def square(side_m):
    ...     return {"area_m2": side_m**2}
    >>> run_designs(square, pd.DataFrame({"side_m": [2, 3]}), {"side_m": (0, 10)})
       side_m  area_m2
    0     2.0      4.0
    1     3.0      9.0
    """
    inputs = check_designs(designs, limits)
    report = progress or (lambda done, total: None)
    report(0, len(inputs))
    runs = Parallel(n_jobs=n_jobs, return_as="generator")(
        delayed(_run_row)(simulator, _row_name(inputs, row), design)
        for row, design in enumerate(inputs.to_dict("records"))
    )
    outputs = []
    for output in runs:
        outputs.append(output)
        report(len(outputs), len(inputs))
    return inputs.assign(**pd.DataFrame(outputs).to_dict("list"))


def _row_name(designs: pd.DataFrame, row: int) -> str:
    label = f" ({designs.index.name} {designs.index[row]})" if designs.index.name else ""
    return f"row {row + 1}{label}"


def _run_row(simulator: Simulator, name: str, design: dict[str, float]) -> dict[str, float]:
    try:
        # The order of a threaded sum would tie the last digits to the number of workers.
        with threadpool_limits(1):
            outputs = dict(simulator(**design))
    except (ValueError, RuntimeError) as error:
        raise ValueError(f"{name}: {error}") from error
    if lost := [column for column, value in outputs.items() if not np.isfinite(value)]:
        raise ValueError(f"{name}: the run gave no finite {', '.join(lost)}")
    return outputs
