"""A network with one hidden layer: its shape, its starts and its outputs."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from gabp.arithmetic.compiling import Array
from gabp.learn.network import kernels
from gabp.learn.network.blocks import Workspace, as_inputs, in_blocks

ACTIVATIONS = ("tanh", "logistic")


@dataclass(frozen=True)
class Network:
    """The function y = W2 f(W1 x + b1) + b2, whose weights are passed as one flat vector.

    The vector lists each hidden unit's weights and then its bias, followed by each output's.

    Examples
    --------
    >>> network = Network(inputs=1, hidden=1, outputs=1)
    >>> weights = network.pack([[1.0]], [0.0], [[2.0]], [10.0])
    >>> network.predict(weights, np.array([[0.0], [50.0]])).ravel().round(12).tolist()
    [10.0, 12.0]
    """

    inputs: int
    hidden: int
    outputs: int
    activation: str = "tanh"
    squashed: ClassVar[bool] = False

    @property
    def size(self) -> int:
        """The number of weights, biases included."""
        return self.hidden * (self.inputs + 1) + self.outputs * (self.hidden + 1)

    @property
    def logistic(self) -> bool:
        return self.activation == "logistic"

    @staticmethod
    def pack(w1: Array, b1: Array, w2: Array, b2: Array) -> Array:
        """Join the two layers, each with a row for every unit, into one vector."""
        return np.concatenate([np.column_stack(layer).ravel() for layer in ((w1, b1), (w2, b2))])

    def unpack(self, weights: Array) -> tuple[Array, Array, Array, Array]:
        """Return W1, b1, W2 and b2."""
        first, second = kernels.layers(self.checked(weights), self.inputs, self.hidden)
        return first[:, :-1], first[:, -1], second[:, :-1], second[:, -1]

    def checked(self, weights: Array) -> Array:
        """Return a copy that is safe to hand to the kernels, which check no bounds."""
        weights = np.array(weights, dtype=float)
        if weights.shape != (self.size,) or not np.isfinite(weights).all():
            raise ValueError(
                f"A {self.inputs}-{self.hidden}-{self.outputs} network needs a flat vector of "
                f"{self.size} finite weights; got an array of shape {weights.shape}."
            )
        return weights

    def predict(self, weights: Array, x: Array) -> Array:
        """Return a row of outputs for each row of (scaled) inputs."""
        if x.shape[1:] != (self.inputs,):
            raise ValueError(f"Expected rows of {self.inputs} inputs; got shape {x.shape}.")
        weights, predicted = self.checked(weights), []
        for rows in in_blocks(x):
            space = self.workspace(len(rows))
            kernels.forward(weights, as_inputs(rows), *space, self.logistic, self.squashed)
            predicted.append(space.outputs.T)
        return np.vstack(predicted)

    def workspace(self, samples: int) -> Workspace:
        """Return the arrays in which the kernels run this network on a block."""
        return Workspace.of(self.inputs, self.hidden, self.outputs, samples)

    def uniform(self, rng: np.random.Generator) -> Array:
        """Draw every weight from [-1, 1]."""
        return 2 * rng.random(self.size) - 1

    def nguyen_widrow(
        self, rng: np.random.Generator, input_range: tuple[float, float] = (-1, 1)
    ) -> Array:
        """Draw weights that spread the hidden units' steep parts evenly over the inputs' range.

        Each unit points in a random direction, with length 0.7 H^(1 / inputs) times half the width
        of the activation's steep part (2 for tanh, 4 for logistic), and biases are evenly spaced.
        """
        w1, _, w2, b2 = self.unpack(self.uniform(rng))
        # Rounded because the last digit of a power depends on the system.
        length = 0.7 * round(self.hidden ** (1 / self.inputs), 6) * (4 if self.logistic else 2)
        w1 = length * w1 / np.sqrt((w1 * w1).sum(axis=1, keepdims=True))
        spread = np.linspace(-1, 1, self.hidden) if self.hidden > 1 else 0
        b1 = length * spread * np.sign(w1[:, 0])
        low, high = input_range
        w1 = w1 * 2 / (high - low)
        return self.pack(w1, b1 - w1.sum(axis=1) * (low + high) / 2, w2, b2)


class SquashedNetwork(Network):
    """A network whose outputs pass through the logistic function, and so lie between 0 and 1."""

    squashed = True
