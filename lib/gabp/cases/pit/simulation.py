"""Running the trench model on tables of designs."""

import numpy as np
import pandas as pd
from scipy.stats import qmc

from gabp.cases.pit.model import PitModel
from gabp.cases.pit.paper import INPUTS, TARGET, factorial_designs, soils
from gabp.design.runs import Progress, run_designs
from gabp.mechanics.solid import ConvergenceError

__all__ = [
    "INPUTS",
    "LIMITS",
    "NEGATIVE",
    "OUTPUTS",
    "between_levels",
    "rebuild",
    "settlement_ratio",
    "simulate",
    "space_filling",
]

OUTPUTS = [TARGET, "wall_displacement_mm"]
#: The output whose sign is negative: the wall moves away from the fill.
NEGATIVE = ["wall_displacement_mm"]
#: Wide enough for any backfill and concrete, and narrow enough to catch a slip of units.
LIMITS = dict(
    zip(INPUTS, [(5, 5000), (0, 50), (0, 5000), (5, 100), (0, 0.45), (1, 100)], strict=True)
)


def simulate(
    designs: pd.DataFrame, *, n_jobs: int | None = None, progress: Progress | None = None
) -> pd.DataFrame:
    """Run each design, and return its inputs, its two outputs and the label ``simulated``.

    Raises
    ------
    ValueError
        Naming the first row that is outside ``LIMITS``, is impossible or does not converge.
    """
    runs = run_designs(PitModel(), designs, LIMITS, n_jobs=n_jobs, progress=progress)
    return runs.assign(provenance="simulated")


def rebuild(*, n_jobs: int | None = None, progress: Progress | None = None) -> pd.DataFrame:
    """Run the paper's 729 designs."""
    return simulate(factorial_designs(), n_jobs=n_jobs, progress=progress)


def settlement_ratio(model: PitModel) -> float:
    """Return the sand's settlement over the solidified soil's, or NaN without an equilibrium."""
    try:
        sand, solidified = (model(**design)[TARGET] for _, design in soils().iterrows())
    except ConvergenceError:
        return np.nan
    return sand / solidified


def space_filling(count: int = 81) -> pd.DataFrame:
    """Return the first points of Halton's sequence in the factorial's box."""
    return _in_box(qmc.Halton(len(INPUTS), scramble=False).random(count))


def between_levels(count: int = 200) -> pd.DataFrame:
    """Return designs drawn uniformly from the factorial's box, for testing."""
    return _in_box(np.random.default_rng(0).random((count, len(INPUTS))))


def _in_box(unit: np.ndarray) -> pd.DataFrame:
    grid = factorial_designs()
    return pd.DataFrame(qmc.scale(unit, grid.min(), grid.max()), columns=INPUTS).round(3)
