"""Kriging of one output: choosing its scale and its kernel from the runs."""

import math
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from scipy.optimize import minimize

from gabp.arithmetic.compiling import Array
from gabp.design.scales import Scale, candidate_scales, span
from gabp.design.surfaces import Factor, Kernel, Surface, blended, matern, squared_distances

# A kernel is searched as one vector: five shared settings, then three more for each input. Each
# has a normal prior, and all but the plainnesses are logarithms.
#                    usual, leeway, lowest, highest
_SHARED = np.array(
    [
        [-3, 4.0, -16, 6],  # amplitude of the remainder
        [-0.7, 1.0, -3, 3],  # its rate of bending
        [-16, 6, -20, 0],  # noise
        [-2, 2, -7, 3],  # gap from the values to the origin of an adjustable scale
        [0, 0.5, -0.5, 1.5],  # plainness of the inputs
    ]
)
_EACH_INPUT = np.array(
    [
        [0, 1.5, -7, 4],  # size of its trend
        [0, 0.8, -3, 3],  # its own rate of bending
        [0, 0.25, -1.5, 1.5],  # its own plainness
    ]
)
_GAP, _PLAINNESS = 3, 4
#: Amplitude, rate and noise to start from: straight, gently and strongly bent, wavy, and noisy.
_SHAPES = [(-10, -0.3, -16), (-4, -0.3, -16), (0, -0.3, -16), (-2, 1.2, -16), (-4, -0.3, -8)]
#: An input with a stronger trend is expected to bend more, by this power.
_TIE = 0.5


@dataclass(frozen=True)
class Fit:
    """A surface on its scale. ``evidence`` is the log-likelihood of the values' differences."""

    scale: Scale
    surface: Surface
    evidence: float


def usual_slopes(widths: Array) -> Array:
    """Return the likely size of each input's trend: larger for a wider range."""
    return np.sqrt(widths / np.exp(np.log(widths).mean()))


def krige(
    features: Array, values: Array, low: float, high: float, widths: Array, tuned: bool = True
) -> Fit:
    """Fit the most probable scale and kernel to an output with limits ``low`` and ``high``.

    Unless it is ``tuned``, the kernel is one of a few that treat all inputs alike.
    """
    posterior = Posterior(features, values, span(values, low, high), widths)
    if np.ptp(values) <= 1e-12 * np.abs(values).max():
        return Fit(Scale(0), Surface(_kernel(posterior.usual), features, values), math.inf)
    scales = candidate_scales(values, low, high)
    if len(values) <= len(widths) + 1:
        # A plane passes through so few runs on any scale, so they cannot choose one.
        scale, settings = scales[0], posterior.usual.copy()
        settings[_PLAINNESS] = 0 if scale.side else 1
        return posterior.fit(scale, settings)
    starts = posterior.starts(scales)
    if not tuned:
        return posterior.fit(*starts[0])
    return max((posterior.climb(*start) for start in starts), key=lambda fit: fit.evidence)


def _kernel(settings: Array) -> Kernel:
    amplitude, rate, noise, _, plainness = settings[: len(_SHARED)]
    slopes, rates, plainnesses = settings[len(_SHARED) :].reshape(len(_EACH_INPUT), -1)
    return Kernel(
        plainness=plainness + plainnesses,
        slopes=np.exp(slopes),
        rates=np.exp(rate + _TIE * slopes + rates),
        amplitude=math.exp(amplitude),
        noise=math.exp(noise),
    )


