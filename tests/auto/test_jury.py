import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import trim_mean

from gabp.auto.jury import Jury, Ramp, trust_in


def test_equal_trust_gives_the_interquartile_mean():
    votes = np.random.default_rng(0).normal(size=(50, 8))
    consensus = Jury(np.full(8, 1 / 8), Ramp(1.0, 2.0), sign=0).hear(votes)[0]
    np.testing.assert_allclose(consensus, trim_mean(votes, 0.25, axis=1))


@settings(derandomize=True, deadline=None)
@given(st.floats(10, 1e100))
def test_a_runaway_has_the_same_say_however_far_it_runs(wild):
    jury = Jury(np.full(5, 0.2), Ramp(1.0, 2.0), sign=1)
    heard, milder = (jury.hear(np.array([[1, 1.1, 1.2, 1.3, vote]])) for vote in (wild, 10))
    np.testing.assert_array_equal(heard[1], milder[1])
    assert heard[1].max() < 1.6


def test_a_faultless_member_outvotes_the_rest():
    trust = trust_in(np.array([[0.0, 1.0, 2.0], [0.0, -1.0, 1.0]]), np.ones(3), by_series=False)
    assert Jury(trust, Ramp(1.0, 2.0), sign=0).hear(np.array([[9.0, 1.0, 1.0]]))[0] == [9]


def test_four_members_on_one_line_count_as_two():
    trust = trust_in(np.ones((4, 6)), np.array([1, 1, 4, 4, 4, 4]), by_series=True)
    assert trust[2:].sum() == trust[:2].sum()
