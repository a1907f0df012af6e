import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gabp.cases.embankment import simulation
from gabp.cases.embankment.paper import INPUTS, OUTPUTS, numbered_runs
from gabp.cases.embankment.simulation import rebuild, simulate
from gabp.files.shipped import read_shipped

RUNS = read_shipped("embankment", "runs")


@pytest.mark.parametrize(("name", "rows"), [("runs", [14, 20, 45]), ("extra_runs", [0, 40, -1])])
def test_committed_rows_are_recomputed(name, rows):
    committed = read_shipped("embankment", name).iloc[rows]
    assert (committed["provenance"] == "simulated").all()
    np.testing.assert_allclose(simulate(committed)[OUTPUTS], committed[OUTPUTS], rtol=1e-3)


def test_a_printed_design_is_simulated_and_not_looked_up():
    printed = numbered_runs().loc[[2]]
    run = simulate(printed)
    assert run["provenance"].item() == "simulated"
    assert (run[OUTPUTS] != printed[OUTPUTS]).all(axis=None)
    np.testing.assert_allclose(run[OUTPUTS], printed[OUTPUTS], rtol=0.05)


def test_rebuilding_simulates_47_rows_and_keeps_the_printed_ones(monkeypatch):
    by_design = RUNS.query("provenance == 'simulated'").set_index(INPUTS)[OUTPUTS]
    monkeypatch.setattr(simulation, "_run", lambda _, **d: by_design.loc[tuple(d.values())])
    counts = []
    pd.testing.assert_frame_equal(rebuild(progress=lambda *count: counts.append(count)), RUNS)
    assert counts[-1] == (47, 47)


@settings(derandomize=True, deadline=None, max_examples=6)
@given(st.tuples(*(st.floats(*numbered_runs()[name].agg(["min", "max"])) for name in INPUTS)))
def test_any_design_in_table_4s_ranges_settles_like_a_column(design):
    run = simulate(pd.DataFrame([design], columns=INPUTS)).iloc[0]
    column_mm = 18.7 * 24**2 / (4 * run["fill_modulus_MPa"] * 0.7 / (1.3 * 0.4))
    assert column_mm < -run["vertical_mm"] < 1.15 * column_mm
    assert run["vertical_mm"] < run["lateral_mm"] < 0
    assert 1.4 < run["safety_factor"] < 3.2


@pytest.mark.parametrize(
    ("design", "cause"),
    [
        ([1.2, 0.5, 25, 10, 1.8, 5], "row 2: strip_modulus_MPa"),
        ([0, 0.5, 25, 10, 1000, 5], "row 2: thickness_m"),
        ([2, 0.4, 100, 5, 200, 0], "row 2: No equilibrium"),
    ],
)
def test_a_bad_design_is_an_error_that_names_its_row(design, cause):
    with pytest.raises(ValueError, match=cause):
        simulate(pd.DataFrame([[1, 2, 30, 10, 1000, 5], design], columns=INPUTS))
