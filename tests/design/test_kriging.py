import numpy as np
import pytest
from scipy.optimize import approx_fprime

from gabp.design.kriging import Posterior, krige
from gabp.design.mechanisms import split
from gabp.design.scales import Scale
from gabp.design.surfaces import Surfaces

POINTS = np.random.default_rng(0).uniform(1, 4, (30, 2))
FEATURES = np.stack([np.log(POINTS) / np.log(4), (POINTS - 1) / 3]) - 0.5
SEEN, UNSEEN, WIDTHS = FEATURES[:, :15], FEATURES[:, 15:], np.ones(2)
A, B = POINTS.T


@pytest.mark.parametrize(
    ("values", "high", "side"),
    [(A**3 / B, 5, 1), (-(A**3) / B, -5, -1), (3 * A - 2 * B, 1, 0), (A**3 / B - 7, 0, 1)],
)
def test_the_scale_that_makes_an_output_straight_is_found(values, high, side):
    fit = krige(SEEN, values[:15], -np.inf, high, WIDTHS)
    assert fit.scale.side == side
    predicted = Surfaces([fit.surface]).means(UNSEEN)[:, 0]
    np.testing.assert_allclose(predicted, fit.scale.apply(values[15:]), atol=0.01)


def test_the_gradient_is_that_of_the_misfit():
    values = np.sin(A[:15]) + B[:15]
    posterior = Posterior(SEEN, values, (values.min(), values.max()), WIDTHS)
    settings, scale = posterior.usual + 0.3, Scale(-1, adjustable=True)
    settings[2] = -6
    by_differences = approx_fprime(settings, lambda at: posterior.misfit(at, scale)[0], 1e-6)
    np.testing.assert_allclose(posterior.misfit(settings, scale)[1], by_differences, atol=2e-3)


def test_two_mechanisms_are_told_apart():
    values = np.maximum(A**2 / B, B**2 / A)
    parts = split(SEEN, values[:15], Scale(1), 1, WIDTHS)
    assert len(parts.surfaces) == 2
    predicted = Surfaces(parts.surfaces).means(UNSEEN).max(axis=1)
    np.testing.assert_allclose(predicted, np.log(values[15:]), atol=0.02)
