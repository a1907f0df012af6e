from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn.compose import TransformedTargetRegressor
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from gabp import AutoRegressor, BPRegressor, load_model, optimize_design, save_model
from gabp.design.optimize import InfeasibleError, NarrowedWarning

X = pd.DataFrame({"a": [0.0, 1, 0], "b": [0.0, 0, 1]})
LINEAR = LinearRegression().fit(X, np.column_stack([X.a + 2 * X.b, 3 * X.a + X.b]))
BOUNDS = {"a": (0, 10), "b": (0, 10)}


def search(limits, bounds=BOUNDS, cost=lambda d: d["a"] + d["b"], **options):
    options = {"outputs": ["p", "q"], "random_state": 0} | options
    return optimize_design(LINEAR, bounds, cost, limits, **options)


def test_it_finds_the_vertex_of_a_linear_programme():
    best = search({"p": (4, None), "q": (6, None)})
    exact = linprog([1, 1], A_ub=[[-1, -2], [-3, -1]], b_ub=[-4, -6])
    assert best.feasible
    assert best.cost == pytest.approx(exact.fun, rel=1e-4)
    assert best.design.to_numpy() == pytest.approx(exact.x, abs=1e-3)
    assert best.margins.to_numpy() == pytest.approx(best.outputs.to_numpy() - [4, 6])
    assert (np.diff(best.history) <= 0).all()


def test_the_cheapest_can_is_as_tall_as_it_is_wide():
    volume = SimpleNamespace(predict=lambda x: np.pi * x[:, 0] ** 2 * x[:, 1])
    best = optimize_design(
        volume,
        [(0.1, 3), (0.1, 5)],
        lambda x: 2 * np.pi * x[0] * (x[0] + x[1]),
        {0: (2 * np.pi, None)},
        random_state=0,
    )
    assert best.cost == pytest.approx(6 * np.pi, rel=5e-3)


def test_bounds_are_matched_by_name_and_equal_ends_fix_an_input():
    best = search({"p": (4, None)}, bounds={"b": (1, 1), "a": (0, 10)}, generations=40)
    assert best.design.to_dict() == pytest.approx({"a": 2, "b": 1}, abs=1e-3)


def test_an_optimum_on_the_bounds_is_reached():
    best = search(None, cost=lambda d: d["a"] - d["b"])
    assert best.design.to_list() == [0, 10]


def test_it_says_when_nothing_is_feasible():
    with pytest.raises(InfeasibleError, match=r"No feasible design.* p by 10"):
        search({"p": (40, None), "q": (0, None)})
    closest = search({"p": (40, None)}, if_infeasible="closest")
    assert not closest.feasible
    assert np.isnan(closest.history).all()


def test_a_design_without_a_prediction_is_never_chosen():
    model = SimpleNamespace(predict=lambda d: pd.DataFrame({"y": d["a"].where(d["a"] > 5)}))
    limits = {"y": (None, 8)}
    best = optimize_design(model, BOUNDS, lambda d: d["a"], limits, generations=30, random_state=0)
    assert 5 < best.design["a"] < 5.05


@settings(derandomize=True, deadline=None, max_examples=15)
@given(need=st.floats(1, 25), unit=st.sampled_from([1e-9, -1, 1e12]), seed=st.integers(0, 9))
def test_the_answer_is_feasible_whatever_the_unit_of_cost(need, unit, seed):
    limits = {"p": (need, need + 1)}
    best = search(limits, cost=lambda d: unit * d["a"], generations=10, random_state=seed)
    assert need <= best.design["a"] + 2 * best.design["b"] + 1e-9 <= need + 1.001
    assert best.design.between(0, 10).all()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"bounds": {"a": (0, 1)}}, "must name the model's inputs"),
        ({"bounds": [(0, 1)]}, "has 2 inputs"),
        ({"bounds": {"a": (1, 0), "b": (0, 1)}}, "bounds of a"),
        ({"bounds": {"a": (0, None), "b": (0, 1)}}, "bounds of a"),
        ({"bounds": {"a": 1, "b": (0, 1)}}, "pair"),
        ({"limits": {"r": (0, 1)}}, "limits names 'r'"),
        ({"limits": {"p": 3}}, "pair"),
        ({"limits": [(0, 1)]}, "dictionary"),
        ({"limits": {"p": (2, 1)}}, "low first"),
        ({"limits": {"p": (np.nan, 1)}}, "two numbers"),
        ({"outputs": ["p"]}, "has 2 outputs"),
        ({"cost": lambda d: np.nan, "generations": 1}, "not a finite number"),
    ],
)
def test_bad_arguments_name_their_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        search(**{"limits": {}} | arguments)


