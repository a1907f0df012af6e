import numpy as np
import pandas as pd
import pytest

from gabp.cases.swelling import arithmetic, paper
from gabp.cases.swelling import conclusions as module
from gabp.cases.swelling.conclusions import FAST, SLOW, Outcome
from gabp.cases.swelling.readings import CHOICES, DEFAULTS, readings_to_run
from gabp.report.readings import Settings

SPEED, ACCURACY, TEST_ERRORS, SIZE = range(4)


def made_up_runs(seeds, saving=30.0, rmse_ratio=1.0, error=0.3):
    """Runs with the given effects, give or take 2 %."""
    rows = {}
    for seed in seeds:
        luck = 1 + 0.02 * (-1) ** seed
        rows[seed, SLOW] = [20 * saving * luck, 20 * saving, 1.0, error]
        rows[seed, FAST] = [20, 60, rmse_ratio * luck, error * luck]
    columns = ["iterations", "evaluations", "test RMSE", "median error"]
    index = pd.MultiIndex.from_tuples(rows, names=["seed", "trainer"])
    return pd.DataFrame(rows.values(), index, columns)


def printed_errors(error):
    return pd.DataFrame({"test RMSE": 1.0, "median error": error}, index=[SLOW, FAST])


def judged(effects=lambda chosen: {}, printed=lambda chosen: 0.3, controls=None, **changes):
    settings = Settings(DEFAULTS | changes, DEFAULTS)
    outcomes = []
    for reading in readings_to_run(settings):
        chosen = settings.under(reading)
        runs = made_up_runs(settings.seeds, **effects(chosen))
        outcomes.append(Outcome(reading, runs, printed_errors(printed(chosen))))
    sizes = pd.Series(5, index=settings.seeds)
    return module.conclude(settings, outcomes, sizes, printed_errors(2.0), controls or {}).table


def test_results_like_the_papers_hold_but_cannot_confirm_its_size():
    assert judged()["verdict"].tolist() == ["holds", "holds", "holds", "not_testable"]


def test_opposite_results_fail():
    table = judged(lambda chosen: {"saving": 3, "rmse_ratio": 2}, lambda chosen: 1.5)
    assert table["verdict"].tolist() == ["fails", "fails", "fails", "not_testable"]


def test_a_greater_saving_does_not_count_against_the_paper():
    assert judged(lambda chosen: {"saving": 100})["verdict"][SPEED] == "holds"


def test_the_deciding_choice_is_named():
    table = judged(
        lambda chosen: {"saving": 30 if chosen["momentum"] > 0.8 else 3},
        lambda chosen: 0.3 if chosen["test_scaling"] == "own" else 1.5,
    )
    assert table["depends_on"].tolist() == [CHOICES["momentum"], "", CHOICES["test_scaling"], ""]


def test_controls_decide_nothing():
    stopped = made_up_runs(range(30), saving=1, rmse_ratio=0.5)
    table = judged(controls={module.VALIDATION_STOP: stopped})
    assert table["verdict"][[SPEED, ACCURACY]].tolist() == ["holds", "holds"]


def test_our_networks_decide_the_test_errors_only_on_supplied_rows():
    def poor(chosen):
        return {"error": 2.0}

    assert judged(poor)["verdict"][TEST_ERRORS] == "holds"
    supplied = judged(poor, data="mine.csv")
    assert supplied["depends_on"][TEST_ERRORS] == CHOICES["test_predictions"]
    assert "1 of 3 readings" in supplied["here"][TEST_ERRORS]
    assert "five-unit" not in supplied["here"][SIZE]


def test_a_diverged_reading_is_counted_and_gives_no_support():
    table = judged(lambda chosen: {"saving": np.nan if chosen["momentum"] == 0.5 else 30})
    assert table["verdict"][SPEED] == "depends"
    assert "3 of 4 readings" in table["here"][SPEED]


def test_few_seeds_decide_only_what_needs_none():
    verdicts = judged(repeats=2)["verdict"].tolist()
    assert verdicts == ["not_testable", "not_testable", "holds", "not_testable"]


def test_the_papers_values_are_table_4s():
    errors = arithmetic.errors_on_test_set(paper.table(4)[[SLOW, FAST]])
    rmse = errors["test RMSE"]
    assert module.AS_ACCURATE.paper == round(rmse[FAST] / rmse[SLOW], 2)
    assert module.GENERALISES.paper == round(errors["median error"][FAST], 2)


def test_an_unknown_source_of_predictions_is_refused():
    with pytest.raises(ValueError, match="test_predictions"):
        judged(test_predictions="table4")
