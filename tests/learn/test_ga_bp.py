import numpy as np
import pytest
from sklearn.datasets import make_friedman1

from gabp import BPRegressor, GABPRegressor

X, Y = make_friedman1(100, 5, random_state=0)
UNTRAINED = {"max_epochs": 0, "validation_fraction": 0, "random_state": 0}


@pytest.mark.parametrize("fitness", ["rmse", "sae"])
def test_training_starts_from_the_fittest_weights(fitness):
    model = GABPRegressor(fitness=fitness, **UNTRAINED).fit(X, Y)
    errors = (model.predict(X) - Y) / (np.ptp(Y) / 2)
    expected = np.abs(errors).sum() if fitness == "sae" else np.sqrt(np.mean(errors**2))
    assert model.ga_history_[-1] == pytest.approx(expected, rel=1e-6)
    assert model.ga_history_[-1] < 0.7 * model.ga_history_[0]
    assert np.abs(model.weights_).max() <= 1


def test_validation_rows_do_not_steer_the_search():
    first, second = (GABPRegressor(**UNTRAINED).fit(X, Y, (X, sign * Y)) for sign in (1, -1))
    np.testing.assert_array_equal(first.weights_, second.weights_)


def test_a_seeded_search_is_no_worse_than_its_seed():
    seed = BPRegressor(max_epochs=20, validation_fraction=0, random_state=0).fit(X, Y)
    seeded = GABPRegressor(init=seed.weights_, coding="binary", **UNTRAINED).fit(X, Y)
    assert seeded.score(X, Y) >= seed.score(X, Y) - 1e-9
