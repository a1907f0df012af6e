"""Gaussian processes with a linear trend and a smooth remainder."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack

from gabp.arithmetic.compiling import Array

#: The least noise, as a share of the variance. It keeps close runs from making a matrix singular.
JITTER = 1e-9


def squared_distances(first: Array, second: Array) -> Array:
    """Return the squared distance from each row of one array to each of another, or of stacks."""
    lengths = (first**2).sum(-1)[..., :, None] + (second**2).sum(-1)[..., None, :]
    return np.maximum(lengths - 2 * first @ second.swapaxes(-1, -2), 0)


def matern(squares: Array) -> tuple[Array, Array]:
    """Return Matérn's 5/2 correlation at squared distances, and its slope against them."""
    reach = np.sqrt(5 * squares)
    decay = np.exp(-reach)
    return (1 + reach + reach**2 / 3) * decay, -5 / 6 * (1 + reach) * decay


def blended(features: Array, plainness: Array) -> Array:
    """Return inputs between their logarithmic scale, at 0, and their plain scale, at 1."""
    return features[0] + plainness * (features[1] - features[0])


@dataclass(frozen=True)
class Kernel:
    """How alike two runs are expected to be.

    Attributes
    ----------
    plainness, slopes, rates : array
        For each input: its scale, the likely size of its trend, and how quickly it bends.
    amplitude, noise : float
        The variances of the smooth remainder and of the scatter, beside the trend's.
    """

    plainness: Array
    slopes: Array
    rates: Array
    amplitude: float
    noise: float

    def matrix(self, features: Array) -> Array:
        """Return the covariances among some runs."""
        inputs = blended(features, self.plainness)
        trend, scaled = inputs * self.slopes, inputs * self.rates
        smooth, _ = matern(squared_distances(scaled, scaled))
        scatter = (self.noise + JITTER) * np.eye(len(inputs))
        return trend @ trend.T + self.amplitude * smooth + scatter


class Factor:
    """A covariance matrix, factored for a process whose constant level is unknown.

    Attributes
    ----------
    whitener : array
        The inverse of the matrix's Cholesky factor.
    contrasts : array
        The same, less its part along a constant.
    volume : float
        Half the logarithm of the determinant that goes with ``contrasts``.
    """

    def __init__(self, matrix: Array) -> None:
        lower, failed = lapack.dpotrf(matrix, lower=True)
        extra = 1e-12 * matrix.diagonal().max()
        while failed:
            extra *= 10
            if not np.isfinite(extra):
                raise ValueError("The runs hold numbers too large to fit a model to.")
            lower, failed = lapack.dpotrf(matrix + extra * np.eye(len(matrix)), lower=True)
        self.whitener, _ = lapack.dtrtri(lower, lower=True)
        ones = self.whitener.sum(axis=1)
        self.averaging = ones @ self.whitener / (ones @ ones)
        self.contrasts = self.whitener - np.outer(ones, self.averaging)
        self.volume = np.log(lower.diagonal()).sum() + np.log(ones @ ones) / 2


class Surface:
    """A process that has seen some runs.

    ``variance`` scales the kernel, and is estimated if None. ``doubts`` adds noise to single runs.
    """

    def __init__(
        self,
        kernel: Kernel,
        features: Array,
        targets: Array,
        variance: float | None = None,
        doubts: Array | None = None,
    ) -> None:
        matrix = kernel.matrix(features)
        factor = Factor(matrix if doubts is None else matrix + np.diag(doubts))
        centred = targets - targets[0]
        white = factor.contrasts @ centred
        self.kernel, self.whitener = kernel, factor.whitener
        self.inputs = blended(features, kernel.plainness)
        self.weights = white @ factor.contrasts
        self.level = targets[0] + factor.averaging @ centred
        self.variance = white @ white / max(len(targets) - 1, 1) if variance is None else variance


class Surfaces:
    """Several surfaces, stacked so that one pass predicts them all."""

    def __init__(self, surfaces: Sequence[Surface]) -> None:
        kernels = [surface.kernel for surface in surfaces]
        shape = len(surfaces), max(len(surface.inputs) for surface in surfaces)
        inputs = np.zeros((*shape, len(kernels[0].slopes)))
        self._weights, self._whiteners = np.zeros((*shape, 1)), np.zeros((*shape, shape[1]))
        for place, surface in enumerate(surfaces):
            count = len(surface.inputs)
            inputs[place, :count] = surface.inputs
            self._weights[place, :count, 0] = surface.weights
            self._whiteners[place, :count, :count] = surface.whitener.T
        self._plainness = np.array([[kernel.plainness] for kernel in kernels])
        self._slopes = np.array([[kernel.slopes] for kernel in kernels])
        self._rates = np.array([[kernel.rates] for kernel in kernels])
        self._amplitudes = np.array([[kernel.amplitude] for kernel in kernels])
        self._noises = np.array([[kernel.noise + JITTER] for kernel in kernels])
        self._levels = np.array([[surface.level] for surface in surfaces])
        self._variances = np.array([[surface.variance] for surface in surfaces])
        self._trend, self._scaled = (inputs * self._slopes**2).swapaxes(1, 2), inputs * self._rates
        self._ones = self._whiteners.sum(axis=1)[..., None]

    def _covariances(self, inputs: Array) -> Array:
        smooth, _ = matern(squared_distances(inputs * self._rates, self._scaled))
        return inputs @ self._trend + self._amplitudes[..., None] * smooth

    def means(self, features: Array) -> Array:
        """Return the predictions, with a row for each point and a column for each surface."""
        covariances = self._covariances(blended(features, self._plainness))
        return (self._levels + (covariances @ self._weights)[..., 0]).T

    def deviations(self, features: Array) -> Array:
        """Return the standard deviations of new runs about the predictions."""
        inputs = blended(features, self._plainness)
        white = self._covariances(inputs) @ self._whiteners
        prior = ((inputs * self._slopes) ** 2).sum(axis=-1) + self._amplitudes
        of_level = (1 - (white @ self._ones)[..., 0]) ** 2 / (self._ones**2).sum(axis=1)
        left = np.maximum(prior - (white**2).sum(axis=-1) + of_level, 0)
        return np.sqrt(self._variances * (left + self._noises)).T
