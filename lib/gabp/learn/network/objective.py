"""A network's error on a table, and the derivatives that trainers follow."""

from collections.abc import Iterable, Iterator
from functools import cached_property, reduce

import numpy as np

from gabp.arithmetic.alignment import aligned_zeros, round_up
from gabp.arithmetic.compiling import Array
from gabp.arithmetic.gram import exact_grid, gram
from gabp.learn.network import kernels
from gabp.learn.network.architecture import Network
from gabp.learn.network.blocks import BLOCK_ROWS, as_inputs, in_blocks, padded_width
from gabp.learn.network.kernels import Block

GOLDEN_RATIO = 1.618033988749895


class Objective:
    """The errors e = outputs - y of a network on scaled rows, as a function of its weights.

    Attributes
    ----------
    rows, count : int
        The number of rows, and of errors: rows times outputs.
    evaluations : int
        How many times the network has been run on the rows, with or without derivatives.
    """

    def __init__(self, network: Network, x: Array, y: Array) -> None:
        if x.shape[1:] != (network.inputs,) or y.shape != (len(x), network.outputs):
            raise ValueError(f"Tables of shape {x.shape} and {y.shape} do not fit {network}.")
        self.network, self.rows, self.count, self.evaluations = network, len(y), y.size, 0
        self._x, self._y = x, y
        self._spaces = {size: network.workspace(size) for size in set(map(len, in_blocks(x)))}
        self._blocks: list[Block] = [
            (as_inputs(rows), np.array(targets.T, float, order="C"), *self._spaces[len(rows)])
            for rows, targets in zip(in_blocks(x), in_blocks(y), strict=True)
        ]
        self._sharing = len(self._blocks) > len(self._spaces)
        self._kinds = network.logistic, network.squashed
        self._grid = exact_grid(max(np.abs(x).max(), 1.0), BLOCK_ROWS)

    def sample(self, rows: int) -> "Objective":
        """Return the objective on this many of the rows, the same ones every time."""
        # Steps of the golden ratio spread evenly over a table, even a sorted or periodic one.
        chosen = (np.arange(rows) * GOLDEN_RATIO % 1 * self.rows).astype(int)
        return Objective(self.network, self._x[chosen], self._y[chosen])

    def _each_block(self) -> Iterable[Block]:
        return self._taking_turns() if self._sharing else self._blocks

    def _taking_turns(self) -> Iterator[Block]:
        """Yield blocks that share a workspace, which keeps a long table's memory small."""
        for block in self._blocks:
            self._spaces[BLOCK_ROWS].forget()
            yield block

    def mse(self, weights: Array) -> float:
        """Return the mean squared error."""
        self.evaluations += 1
        total = 0.0
        for block in self._each_block():
            total += kernels.summed_error(weights, block, *self._kinds, False)
        return total / self.count

    def summed_errors(self, population: Array, *, absolute: bool = False) -> Array:
        """Return the summed squared, or absolute, error for each row of weights."""
        self.evaluations += len(population)
        totals = np.zeros(len(population))
        order = population[:, 0].argsort()  # brings together relatives, who share hidden units
        for block in self._each_block():
            kernels.add_summed_errors(population, order, block, *self._kinds, absolute, totals)
        return totals

    def rmse(self, population: Array) -> Array:
        """Return the root mean squared error for each row of weights."""
        return np.sqrt(self.summed_errors(population) / self.count)

    def gradient(self, weights: Array) -> tuple[float, Array]:
        """Return the mean squared error and its gradient, 2 J'e / count, by back-propagation."""
        self.evaluations += 1
        total, gradient = 0.0, np.zeros(len(weights))
        for block in self._each_block():
            total += kernels.backpropagate(weights, block, *self._kinds, 2 / self.count, gradient)
        return total / self.count, gradient

    def step_by_sample(
        self, weights: Array, step: Array, rate: float, momentum: float, rng: np.random.Generator
    ) -> None:
        """Apply the delta rule after each row, in a random order. This changes both arrays."""
        self.evaluations += 1
        spare, rows, targets = self._by_sample
        order = rng.permutation(len(rows))
        units = int(self.network.hidden), *self._kinds
        kernels.step_by_sample(weights, step, spare, rows, targets, order, *units, rate, momentum)

    @cached_property
    def _by_sample(self) -> tuple[Array, Array, Array]:
        spare = np.ones((4, self.network.hidden + self.network.outputs))
        rows = np.column_stack([self._x, np.ones(len(self._x))])
        return spare, np.array(rows, float, order="C"), np.array(self._y, float, order="C")

    def curvature(self, weights: Array) -> Array:
        """Return J'J, where J = de / dweights is good to about six decimals, for linear outputs.

        J is never held whole, so memory does not grow with the number of rows.
        """
        self.evaluations += 1
        products = reduce(np.add, (self._products(weights, block) for block in self._each_block()))
        jtj = np.zeros((len(weights), len(weights)))
        kernels.chain(weights, products, self.network.inputs, int(self.network.hidden), jtj)
        return jtj

    def _products(self, weights: Array, block: Block) -> Array:
        """Return the products of one block's signals."""
        x, y, a, known, outputs, spare = block
        samples = y.shape[1]
        rows = self._signals[samples]
        kernels.forward(weights, x, a, known, outputs, spare, *self._kinds)
        kernels.signals(x, a, samples, self.network.logistic, self._grid, rows)
        return gram(rows)

    @cached_property
    def _signals(self) -> dict[int, Array]:
        """Room for the signals of each size of block, padded to whole tiles."""
        count = round_up(self.network.hidden * (self.network.inputs + 2) + 1, 4)
        return {samples: aligned_zeros(count, padded_width(samples)) for samples in self._spaces}
