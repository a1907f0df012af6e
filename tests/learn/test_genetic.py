import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gabp.learn.coding import CODINGS
from gabp.learn.genetic import GeneticAlgorithm, geometric_ranking, roulette

kinds = {
    "coding": st.sampled_from(list(CODINGS)),
    "selection": st.sampled_from(["geometric", "roulette"]),
}


def bowl(points):
    return ((points - [0.3, -1.2]) ** 2).sum(axis=1)


def test_selection_odds_follow_their_formulas():
    odds = geometric_ranking(np.array([5.0, 1.0, 3.0]), 0.09)
    np.testing.assert_allclose(odds / odds.max(), [0.91**2, 1, 0.91])
    np.testing.assert_allclose(roulette(np.array([1.0, 2.0, 4.0])), [1, 0.5, 0.25])


@pytest.mark.parametrize("coding", CODINGS)
@pytest.mark.parametrize("selection", ["geometric", "roulette"])
def test_finds_a_known_minimum(coding, selection):
    search = GeneticAlgorithm(coding=coding, selection=selection)
    found = search.minimise(bowl, [-2, -2], [2, 2], np.random.default_rng(0))
    np.testing.assert_allclose(found.best, [0.3, -1.2], atol=0.06)


@given(
    st.builds(GeneticAlgorithm, st.integers(2, 9), st.integers(0, 9), **kinds), st.integers(0, 99)
)
def test_stays_in_bounds_never_loses_its_best_and_repeats(search, seed):
    seen, box = [], ([0.1, 1], [0.7, 1])
    found = search.minimise(bowl, *box, np.random.default_rng(seed), watch=seen.append)
    assert ((np.vstack(seen) >= box[0]) & (np.vstack(seen) <= box[1])).all()
    assert (np.diff(found.history) <= 0).all()
    np.testing.assert_array_equal(found.history, [bowl(points).min() for points in seen])
    np.testing.assert_array_equal(
        search.minimise(bowl, *box, np.random.default_rng(seed)).best, found.best
    )


@pytest.mark.parametrize("coding", CODINGS)
def test_a_start_at_the_minimum_survives(coding):
    centre = np.array([0.3, -1.2])
    search = GeneticAlgorithm(5, 5, coding=coding, selection="roulette")
    assert (
        search.minimise(bowl, centre - 1, centre + 1, np.random.default_rng(0), centre).cost < 1e-25
    )


def test_an_undefined_cost_never_wins():
    def cost(points):
        return np.where(points[:, 0] < 0, np.nan, points[:, 0])

    assert 0 <= GeneticAlgorithm().minimise(cost, [-1], [1], np.random.default_rng(0)).cost < 0.01