class Posterior:
    """How probable each scale and kernel is, with the level and the variance estimated."""

    def __init__(
        self, features: Array, values: Array, edges: tuple[float, float], widths: Array
    ) -> None:
        self.features, self.values, self.edges = features, values, edges
        self.freedom = len(values) - 1
        priors = np.vstack([_SHARED, np.repeat(_EACH_INPUT, len(widths), axis=0)])
        self.usual, self.leeway, self.bounds = priors[:, 0], priors[:, 1], priors[:, 2:]
        self.usual[len(_SHARED) :][: len(widths)] = np.log(usual_slopes(widths))

    def _edge(self, scale: Scale) -> float:
        return self.edges[0] if scale.side > 0 else self.edges[1]

    def _adjusted(self, scale: Scale, settings: Array) -> Scale:
        if not scale.adjustable:
            return scale
        gap = math.exp(settings[_GAP]) * np.ptp(self.edges)
        return replace(scale, origin=self._edge(scale) - scale.side * gap)

    def _misfit(self, settings: Array, scale: Scale, factor: Factor) -> tuple[float, Array]:
        """Return minus the log-posterior, and the whitened values."""
        targets = scale.apply(self.values)
        white = factor.contrasts @ (targets - targets[0])
        variance = white @ white / self.freedom + 1e-300
        each = math.log(2 * math.pi * math.e * variance) / 2 - scale.log_slope(self.values)
        surprise = (((settings - self.usual) / self.leeway) ** 2).sum() / 2 + scale.doubt
        return self.freedom * each + factor.volume + surprise, white

    def starts(self, scales: list[Scale]) -> list[tuple[Scale, Array]]:
        """Try each scale with a few kernels, and return the best of two kinds of scale."""
        trials = []
        for plainness, shape in product((0, 1), _SHAPES):
            settings = self.usual.copy()
            settings[: len(shape)], settings[_PLAINNESS] = shape, plainness
            factor = Factor(_kernel(settings).matrix(self.features))
            trials += [(self._misfit(settings, each, factor)[0], each, settings) for each in scales]
        kinds: dict[tuple, tuple[Scale, Array]] = {}
        for _, scale, settings in sorted(trials, key=lambda trial: trial[0]):
            start = settings.copy()
            if scale.adjustable:
                start[_GAP] = math.log(abs(self._edge(scale) - scale.origin) / np.ptp(self.edges))
            kinds.setdefault((scale.side, scale.adjustable), (scale, start))
        return list(kinds.values())[:2]

    def misfit(self, settings: Array, scale: Scale) -> tuple[float, Array]:
        """Return minus the log-posterior, and its gradient."""
        kernel, scale = _kernel(settings), self._adjusted(scale, settings)
        factor = Factor(kernel.matrix(self.features))
        misfit, white = self._misfit(settings, scale, factor)
        variance, weights = white @ white / self.freedom + 1e-300, white @ factor.contrasts
        # The slope of the misfit against each entry of the covariance matrix.
        pull = (factor.contrasts.T @ factor.contrasts - np.outer(weights, weights) / variance) / 2
        inputs = blended(self.features, kernel.plainness)
        smooth, decline = matern(squared_distances(inputs * kernel.rates, inputs * kernel.rates))
        bent = kernel.amplitude * pull * decline
        # Its slope against each input of each run, through the trend and through the remainder.
        by_trend = 2 * (pull @ inputs) * kernel.slopes**2
        by_remainder = 4 * (bent.sum(axis=1)[:, None] * inputs - bent @ inputs) * kernel.rates**2
        by_rates = (by_remainder * inputs).sum(axis=0)
        by_slopes = (by_trend * inputs).sum(axis=0) + _TIE * by_rates
        by_plainness = ((by_trend + by_remainder) * (self.features[1] - self.features[0])).sum(0)
        by_gap = 0.0
        if scale.adjustable:
            shares = np.abs((self._edge(scale) - scale.origin) / (self.values - scale.origin))
            distinct = shares[np.unique(self.values, return_index=True)[1]]
            by_gap = scale.side * (weights @ shares) / variance + self.freedom * distinct.mean()
        by_amplitude, by_noise = (
            kernel.amplitude * (pull * smooth).sum(),
            kernel.noise * pull.trace(),
        )
        shared = [by_amplitude, by_rates.sum(), by_noise, by_gap, by_plainness.sum()]
        gradient = np.concatenate([shared, by_slopes, by_rates, by_plainness])
        return misfit, gradient + (settings - self.usual) / self.leeway**2

    def climb(self, scale: Scale, start: Array) -> Fit:
        """Return the most probable fit near a start."""

        def in_leeways(steps: Array) -> tuple[float, Array]:
            misfit, gradient = self.misfit(steps * self.leeway, scale)
            return misfit, gradient * self.leeway

        found = minimize(
            in_leeways,
            start / self.leeway,
            jac=True,
            method="L-BFGS-B",
            bounds=self.bounds / self.leeway[:, None],
            options={"maxfun": 40, "ftol": 1e-4},
        )
        return self.fit(scale, found.x * self.leeway)

    def fit(self, scale: Scale, settings: Array) -> Fit:
        """Return the fit with these settings."""
        misfit, _ = self.misfit(settings, scale)
        scale = self._adjusted(scale, settings)
        surface = Surface(_kernel(settings), self.features, scale.apply(self.values))
        return Fit(scale, surface, -misfit)
