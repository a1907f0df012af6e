import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

from gabp.learn.columns.record import given_target_names
from gabp.learn.logarithms import LogInputs, LogTarget

X = np.random.default_rng(0).uniform(1, 4, (20, 2))


def test_a_plane_in_logarithms_is_a_power_law_of_either_sign():
    y = pd.DataFrame({"I": X[:, 0] * X[:, 1] ** 3 / 12, "sag": -1 / X[:, 1]})
    model = make_pipeline(LogInputs(), LogTarget(LinearRegression())).fit(X, y)
    np.testing.assert_allclose(model.predict([[6.0, 10.0]]), [[500, -0.1]])
    assert np.isfinite(model.predict([[0.0, -1.0]])).all()
    assert given_target_names(model) == ["I", "sag"]


def test_a_target_with_no_logarithm_is_refused():
    with pytest.raises(ValueError, match="'V' has a zero or both signs"):
        LogTarget(LinearRegression()).fit(X, pd.Series(range(20), name="V"))


@parametrize_with_checks([LogInputs()])
def test_scikit_learns_checks(estimator, check):
    check(estimator)
