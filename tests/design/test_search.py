import math
import tempfile

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.linear_model import LinearRegression

from gabp import search_design
from gabp.design.asking import next_designs
from gabp.design.limit_costs import limit_costs
from gabp.design.problem import Problem, best_run
from gabp.design.variables import make_variable

# The narrowest beam is cheapest. It needs a depth of 0.5 m, and then costs 90.
BEAM = {
    "bounds": {"width": (0.2, 0.5), "depth": (0.2, 0.9)},
    "cost": lambda beam: 900 * beam["width"] * beam["depth"],
    "limits": {"stress": (None, 12)},
}


def bend(beam):
    return {"stress": 0.6 / (beam["width"] * beam["depth"] ** 2)}


def search(simulate=bend, **changes):
    return search_design(simulate, **(BEAM | {"random_state": 0} | changes))


def assert_near(best, least):
    assert best.feasible
    assert least - 1e-9 <= best.cost <= least + 0.01 * abs(least)


@pytest.fixture(scope="module")
def solved():
    return search()


@pytest.fixture(autouse=True)
def own_temporary_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))


def test_a_power_law_takes_few_runs_and_the_search_stops(solved):
    assert_near(solved, 90)
    assert solved.converged and len(solved.runs) <= 7
    assert solved.outputs.to_dict() == bend(solved.design)
    assert solved.history[-1] == solved.cost


def test_a_limit_of_zero_on_variables_of_either_sign():
    def disc(at):
        return {"outside": at["x"] ** 2 + at["y"] ** 2 - 1}

    bounds = {"x": (-2, 3), "y": (-3, 2)}
    best = search_design(
        disc, bounds, lambda at: at["x"] + at["y"], {"outside": (None, 0)}, random_state=0
    )
    assert_near(best, -math.sqrt(2))


def test_a_narrow_band_on_a_negative_output():
    best = search(lambda beam: {"stress": -bend(beam)["stress"]}, limits={"stress": (-12, -11.9)})
    assert_near(best, 90)


def test_the_crease_between_two_mechanisms():
    def least_factor(at):
        return {"factor": min(at["a"] ** 2 * at["b"] / 12, at["a"] * at["b"] ** 3 / 54)}

    bounds = {"a": (0.5, 8), "b": (0.5, 8)}
    best = search_design(
        least_factor,
        bounds,
        lambda at: at["a"] * at["b"],
        {"factor": (1, None)},
        20,
        random_state=0,
    )
    assert_near(best, 6)


def test_an_output_that_is_zero_wherever_it_passes():
    best = search(
        lambda beam: {"yielded": max(bend(beam)["stress"] - 12, 0)},
        limits={"yielded": (None, 0)},
        max_runs=20,
    )
    assert best.feasible and best.cost < 93


def test_noise_never_passes_a_run_that_missed():
    rng = np.random.default_rng(0)
    best = search(lambda beam: {"stress": bend(beam)["stress"] * rng.normal(1, 0.01)}, max_runs=10)
    assert best.outputs["stress"] <= 12 and best.cost == pytest.approx(90, rel=0.03)


def test_a_region_that_fails_includes_the_first_run():
    def fragile(beam):
        if beam["width"] > 0.27:
            raise RuntimeError("no convergence")
        return bend(beam)

    with pytest.warns(UserWarning, match="count as failed.*no convergence"):
        best = search(fragile, max_runs=20)
    assert_near(best, 90)
    assert np.isnan(best.runs["stress"][0])
    assert not best.runs.duplicated(["width", "depth"]).any()


def test_the_optimum_on_the_edge_of_failure():
    best = search(lambda beam: bend(beam) if beam["depth"] > 0.55 else None, max_runs=25)
    assert_near(best, 99)


def test_stepped_and_named_variables_match_trying_them_all():
    strengths, prices = {"mild": 250, "high": 500}, {"mild": 1.0, "high": 1.6}
    areas = {12: 113, 16: 201, 20: 314, 25: 491}

    def pull(tie):
        assert isinstance(tie["bars"], int)
        return {"kN": tie["bars"] * areas[tie["size"]] * strengths[tie["steel"]] / 1000}

    def cost(tie):
        return tie["bars"] * (areas[tie["size"]] * prices[tie["steel"]] + 40)

    ties = [{"bars": n, "size": d, "steel": s} for n in range(1, 9) for d in areas for s in prices]
    choices = {"size": list(areas), "steel": list(prices)}
    best = search_design(
        pull,
        {"bars": (1, 8)},
        cost,
        {"kN": (600, None)},
        20,
        integers=["bars"],
        choices=choices,
        random_state=0,
    )
    assert best.cost == min(cost(tie) for tie in ties if pull(tie)["kN"] >= 600)


def test_an_impossible_problem_returns_the_closest_run_and_stops():
    best = search(limits={"stress": (None, 1)})
    assert not best.feasible and best.converged and len(best.runs) < 25
    assert best.design.to_dict() == {"width": 0.5, "depth": 0.9}


def test_no_run_works():
    best = search(lambda beam: None, max_runs=4)
    assert not best.feasible and best.design.isna().all() and len(best.runs) == 4


def test_fixed_variables_leave_one_design():
    best = search(bounds={"width": (0.3, 0.3), "depth": (0.5, 0.5)})
    assert best.feasible and len(best.runs) == 1


