import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from niapy.algorithms.basic import ParticleSwarmAlgorithm
from niapy.problems import Problem
from niapy.task import Task

from gabp import BPRegressor, GABPRegressor
from gabp.learn.genetic import GeneticAlgorithm
from gabp.learn.searches import DifferentialEvolution, GeneticStart, WithBudget, random_search


def swarm(cost, size, rng):
    class Weights(Problem):
        def _evaluate(self, weights):
            return cost(weights)

    return ParticleSwarmAlgorithm(seed=rng).run(Task(Weights(size, -1, 1)))[0]


def one_guess(cost, size, rng):
    weights = rng.uniform(-1, 1, size)
    assert isinstance(cost(weights), float)
    return weights


SEARCHES = [GeneticStart.lasting(300), DifferentialEvolution(), swarm]


@given(st.sampled_from([*SEARCHES, random_search, one_guess]), st.integers(1, 400))
def test_any_optimiser_tries_exactly_its_budget_and_gives_the_best_tried(start, budget):
    tried = []

    def cost(weights):
        tried.extend(weights.copy())
        return (weights**2).sum(axis=1)

    found = WithBudget(start, budget)(cost, 3, np.random.default_rng(0))
    assert len(tried) == budget
    assert found.tolist() == min(tried, key=lambda weights: (weights**2).sum()).tolist()


@pytest.mark.parametrize("start", [GeneticStart.lasting(3000), *SEARCHES[1:]])
def test_each_search_finds_the_bottom_of_a_bowl(start):
    def cost(weights):
        return ((weights - 0.25) ** 2).sum(axis=1)

    found = WithBudget(start, 3000)(cost, 2, np.random.default_rng(0))
    assert found == pytest.approx([0.25, 0.25], abs=0.01)


def test_a_start_that_searches_nothing_is_passed_on():
    assert WithBudget(lambda cost, size, rng: [0.5] * size, 9)(None, 2, None) == [0.5, 0.5]


def test_the_genetic_start_is_ga_bps_to_the_bit():
    x = np.random.default_rng(0).uniform(size=(30, 2))
    start = GeneticStart(GeneticAlgorithm())
    ours = BPRegressor(init=start, random_state=1).fit(x, x.prod(axis=1))
    theirs = GABPRegressor(random_state=1).fit(x, x.prod(axis=1))
    assert ours.weights_.tolist() == theirs.weights_.tolist()
