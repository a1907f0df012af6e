from sklearn.datasets import make_friedman1

from gabp import BPRegressor
from gabp.learn.restarts import RandomRestarts


def test_spends_its_budget_and_improves_on_the_first_start():
    X, y = make_friedman1(100, 5, random_state=0)
    single = BPRegressor(trainer="gdm", max_epochs=99, validation_fraction=0, random_state=0)
    restarts = RandomRestarts(single, evaluations=1000, random_state=0).fit(X, y)
    assert (restarts.n_starts_, restarts.n_evaluations_) == (10, 1000)
    assert restarts.score(X, y) > single.fit(X, y).score(X, y)
