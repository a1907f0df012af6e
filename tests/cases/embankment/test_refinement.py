import pandas as pd
import pytest

from gabp import BPRegressor, search_design
from gabp.cases.embankment import checks, paper, refinement
from gabp.cases.embankment.paper import INPUTS, OUTPUTS
from gabp.cases.embankment.simulation import simulate
from gabp.files.shipped import read_shipped

LIMITS = paper.limits()


def test_the_comparison_scheme_misses_the_three_limits_that_the_paper_names():
    spare = checks.margins(paper.schemes(), LIMITS).loc["comparison"]
    assert list(spare.index[spare < 0]) == ["vertical_mm", "shear_stress_kPa", "safety_factor"]
    assert spare["vertical_mm"] == pytest.approx((72 - 91.658) / 72)


def test_tightening_moves_every_limit_inwards():
    inner = checks.governing(checks.tightened(LIMITS, 0.1))
    assert inner.to_list() == pytest.approx([-216, -64.8, -103.5, 57.6, 1.595])


def test_the_log_runs_only_what_is_not_committed():
    log, design = refinement.RunLog(), pd.DataFrame([[1.01, 2, 30, 11, 1100, 2]], columns=INPUTS)
    log.simulate(refinement.space_filling())
    assert (log.fresh, len(log.added)) == (0, 48)
    assert log.simulate(design)[OUTPUTS].equals(simulate(design)[OUTPUTS])
    log.simulate(design)
    assert (log.fresh, len(log.added)) == (1, 49)


def test_the_loop_ends_on_a_design_that_passes_in_the_simulator():
    log = refinement.RunLog()
    log.simulate(refinement.space_filling())
    network = BPRegressor(10, max_epochs=200, validation_fraction=0, random_state=0)
    problem = paper.bounds(), paper.cost, paper.limits(safety_factor=1.65)
    best = search_design(log.run, *problem, 4, runs=log.table, surrogate=network, random_state=0)
    assert 1.65 <= simulate(best.design.to_frame().T)["safety_factor"].item() < 1.7
    assert best.cost < 1.02 * paper.schemes().loc["comparison", "cost"]


def test_the_cheapest_run_passes_every_limit_or_does_not_exist():
    runs = read_shipped("embankment", "extra_runs")
    best = checks.cheapest(runs[INPUTS + OUTPUTS], paper.cost, LIMITS)
    assert (checks.margins(best.to_frame().T, LIMITS) >= 0).all(axis=None)
    cheaper = runs[paper.cost(runs) < best["cost"]]
    assert len(cheaper) and (checks.margins(cheaper, LIMITS).min(axis=1) < 0).all()
    assert checks.cheapest(runs, paper.cost, paper.limits(safety_factor=9)).isna().all()
