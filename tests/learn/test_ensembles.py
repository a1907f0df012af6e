import numpy as np
import pytest
import sklearn
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor

from gabp.learn.ensembles import Boosting, Forest

# Until 1.9, scikit-learn's boosting scored a split by another formula, which breaks ties otherwise.
SAME_TIES = tuple(map(int, sklearn.__version__.split(".")[:2])) >= (1, 9)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (Forest, RandomForestRegressor),
        pytest.param(
            Boosting,
            GradientBoostingRegressor,
            marks=pytest.mark.skipif(not SAME_TIES, reason="ties are broken otherwise"),
        ),
    ],
)
@settings(max_examples=15, deadline=None)
@given(seed=st.integers(0, 2**32 - 1), rows=st.integers(2, 200), inputs=st.integers(1, 6))
def test_an_ensemble_predicts_every_digit_that_scikit_learns_does(ours, theirs, seed, rows, inputs):
    rng = np.random.default_rng(seed)
    X, y = rng.random((rows + 30, inputs)).round(1), rng.normal(size=rows)  # with many ties
    fitted = [model(n_estimators=8, random_state=seed).fit(X[:rows], y) for model in (ours, theirs)]
    np.testing.assert_array_equal(fitted[0].predict(X), fitted[1].predict(X))


@pytest.mark.parametrize("model", [Forest, Boosting])
def test_an_ensemble_checks_the_table_that_its_trees_do_not(model):
    with pytest.raises(ValueError, match="NaN"):
        model(2).fit([[0.0], [np.nan]], [1.0, 2.0])
    with pytest.raises(ValueError, match="2 features"):
        model(2).fit([[0.0], [1.0]], [1.0, 2.0]).predict([[0.0, 1.0]])


def test_the_number_of_trees_is_scikit_learns():
    assert Forest().n_estimators == RandomForestRegressor().n_estimators
    assert Boosting().n_estimators == GradientBoostingRegressor().n_estimators
