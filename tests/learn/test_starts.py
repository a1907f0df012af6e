import numpy as np
import pytest

from gabp import BPRegressor

X = np.linspace(0, 3, 20).reshape(-1, 1)
Y = np.sin(X).ravel()


def test_training_starts_where_an_outside_search_ends_and_pays_for_it():
    found = {}

    def best_of_50(cost, size, rng):
        tried = rng.uniform(-1, 1, (50, size))
        found["weights"] = tried[cost(tried).argmin()]
        found["rmse"] = cost(found["weights"])
        return found["weights"]

    model = BPRegressor(2, max_epochs=0, init=best_of_50, random_state=0).fit(X, Y)
    given = BPRegressor(2, max_epochs=0, init=found["weights"], random_state=0).fit(X, Y)
    assert model.weights_.tolist() == found["weights"].tolist()
    assert model.history_["train_mse"][0] == pytest.approx(found["rmse"] ** 2)
    assert model.n_evaluations_ == given.n_evaluations_ + 51


@pytest.mark.parametrize("start", [lambda cost, *_: cost([1.0]), lambda *_: [1.0]])
def test_the_wrong_number_of_weights_is_refused(start):
    with pytest.raises(ValueError, match=r"7 (finite )?weights"):
        BPRegressor(2, init=start).fit(X, Y)
