"""How a member sees the table: which columns are in logarithms, and their scaling."""

from dataclasses import dataclass

import numpy as np

from gabp.arithmetic.compiling import Array
from gabp.arithmetic.elementary import exp, log
from gabp.learn.logarithms import common_sign, log_floor, with_logarithms
from gabp.learn.network.scaling import Scaling

# Each view's name, and whether it takes the logarithms of the inputs and of the target.
VIEWS = {"as given": (False, False), "log inputs": (True, False), "log-log": (True, True)}


@dataclass(frozen=True, eq=False)
class View:
    """The way from the data's units to a member's, and back.

    Attributes
    ----------
    log_floors : array
        For each input, 0 if it is used as given. Otherwise its logarithm is used, which below
        this floor goes on along its tangent, so that a new row may hold a zero.
    log_sign : int
        0 if the target is used as given, and otherwise the sign s in ln(s y).
    """

    log_floors: Array
    log_sign: int
    x_scaling: Scaling
    y_scaling: Scaling

    def inputs(self, x: Array) -> Array:
        return self.x_scaling.apply(with_logarithms(x, self.log_floors))

    def target(self, scaled: Array) -> Array:
        if not self.log_sign:
            return self.y_scaling.undo(scaled[:, None])[:, 0]
        # A logarithm twelve standard deviations out is a runaway, not a prediction.
        return self.log_sign * exp(self.y_scaling.undo(np.clip(scaled, -6, 6)[:, None])[:, 0])


def nearest_views(x: Array, y: Array) -> dict[str, str]:
    """For each view, the one that stands in for it on this table, where logarithms may not suit."""
    log_inputs = "log inputs" if any(map(log_floor, x.T)) else "as given"
    log_log = "log-log" if common_sign(y) else log_inputs
    return {"as given": "as given", "log inputs": log_inputs, "log-log": log_log}


def fit_view(name: str, x: Array, y: Array) -> tuple[View, Array, Array]:
    """Return the view, the inputs in [-1, 1], and the target with a standard deviation of 1/2."""
    log_inputs, log_target = VIEWS[name]
    floors = np.array([log_floor(column) if log_inputs else 0.0 for column in x.T])
    sign = common_sign(y) if log_target else 0
    x = with_logarithms(x, floors)
    if sign:
        y = log(sign * y)
    reach = 2 * y.std() if np.ptp(y) else 0.0
    view = View(floors, sign, Scaling.of(x), Scaling.of([[y.mean() - reach], [y.mean() + reach]]))
    return view, view.x_scaling.for_training(x), view.y_scaling.for_training(y[:, None])[:, 0]
