import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics

from gabp import score
from gabp.evaluate.metrics import METRICS, explained_ratio, mape


def test_worked_example():
    # The errors are -1, 1, 0 and 4; relative to the actual values, -1/2, 1/4, 0 and 2/5.
    expected = {
        **{"R2": 1 - 18 / 34.75, "MSE": 4.5, "RMSE": 4.5**0.5, "MAE": 1.5, "MARE": 1.15 / 4},
        **{"MSRE": 0.4725 / 4, "RMSRE": (0.4725 / 4) ** 0.5, "RRMSE": 100 * 4.5**0.5 / 21},
        **{"MBE": 1, "erMAX": 0.5, "SD": 3.5**0.5, "t_stat": (3 / 3.5) ** 0.5, "U95": 1.4 * 8**0.5},
    }
    assert score([2, 4, 5, 10], [3, 3, 5, 6]).to_dict() == pytest.approx(expected)
    assert tuple(expected) == METRICS


@given(st.integers(0, 999), st.sampled_from([1e-9, 1, -1e9]))
def test_agrees_with_scikit_learn_and_scipy(seed, unit):
    a, p = unit * (1 + np.random.default_rng(seed).random((2, 12)))
    found = score(a, p)
    assert found["R2"] == pytest.approx(metrics.r2_score(a, p))
    assert found["RMSE"] == pytest.approx(metrics.root_mean_squared_error(a, p))
    assert found["MAE"] == pytest.approx(metrics.mean_absolute_error(a, p))
    assert found["t_stat"] == pytest.approx(abs(stats.ttest_rel(a, p).statistic))
    assert mape(a, p) == pytest.approx(100 * metrics.mean_absolute_percentage_error(a, p))


@pytest.mark.parametrize(
    ("actual", "predicted", "undefined"),
    [
        ([0, 1, 2], [1, 1, 1], {"MARE", "MSRE", "RMSRE", "erMAX"}),
        ([0.1, 0.1, 0.1], [1, 2, 3], {"R2"}),
        ([0.1, 0.2, -0.3], [1, 2, 3], {"RRMSE"}),
        ([0.1, 0.2, 0.7], [0.2, 0.3, 0.8], {"t_stat"}),
        ([1], [2], {"R2", "t_stat"}),
    ],
)
def test_an_undefined_metric_is_nan(actual, predicted, undefined):
    assert {
        name for name, value in score(actual, predicted).items() if math.isnan(value)
    } == undefined


def test_outputs_are_matched_by_name_and_a_column_is_a_list():
    actual = pd.DataFrame({"a": [1.0, 2, 3], "b": [10.0, 20, 40]})
    assert score(actual, actual[["b", "a"]] + [2, 1])["MAE"].to_dict() == {"a": 1, "b": 2}
    assert score([1, 2], [[1], [4]])["MAE"] == 1


@pytest.mark.parametrize("predicted", [[1, 2], [1, 2, np.nan], [], 2.0, [[1, 2, 3]]])
def test_mismatched_or_missing_predictions_are_refused(predicted):
    with pytest.raises(ValueError, match="predicted"):
        score([1, 2, 3], predicted)


def test_equation_9_is_r2_only_for_a_least_squares_fit():
    x, y = np.arange(6.0), np.array([1.0, 3, 2, 5, 4, 7])
    line = np.polyval(np.polyfit(x, y, 1), x)
    assert explained_ratio(y, line) == pytest.approx(metrics.r2_score(y, line))
    assert explained_ratio(y, y[::-1]) == pytest.approx(1)
