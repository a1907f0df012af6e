import numpy as np
import pytest

from gabp.cases.embankment import calibration
from gabp.cases.embankment.paper import OUTPUTS, printed_designs

PRINTED, RUNS = printed_designs(), calibration.uncalibrated()


def test_the_committed_runs_are_what_the_mechanics_give():
    fresh = calibration.run_uncalibrated(PRINTED.loc[["4", "59-68"]])
    np.testing.assert_allclose(fresh, RUNS.loc[fresh.index], rtol=1e-3)


def test_known_constants_are_recovered():
    made_up = RUNS.xs(75, level="strength_kN_m") * [2, 0.5, 1.1, 3, 1]
    found = calibration.fit(made_up, RUNS)
    assert found.strength_kN_m == 75
    assert found.scales.to_list() == pytest.approx([2, 0.5, 1.1, 3, 1])


def test_a_design_takes_no_part_in_its_own_prediction():
    spoiled = PRINTED.copy()
    spoiled.loc["10", OUTPUTS] *= 2
    before, after = (calibration.leave_one_out(table, RUNS) for table in (PRINTED, spoiled))
    assert after.loc["10"].equals(before.loc["10"])
    assert (after.loc["5"] != before.loc["5"]).iloc[:4].all()


def test_the_mean_error_on_printed_designs_is_below_three_percent():
    assert (calibration.errors_percent().abs().mean() < 3).all()
