"""Fitting one constant for each output to the printed runs, and measuring the error that is left.

The four finite-element outputs each get a scale. The safety factor gets none: its constant is the
geogrid's tensile strength, which the paper does not give.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd

from gabp.cases.embankment.model import extremes, section
from gabp.cases.embankment.paper import OUTPUTS, printed_designs
from gabp.files.shipped import read_shipped
from gabp.mechanics.construction import construct
from gabp.mechanics.slope import critical_circle

STRENGTHS_KN_M = range(50, 201, 5)


@dataclass(frozen=True)
class Calibration:
    """The factor on each output, and the geogrid's strength."""

    scales: pd.Series
    strength_kN_m: float


def run_uncalibrated(designs: pd.DataFrame) -> pd.DataFrame:
    """Run the mechanics on each design at every candidate strength, as in `uncalibrated`."""
    rows = {}
    for name, design in designs.iterrows():
        # The bars are elastic in the finite-element model, so one run serves every strength.
        deformed = extremes(construct(section(design, np.inf)))
        for strength in STRENGTHS_KN_M:
            circle = critical_circle(section(design, strength))
            rows[name, strength] = deformed | {"safety_factor": circle.safety_factor}
    return pd.DataFrame(rows).T.rename_axis(["design", "strength_kN_m"]).round(4)


def uncalibrated() -> pd.DataFrame:
    """Return the committed `run_uncalibrated` of the 12 printed designs."""
    return read_shipped("embankment", "uncalibrated", index_col=["design", "strength_kN_m"])


def fit(printed: pd.DataFrame, runs: pd.DataFrame) -> Calibration:
    """Choose the constants that minimise the squared log error on the ``printed`` designs."""
    errors = np.log(runs.loc[printed.index].rdiv(printed[OUTPUTS], level="design"))
    strength = (errors["safety_factor"] ** 2).groupby("strength_kN_m").sum().idxmin()
    scales = np.exp(errors.xs(strength, level="strength_kN_m").mean()).round(4)
    scales["safety_factor"] = 1.0
    return Calibration(scales, float(strength))


@cache
def fitted() -> Calibration:
    """Return the calibration on all 12 printed designs, which the simulator uses."""
    return fit(printed_designs(), uncalibrated())


def leave_one_out(printed: pd.DataFrame, runs: pd.DataFrame) -> pd.DataFrame:
    """Predict each printed design with constants fitted to the others."""
    predicted = {}
    for name in printed.index:
        constants = fit(printed.drop(name), runs)
        predicted[name] = constants.scales * runs.loc[(name, constants.strength_kN_m)]
    return pd.DataFrame(predicted).T.rename_axis("design")


def errors_percent() -> pd.DataFrame:
    """Return the leave-one-design-out errors. A positive one is too large in magnitude."""
    printed = printed_designs()
    return 100 * (leave_one_out(printed, uncalibrated()) / printed[OUTPUTS] - 1)
