"""The interface through which any optimiser can choose a network's starting weights."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gabp.arithmetic.compiling import Array
from gabp.learn.network.objective import Objective

#: ``start(cost, size, rng)`` returns ``size`` weights. ``cost`` gives the RMSE on the scaled
#: training rows: a number for a vector of weights, and an array for a table with a row for each.
Start = Callable[[Callable[[ArrayLike], Any], int, np.random.Generator], ArrayLike]


def search_for_start(start: Start, objective: Objective, rng: np.random.Generator) -> Array:
    """Run the optimiser. Each set of weights that it tries counts as an evaluation."""
    size = objective.network.size

    def cost(weights: ArrayLike) -> Any:
        tried = np.array(weights, dtype=float, order="C")
        if tried.ndim not in (1, 2) or tried.shape[-1] != size:  # the kernels check no bounds
            raise ValueError(f"The cost takes {size} weights, or rows of them; got {tried.shape}.")
        rmse = objective.rmse(np.atleast_2d(tried))
        return float(rmse[0]) if tried.ndim == 1 else rmse

    return objective.network.checked(np.asarray(start(cost, size, rng)))
