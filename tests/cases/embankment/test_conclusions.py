import numpy as np
import pandas as pd
import pytest

from gabp.cases.embankment import conclusions, paper
from gabp.cases.embankment.conclusions import conclude
from gabp.cases.embankment.readings import CHOICES, DEFAULTS, READINGS, model_readings
from gabp.report.readings import Settings

WINS = {"GA-BP": 85, "GBM": 156, "DT": 224, "LR": 246, "GR": 323, "RF": 331}
LOSES = WINS | {"GA-BP": 200}
SAFE = pd.Series([-30, -50, -100, 20, 1.7], paper.OUTPUTS)


def settings(**changes):
    return Settings(DEFAULTS | changes, DEFAULTS)


def noisy(scores, seeds=30):
    noise = np.random.default_rng(0).lognormal(0, 0.05, (seeds, len(scores)))
    return pd.DataFrame(noise, columns=list(scores)) * pd.Series(scores)


def judged(on_test=WINS, on_fresh=WINS, optimum=SAFE, controls=(), **changes):
    run = settings(**changes)
    ranks = dict.fromkeys(controls, noisy(LOSES))
    for reading in model_readings(run):
        fresh = run.under(reading)["scored_on"] == "fresh"
        ranks[reading.name] = noisy(on_fresh if fresh else on_test, run.values["repeats"])
    return conclude(run, ranks, optimum, 0.2).table.set_index("conclusion")


def test_the_papers_values_follow_from_its_tables():
    assert judged()["paper"].to_list() == ["0.54", "0.7", "0.17", "0.93", "0.997"]


def test_everything_holds_if_the_paper_is_right_whatever_the_controls_say():
    assert set(judged(controls=conclusions.CONTROLS)["verdict"]) == {"holds"}


def test_a_lead_on_fresh_designs_alone_depends_on_them():
    row = judged(on_test=LOSES).loc[conclusions.MOST_ACCURATE.statement]
    assert (row["verdict"], row["depends_on"]) == ("depends", CHOICES["scored_on"])


def test_one_better_rival_is_enough_to_fail_both_comparisons():
    forest_wins = WINS | {"RF": 70}
    assert judged(forest_wins, forest_wins)["verdict"].to_list()[:2] == ["fails", "fails"]


def test_one_seed_decides_no_comparison():
    assert judged(repeats=1)["verdict"].to_list()[:2] == ["not_testable"] * 2


@pytest.mark.parametrize(
    ("change", "moves_less", "meets_limits"),
    [
        ({"safety_factor": 1.44}, "holds", "not_testable"),
        ({"safety_factor": 1.46}, "holds", "not_testable"),
        ({"safety_factor": 1.2}, "holds", "fails"),
        ({"lateral_mm": -50}, "not_testable", "holds"),
        ({"vertical_mm": -110}, "fails", "fails"),
    ],
)
def test_the_design_is_judged_only_beyond_the_simulators_error(change, moves_less, meets_limits):
    table = judged(optimum=pd.Series(SAFE.to_dict() | change))
    assert table["verdict"].to_list()[3:] == [moves_less, meets_limits]


def test_the_optimum_is_not_the_cheapest_if_geogrid_is_free():
    row = judged(strip_price=0, readings=False).loc[conclusions.LOWEST_COST.statement]
    assert row["verdict"] == "fails"
    assert conclusions.excess_cost(0, 0).doubt


def test_every_reading_has_its_choices_worded():
    assert {name for reading in READINGS for name in reading.changes} == set(CHOICES)


def test_supplied_rows_skip_the_readings_that_need_the_simulator():
    run = settings(data="runs.csv")
    chosen = [run.under(reading) for reading in model_readings(run)]
    assert len(chosen) > 1
    assert {(each["samples"], each["scored_on"]) for each in chosen} == {("mixed", "test")}