WALLS = pd.DataFrame({"width_m": np.linspace(1, 3, 20)})
CHECKS = pd.DataFrame({"safety": WALLS["width_m"] / 2, "sway_mm": 12 - 3 * WALLS["width_m"]})


def network():
    return BPRegressor(2, validation_fraction=0, max_epochs=50, random_state=0)


MODELS = {
    "alone": network,
    "pipeline": lambda: make_pipeline(StandardScaler(), "passthrough", network()),
    "nested": lambda: GridSearchCV(
        make_pipeline(StandardScaler(), make_pipeline(MinMaxScaler(), network())), {}, cv=2
    ),
}


def narrowest(model, limits, bounds=(1, 3), **options):
    options |= {"population": 30, "generations": 20, "random_state": 0}
    return optimize_design(model, {"width_m": bounds}, lambda d: d["width_m"], limits, **options)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("outputs", [None, ["sway_mm", "safety"]])
@pytest.mark.parametrize("kind", MODELS)
def test_outputs_are_matched_by_the_models_own_names(kind, outputs):
    best = narrowest(MODELS[kind]().fit(WALLS, CHECKS), {"safety": (1.25, None)}, outputs=outputs)
    assert best.design["width_m"] == pytest.approx(2.5, abs=0.02)
    assert best.outputs.to_dict() == pytest.approx({"safety": 1.25, "sway_mm": 4.5}, abs=0.1)


def test_a_saved_model_keeps_its_names_and_refuses_others(tmp_path):
    save_model(network().fit(WALLS, CHECKS), tmp_path / "model.json")
    model = load_model(tmp_path / "model.json")
    with pytest.raises(ValueError, match=r"outputs are \['safety', 'sway_mm'\], but"):
        narrowest(model, {"factor": (1.25, None)}, outputs=["factor", "sway_mm"])
    with pytest.raises(ValueError, match="give limits by name"):
        narrowest(model, {0: (1.25, None)}, outputs=["sway_mm", "safety"])


def test_a_predictions_own_columns_are_not_relabelled():
    model = SimpleNamespace(predict=lambda d: pd.DataFrame({"p": d["width_m"], "q": -d["width_m"]}))
    best = narrowest(model, {"p": (2, None)}, outputs=["q", "p"])
    assert best.design["width_m"] == pytest.approx(2, abs=0.01)


def test_a_model_without_names_keeps_positions():
    model = network().fit(WALLS, CHECKS.to_numpy())
    for limits, outputs in ({"F": (1.25, None)}, ["F", "u"]), ({0: (1.25, None)}, None):
        best = narrowest(model, limits, outputs=outputs)
        assert best.design["width_m"] == pytest.approx(2.5, abs=0.02)
        assert list(best.outputs.index) == (outputs or [0, 1])


@pytest.mark.parametrize(
    "make",
    [
        *MODELS.values(),
        lambda: AutoRegressor(random_state=0),
        lambda: TransformedTargetRegressor(network(), func=np.log, inverse_func=np.exp),
        lambda: make_pipeline(MinMaxScaler(), LinearRegression()),
    ],
)
def test_the_search_keeps_to_the_training_range_and_says_so(make):
    model = make().fit(WALLS, CHECKS["safety"])
    with pytest.warns(NarrowedWarning, match="width_m from 1 to 2.5"):
        best = narrowest(model, None, (0.1, 2.5))
    assert best.design["width_m"] == pytest.approx(1)
    assert best.bounds.loc["width_m"].to_list() == pytest.approx([1, 2.5])
    assert narrowest(model, None, (0.1, 2.5), extrapolate=True).design["width_m"] == 0.1
    with pytest.raises(ValueError, match="outside its training range, 1 to 3"):
        narrowest(model, None, (4, 4))


@pytest.mark.filterwarnings("error")
def test_the_range_of_components_is_not_taken_for_that_of_the_inputs():
    model = make_pipeline(PCA(), network()).fit(WALLS, CHECKS)
    assert narrowest(model, None).bounds.loc["width_m"].to_list() == [1, 3]
