"""A network from its weights and ranges, as a paper prints them."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gabp.arithmetic.compiling import Array
from gabp.learn.network.architecture import Network
from gabp.learn.network.scaling import Scaling

#: A (minimum, maximum) for each column, in order or by name. One column may have a bare pair.
Ranges = ArrayLike | Mapping[str, tuple[float, float]]


def scaling_of(name: str, ranges: Ranges, scale_range: tuple[float, float]) -> Scaling:
    pairs = np.atleast_2d(
        _numbers(name, list(ranges.values()) if isinstance(ranges, Mapping) else ranges)
    )
    if pairs.shape[1] != 2:
        raise ValueError(
            f"{name} needs a (minimum, maximum) for each column; got shape {pairs.shape}."
        )
    labels = names_in(name, ranges) or range(1, len(pairs) + 1)
    for label, (minimum, maximum) in zip(labels, pairs, strict=True):
        if minimum >= maximum:
            raise ValueError(
                f"In {name}, column {label!r} has ({minimum:g}, {maximum:g}); the minimum comes "
                "first, and must be below the maximum."
            )
    return Scaling(pairs[:, 0].copy(), pairs[:, 1].copy(), *scale_range)


def names_in(name: str, ranges: Ranges) -> list[str]:
    """The columns' names, which only a mapping gives."""
    names = list(ranges) if isinstance(ranges, Mapping) else []
    if not all(isinstance(label, str) and label for label in names):
        raise ValueError(f"The keys of {name} must be the columns' names; got {names}.")
    return names


def unit_count(hidden_biases: ArrayLike) -> int:
    return _numbers("hidden_biases", hidden_biases).size


def packed(
    network: Network,
    hidden_weights: ArrayLike,
    hidden_biases: ArrayLike,
    output_weights: ArrayLike,
    output_biases: ArrayLike,
) -> Array:
    """Return the layers as the network's flat vector, or say which has the wrong shape."""
    inputs, hidden, outputs = network.inputs, network.hidden, network.outputs
    sizes = f"The ranges and hidden_biases make a {inputs}-{hidden}-{outputs} network"

    def matrix(name: str, values: ArrayLike, shape: tuple[int, int], layout: str) -> Array:
        found = _numbers(name, values)
        # A single row or column has only one reading, whichever way it is printed.
        is_line = 1 in shape and found.size == max(found.shape, default=1) == max(shape)
        if found.shape == shape or is_line:
            return found.reshape(shape)
        advice = " Transpose it." if found.shape == shape[::-1] else ""
        raise ValueError(f"{sizes}, so {name} needs {layout}; got shape {found.shape}.{advice}")

    return network.pack(
        matrix("hidden_weights", hidden_weights, (hidden, inputs), f"{hidden} rows of {inputs}"),
        matrix("hidden_biases", hidden_biases, (hidden, 1), "one value for each hidden unit"),
        matrix(
            "output_weights", output_weights, (outputs, hidden), f"{outputs} row(s) of {hidden}"
        ),
        matrix("output_biases", output_biases, (outputs, 1), "one value for each output"),
    )


def _numbers(name: str, values: Any) -> Array:
    try:
        array = np.array(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be numbers, in rows of one length: {error}") from error
    if not array.size or array.ndim > 2 or not np.isfinite(array).all():
        raise ValueError(f"{name} must be a list or a table of numbers, with none missing.")
    return array
