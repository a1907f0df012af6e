"""Problems small enough to draw."""

import numpy as np
import pandas as pd

from gabp.arithmetic.compiling import Array

#: The parameters whose results the primer describes.
DEFAULTS = {"seed": 0, "repeats": 30}


def concrete_stress_MPa(strain_per_mille: Array) -> Array:
    """A stress-strain curve, 2 f_c u / (1 + u²), that peaks at 30 MPa and a strain of 2 ‰."""
    u = np.asarray(strain_per_mille) / 2
    return 30 * 2 * u / (1 + u * u)


def noisy_tests(count: int, seed: int, scatter_MPa: float = 2.0) -> tuple[Array, Array]:
    """Return simulated readings of that curve: a column of strains, and the stresses."""
    rng = np.random.default_rng(seed)
    strain = rng.permutation((np.arange(count) + rng.random(count)) * 5 / count)
    return strain[:, None], concrete_stress_MPa(strain) + rng.normal(0, scatter_MPa, count)


def hills(points: Array) -> Array:
    """A bowl with ripples, and so with many local minima. The lowest is 0, at (1, 1)."""
    offset = points - 1
    return (0.25 * offset**2 + 1 - np.cos(3 * offset)).sum(axis=-1)


class LineFit:
    """The error of the line y = w0 + w1 x. It offers what trainers ask of an `Objective`."""

    def __init__(self, x: Array, y: Array) -> None:
        self.jacobian, self.y = np.column_stack([np.ones(len(x)), x]), y
        self.rows = self.count = len(y)

    def mse(self, weights: Array) -> Array:
        return np.mean((weights @ self.jacobian.T - self.y) ** 2, axis=-1)

    def gradient(self, weights: Array) -> tuple[Array, Array]:
        errors = self.jacobian @ weights - self.y
        return self.mse(weights), 2 * self.jacobian.T @ errors / self.count

    def curvature(self, weights: Array) -> Array:
        return self.jacobian.T @ self.jacobian


def four_mistakes(actual: Array, rmse: float) -> pd.DataFrame:
    """Return four sets of predictions that are wrong in different ways, with the same RMSE."""
    order = np.arange(len(actual))
    shapes = {
        "always high": np.ones(len(actual)),
        "scattered": (-1.0) ** order,
        "smallest wrong": actual == actual.min(),
        "largest wrong": actual == actual.max(),
    }
    return pd.DataFrame(
        {name: actual + rmse * shape / np.sqrt(np.mean(shape**2)) for name, shape in shapes.items()}
    )
