"""The bounds on a design's variables, and keeping them within a model's training range."""

import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np

from gabp.arithmetic.compiling import Array


class NarrowedWarning(UserWarning):
    """The search kept to the model's training range, which is narrower than the bounds given."""


def check_bounds(name: object, low: float, high: float) -> None:
    if not -np.inf < low <= high < np.inf:
        raise ValueError(f"The bounds of {name} must be finite, low first; got {low}, {high}.")


def read_bounds(bounds: Any, fitted_names: Array | None) -> tuple[list, Array]:
    """Return the inputs' names and their (low, high) rows, in the model's order."""
    names = None if fitted_names is None else list(fitted_names)
    if isinstance(bounds, Mapping):
        names = names or list(bounds)
        if set(names) != set(bounds):
            raise ValueError(f"bounds must name the model's inputs, {names}; got {list(bounds)}.")
        bounds = [bounds[name] for name in names]
    if not len(bounds) or any(np.shape(pair) != (2,) for pair in bounds):
        raise ValueError("bounds must give a pair (low, high) for each input.")
    names, box = names or list(range(len(bounds))), np.array(bounds, dtype=float)
    if len(names) != len(box):
        raise ValueError(f"The model has {len(names)} inputs, but bounds has {len(box)}.")
    for name, (low, high) in zip(names, box, strict=True):
        check_bounds(name, low, high)
    return names, box


def narrowed(box: Array, names: list, trained: Array | None) -> Array:
    """Return the part of the box that lies within the training range, and warn if that is less."""
    if trained is None:
        return box
    if len(trained) != len(box):
        raise ValueError(f"The model has {len(trained)} inputs, but bounds has {len(box)}.")
    within, changes = box.copy(), []
    for row, (name, (low, high), (least, most)) in enumerate(zip(names, box, trained, strict=True)):
        rounding = 1e-9 * max(abs(least), abs(most))  # of a range carried back through a scaler
        if high < least - rounding or low > most + rounding:
            raise ValueError(
                f"The bounds of {name}, {low:g} to {high:g}, lie outside its training range, "
                f"{least:g} to {most:g}. To search there all the same, pass extrapolate=True."
            )
        if low < least - rounding or high > most + rounding:
            within[row] = np.clip([least, most], low, high)
            changes.append("{} from {:g} to {:g}".format(name, *within[row]))
    if changes:
        message = (
            f"The search was narrowed to the model's training range: {'; '.join(changes)}. "
            "To search beyond it, pass extrapolate=True."
        )
        warnings.warn(message, NarrowedWarning, stacklevel=3)
    return within
