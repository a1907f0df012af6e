"""Running the calibrated embankment model on tables of designs."""

from functools import partial

import pandas as pd

from gabp.cases.embankment.calibration import Calibration, fitted
from gabp.cases.embankment.model import extremes, section
from gabp.cases.embankment.paper import INPUTS, OUTPUTS
from gabp.cases.embankment.plan import planned_runs
from gabp.design.runs import Progress, run_designs
from gabp.mechanics.construction import construct
from gabp.mechanics.slope import critical_circle

__all__ = ["INPUTS", "LIMITS", "NEGATIVE", "OUTPUTS", "rebuild", "simulate"]

#: The outputs whose sign is negative: movement out and down, and the stress.
NEGATIVE = ["lateral_mm", "vertical_mm", "shear_stress_kPa"]
#: Somewhat wider than Table 4, and narrow enough to catch a slip of units.
LIMITS = dict(
    zip(INPUTS, [(0.2, 2), (0.4, 3), (5, 100), (5, 30), (200, 5000), (0, 35)], strict=True)
)


def simulate(
    designs: pd.DataFrame, *, n_jobs: int | None = None, progress: Progress | None = None
) -> pd.DataFrame:
    """Run the mechanics on each design, printed or not.

    Returns
    -------
    The inputs, the five outputs to three decimals as in Table 5, and the label ``simulated``.

    Raises
    ------
    ValueError
        Naming the first row that is outside ``LIMITS`` or does not converge.
    """
    runs = run_designs(partial(_run, fitted()), designs, LIMITS, n_jobs=n_jobs, progress=progress)
    return runs.assign(provenance="simulated")


def rebuild(*, n_jobs: int | None = None, progress: Progress | None = None) -> pd.DataFrame:
    """Return the 68 samples: 21 as printed, and 47 simulated afresh."""
    runs = planned_runs().assign(provenance="printed")
    missing = runs[runs["inputs_from"] != "printed"]
    columns = [*OUTPUTS, "provenance"]
    runs.loc[missing.index, columns] = simulate(missing, n_jobs=n_jobs, progress=progress)[columns]
    return runs.reset_index()


def _run(calibration: Calibration, /, **design: float) -> dict[str, float]:
    embankment = section(design, calibration.strength_kN_m)
    outputs = extremes(construct(embankment))
    outputs["safety_factor"] = critical_circle(embankment).safety_factor
    return {name: round(calibration.scales[name] * outputs[name], 3) for name in OUTPUTS}
