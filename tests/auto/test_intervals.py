import numpy as np
import pytest

from gabp.auto.intervals import Calibration
from gabp.auto.spread import Forecast, Growth, Spread, fit_growth


def test_the_reach_is_the_conformal_order_statistic():
    calibration = Calibration(Spread(Growth(0.0, 1.0)), np.arange(1.0, 20))
    forecast = Forecast(np.zeros((1, 1)), np.array([100.0]), np.array([False]), None, None, None)
    assert calibration.reach(forecast, 0.9) == [18]  # the 18th of 19, as (19 + 1) 0.9 = 18


@pytest.mark.parametrize("power", [0, 0.5, 1])
def test_the_growth_of_errors_is_recognised(power):
    rng = np.random.default_rng(0)
    predicted = np.geomspace(1, 1000, 500)
    y = predicted + 0.05 * predicted**power * rng.normal(size=500)
    assert fit_growth(y, predicted).power == power
