import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from gabp.auto.folds import assign_folds, related_rows
from gabp.evaluate.estimates import Estimate
from gabp.yours.selection import Study
from gabp.yours.study.ratios import ratio_statistics, unsafe_words
from gabp.yours.study.results import Results
from gabp.yours.study.splits import repeated_splits
from gabp.yours.study.summary import one_bad_series
from gabp.yours.study.trials import Trial
from gabp.yours.study.verdict import ga_verdict, verdict_on


def study_of(sizes):
    """A table with series of these sizes."""
    groups = pd.Series(np.repeat(np.arange(len(sizes)), sizes))
    X = pd.DataFrame({"x": np.arange(len(groups), dtype=float)})
    return Study(X, (X + 10).set_axis(["y"], axis=1), groups, X, [], {"y": X[[]]}, [])


def results_of(study, splits, misses):
    """Results in which BP misses every row by 1, and GA-BP by the split's number in ``misses``."""
    trials = []
    for split, miss in zip(splits, misses, strict=True):
        measured = study.y["y"][split.held]
        predicted = pd.DataFrame({"BP": measured + 1, "GA-BP": measured + miss})
        trials.append(Trial(split, predicted, dict.fromkeys(predicted), pd.DataFrame()))
    return Results(study, trials)


@given(st.lists(st.integers(3, 20), min_size=5, max_size=12), st.integers(0, 99))
def test_each_repeat_tests_every_row_once_and_parts_no_series(sizes, seed):
    study = study_of([*sizes, 20])
    splits = repeated_splits(study, 5, 3, seed)
    for repeat in range(3):
        assert (sum(split.held for split in splits if split.repeat == repeat) == 1).all()
    for split in splits:
        assert not set(study.groups[split.held]) & set(study.groups[~split.held])
        assert (~split.held).sum() >= 10
    related = related_rows(study.X, study.y, study.groups)
    fits = assign_folds(related, 5, np.random.default_rng(seed))
    assert np.argmax([split.held for split in splits[:5]], axis=0).tolist() == fits.tolist()


def test_series_of_unequal_sizes_fall_differently_in_each_repeat():
    splits = repeated_splits(study_of(range(1, 31)), 5, 4, 0)
    assert len({split.held.tobytes() for split in splits}) == 20


def test_the_interval_is_nadeau_and_bengios():
    study = study_of([1] * 50)
    misses = np.random.default_rng(0).uniform(0.5, 1.0, 10)
    results = results_of(study, repeated_splits(study, 5, 2, 0), misses)
    logs = np.log(misses)
    ends = stats.t.interval(0.95, 9, logs.mean(), logs.std(ddof=1) * np.sqrt(1 / 10 + 10 / 40))
    row = results.paired([("GA-BP", "BP")]).iloc[0]
    assert [row["low"], row["high"]] == pytest.approx(np.exp(ends))
    assert row["lower in"] == "10 of 10"
    pooled = np.sqrt((misses.reshape(2, 5) ** 2).mean(axis=1))
    assert results.scores.loc["GA-BP", "RMSE"] == pytest.approx(pooled.mean())


def test_a_split_that_comes_up_again_is_no_new_evidence():
    study = study_of([10] * 4)
    results = results_of(study, repeated_splits(study, 5, 5, 0), [0.1] * 20)
    assert "cannot be told: that takes 10 different splits, and this run has 4" in ga_verdict(
        results
    )
    assert results.paired([("GA-BP", "BP")])["error"].item() == "no verdict"


def test_a_series_that_makes_most_of_the_error_is_named():
    study = study_of([2, 7, 7, 7, 7])
    splits = repeated_splits(study, 5, 1, 0)
    results = results_of(study, splits, [np.sqrt(42) if s.held[0] else 1 for s in splits])
    assert one_bad_series(results, "BP") == []
    assert one_bad_series(results, "GA-BP") == [
        "one series (row 0, 1) makes 75 % of GA-BP's squared error."
    ]


BETTER, LEVEL, WORSE = Estimate(0.7, 0.5, 0.99), Estimate(0.7, 0.5, 1.01), Estimate(1.3, 1.01, 1.6)


@pytest.mark.parametrize(
    ("plain", "restarts", "opening", "ending"),
    [
        (BETTER, BETTER, "The GA helped.", "clearly better than small weights and restarts."),
        (BETTER, LEVEL, "GA-BP beat plain BP, but", "and not clearly different from restarts."),
        (BETTER, WORSE, "GA-BP beat plain BP, but", "and clearly worse than restarts."),
        (LEVEL, BETTER, "The GA did not clearly help.", "small weights and restarts."),
        (WORSE, WORSE, "The GA did harm.", "clearly worse than restarts."),
    ],
)
def test_the_ga_is_credited_only_if_it_beats_every_control(plain, restarts, opening, ending):
    words = verdict_on(plain, {"small weights": BETTER, "restarts": restarts}, 20)
    assert words.startswith(opening)
    assert words.endswith(ending)


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(("side", "share"), [("over", 25), ("under", 50)])
def test_measured_over_predicted_by_hand(sign, side, share):
    measured = sign * pd.Series([8.0, 10.0, 12.0, 18.0, 5.0])
    predicted = sign * pd.Series([10.0, 10.0, 10.0, 10.0, np.nan])
    expected = {"mean": 1.2, "CoV (%)": 36.0041, "unsafe (%)": share, "no ratio (%)": 0}
    assert ratio_statistics(measured, predicted, side) == pytest.approx(expected, abs=1e-4)


def test_a_target_of_both_signs_has_an_unsafe_side_and_no_ratio():
    measured = pd.Series([-1.0, 0.0, 2.0, 3.0])
    found = ratio_statistics(measured, pd.Series([-0.5, 0.1, 2.5, 2.0]), "over")
    assert np.isnan([found["mean"], found["CoV (%)"]]).all()
    assert found["unsafe (%)"] == 75
    assert unsafe_words(measured, "over") == "above the measured value"
    assert unsafe_words(-measured.abs(), "under") == "smaller in size than the measured value"