@pytest.mark.parametrize("stop", [KeyboardInterrupt, KeyError])
def test_an_interrupted_search_loses_no_run_and_resumes_as_if_unbroken(stop, solved, tmp_path):
    made = []

    def breaks(beam):
        if len(made) == 3:
            raise stop
        made.append(beam)
        return bend(beam)

    with pytest.raises(stop) as caught:
        search(breaks)
    (saved,) = tmp_path.glob("gabp-runs-*.csv")
    assert saved.name in caught.value.__notes__[-1] and len(caught.value.runs) == 3
    pd.testing.assert_frame_equal(search(runs=pd.read_csv(saved)).runs, solved.runs)


def test_a_fault_that_looks_like_a_failed_run_is_raised_in_the_end():
    with pytest.raises(ValueError, match="could not convert") as caught:
        search(lambda beam: {"stress": float("stress = 3")})
    assert len(caught.value.runs) == 10


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"bounds": {"width": (2, 1)}}, "low first"),
        ({"bounds": [(0, 1)]}, "dictionaries"),
        ({"integers": ["width"]}, "no whole number"),
        ({"integers": ["span"]}, "span"),
        ({"choices": {"width": [1, 2]}}, "None of the choices"),
        ({"limits": {"width": (0, 1)}}, "names the variable"),
        ({"limits": {"stress": (None, None)}}, "open on both sides"),
        ({"cost": lambda beam: math.nan}, "The cost is nan"),
        ({"batch": 0}, "batch"),
        ({"surrogate": "network"}, "regressor"),
        ({"runs": pd.DataFrame({"width": [0.3], "depth": [0.3]})}, "no column stress"),
        ({"runs": pd.DataFrame({"width": [0.3], "depth": ["?"], "stress": 1})}, "run 1, depth"),
    ],
)
def test_a_bad_problem_is_refused_before_any_run(changes, message):
    with pytest.raises(ValueError, match=message):
        search(lambda beam: pytest.fail("a run was spent"), **changes)


def test_a_misnamed_output_costs_one_run_which_is_kept():
    with pytest.raises(ValueError, match="limits names 'stres'") as caught:
        search(limits={"stres": (None, 12)})
    assert caught.value.runs["stress"].notna().to_list() == [True]


@pytest.mark.parametrize(
    "surrogate", [LinearRegression(), GradientBoostingRegressor(n_estimators=5)]
)
def test_any_regressor_serves(surrogate):
    def plane(at):
        return {"sum": at["a"] + 2 * at["b"], "gap": at["a"] - at["b"]}

    limits, bounds = {"sum": (6, None), "gap": (0, None)}, {"a": (0, 5), "b": (0, 5)}
    best = search_design(
        plane, bounds, lambda at: at["a"] + at["b"], limits, 4, surrogate=surrogate, random_state=0
    )
    assert best.feasible and len(best.runs) == 4 and not hasattr(surrogate, "n_features_in_")
    if isinstance(surrogate, LinearRegression):
        assert_near(best, 4)


def test_batches_are_full_and_distinct():
    problem, runs = Problem(**BEAM), None
    for _ in range(2):
        designs = next_designs(problem, runs, batch=4, random_state=0)
        first = next_designs(problem, runs, random_state=0)
        later = next_designs(problem, runs, first, 3, random_state=0)
        assert len(designs) == 4 and len(later) == 3
        assert not pd.concat([first, later]).duplicated().any()
        runs = pd.concat([runs, designs.assign(**bend(designs))])
    assert not runs.duplicated().any()
    assert_near(best_run(problem, runs), 90)


def test_the_order_of_the_table_does_not_matter(solved):
    problem, runs = Problem(**BEAM), solved.runs[:3]
    asked = [next_designs(problem, rows, random_state=0) for rows in (runs, runs[::-1])]
    pd.testing.assert_frame_equal(*asked)


def test_designs_that_come_back_rounded_are_not_asked_for_again():
    problem, runs = Problem(**BEAM | {"limits": {"stress": (None, 11.8)}}), None
    while len(designs := next_designs(problem, runs, random_state=0).round(2)):
        runs = pd.concat([runs, designs.assign(**bend(designs))])
        assert not runs.duplicated().any()
    assert best_run(problem, runs).design.to_dict() == {"width": 0.2, "depth": 0.51}


def test_a_run_outside_the_bounds_or_contradicted_is_never_the_answer():
    rows = [[0.1, 0.8, 9.4], [0.2, 0.5, 11.99], [0.2, 0.5, 12.01], [0.3, 0.5, 8.0]]
    runs = pd.DataFrame(rows, columns=["width", "depth", "stress"])
    assert best_run(Problem(**BEAM), runs).row == 3


def test_what_a_limit_costs_agrees_with_theory(solved):
    table = limit_costs(Problem(**BEAM | {"limits": {"stress": (1, 12)}}), solved.runs)
    assert table["estimated_saving"].to_list() == pytest.approx([0, 90 * (1 - 1.01**-0.5)], 0.02)
    assert limit_costs(Problem(**BEAM), solved.runs[:2])["estimated_saving"].isna().all()


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.floats(-1e6, 1e6), st.floats(1e-3, 1e6), st.floats(0, 1))
def test_a_value_asked_for_is_within_bounds_and_survives_a_spreadsheet(low, width, share):
    value = make_variable("x", (low, low + width), False, None).around(low + share * width)[0]
    assert low <= value <= low + width and float(f"{value:.15g}") == value
    assert value == pytest.approx(low + share * width, abs=width / 900)
