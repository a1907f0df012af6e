import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression

from gabp import BPRegressor
from gabp.cases.embankment import experiments
from gabp.cases.embankment.paper import OUTPUTS, RANK_SCORES
from gabp.cases.embankment.rows import load, split

ROWS = split(load()[0], 0)


def test_table_10_gives_the_printed_rank_scores():
    ranks = experiments.rank_table(experiments.printed_metrics())
    assert {model: ranks.loc[model, OUTPUTS].to_list() for model in RANK_SCORES} == RANK_SCORES


@pytest.mark.parametrize("model", [BPRegressor(random_state=0), LinearRegression()])
def test_test_rows_take_no_part_in_a_fit(model):
    before = experiments.predict(experiments.fit(model, ROWS), ROWS.test)
    after = experiments.predict(experiments.fit(model, ROWS._replace(test=None)), ROWS.test)
    pd.testing.assert_frame_equal(before, after)


def test_a_known_error_is_reported_for_its_model_and_output():
    truth = ROWS.test[OUTPUTS]
    predictions = {"right": truth, "high": truth * [1, 1, 1.2, 1, 1]}
    relative = experiments.metric_table(ROWS.test, predictions)["MARE"]
    assert relative[relative > 0].to_dict() == {("shear_stress_kPa", "high"): pytest.approx(0.2)}
    assert experiments.largest_errors(ROWS.test, predictions).to_list() == pytest.approx([0, 20])


def test_table_10_lies_inside_a_spread_around_itself_and_outside_another():
    printed = experiments.printed_metrics()
    for shifts, inside in ((-1e-4, 1e-4), 390), ((1e-4, 2e-4), 0):
        ours = pd.concat([printed + shift for shift in shifts], keys=[0, 1], names=["seed"])
        assert experiments.against_table_10(ours)["inside"].sum() == inside
