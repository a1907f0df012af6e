import joblib
import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from gabp import BPRegressor
from gabp.evaluate.comparison import compare_with, over_seeds, paired_comparison


@given(st.integers(0, 999))
def test_the_interval_is_scipys_on_the_logarithms(seed):
    a, b = 1 + np.random.default_rng(seed).random((2, 9))
    found, peer = paired_comparison(a, b), stats.ttest_rel(np.log(a), np.log(b))
    np.testing.assert_allclose([found.low, found.high], np.exp(peer.confidence_interval()))
    assert (found.outcome == "unclear") == (peer.pvalue > 0.05)


def test_one_pair_decides_nothing_and_zero_is_refused():
    assert paired_comparison([1], [9]).outcome == "unclear"
    with pytest.raises(ValueError, match="above zero"):
        paired_comparison([0, 1], [1, 1])


def test_every_model_is_compared_with_the_reference():
    scores = pd.DataFrame({"a": [1, 1.1, 0.9], "b": [2, 2.1, 1.9], "c": [4, 4.1, 3.9]})
    assert set(compare_with(scores, "b")["outcome"]) == {"too few seeds"}
    assert compare_with(pd.concat([scores] * 4), "b")["outcome"].to_dict() == {
        "a": "lower",
        "c": "higher",
    }


@pytest.mark.slow
def test_results_are_the_same_alone_in_parallel_and_on_a_dask_cluster():
    from gabp.cases.pit import simulation

    x = np.random.default_rng(0).random((40, 3))
    designs = pd.DataFrame(
        [[e, 36, 200, 25, 0.2, 20] for e in (300, 900)], columns=simulation.INPUTS
    )

    def experiment(seed):
        return {
            "R2": BPRegressor(random_state=seed).fit(x[:, :2], x[:, 2]).score(x[:, :2], x[:, 2])
        }

    def work():
        return over_seeds(experiment, range(4)).join(simulation.simulate(designs))

    alone = work()
    with joblib.parallel_config(n_jobs=2):
        pd.testing.assert_frame_equal(work(), alone, check_exact=True)
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster) as client, joblib.parallel_config(backend="dask"):
        pd.testing.assert_frame_equal(work(), alone, check_exact=True)
        assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) >= 2
