"""The limits on a design's outputs, and how far results are from them."""

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np

from gabp.arithmetic.compiling import Array

#: The lowest and highest value allowed for each output. None leaves that side open.
Limits = Mapping[Any, tuple[float | None, float | None]]


def limit_arrays(limits: Limits, labels: list[Hashable]) -> tuple[list[int], Array, Array]:
    """Return the positions of the limited outputs, and their lower and upper limits."""
    if not isinstance(limits, Mapping):
        raise ValueError("limits must be a dictionary of {output: (low, high)}.")
    place = {label: i for known in (range(len(labels)), labels) for i, label in enumerate(known)}
    lows, highs = [], []
    for name, pair in limits.items():
        if name not in place:
            raise ValueError(
                f"limits names {name!r}, but the model's outputs are {labels}. "
                "If it knows no names, give them in order with outputs=[...]."
            )
        if np.shape(np.array(pair, dtype=object)) != (2,):
            raise ValueError(f"The limit on {name} must be a pair (low, high); got {pair!r}.")
        lows.append(-np.inf if pair[0] is None else float(pair[0]))
        highs.append(np.inf if pair[1] is None else float(pair[1]))
        if not lows[-1] <= highs[-1]:
            raise ValueError(f"The limit on {name} must be two numbers, low first; got {pair!r}.")
    return [place[name] for name in limits], np.array(lows), np.array(highs)


def margins_within(results: Array, low: Array, high: Array) -> Array:
    """Return how far each result is inside its nearer limit, in its own units."""
    return np.minimum(results - low, high - results)


def limit_sizes(low: Array, high: Array, otherwise: Array | float) -> Array:
    """Return what a miss is a share of: the larger finite limit, or ``otherwise`` if that is 0."""
    ends = np.abs(np.nan_to_num([low, high], posinf=0, neginf=0)).max(axis=0)
    return np.where(ends > 0, ends, otherwise)
