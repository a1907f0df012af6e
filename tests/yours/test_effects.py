from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from sklearn.inspection import partial_dependence

from gabp import BPRegressor
from gabp.report.rendering import png
from gabp.yours.companions import pairs_note
from gabp.yours.domain import domain_of_use
from gabp.yours.effect_pictures import effect_panels
from gabp.yours.effects import effect_curves, effect_table, main_effects
from gabp.yours.study.explaining import shap_values


@pytest.fixture
def mixed(tests):
    rows = tests[["b", "h", "idle"]].assign(wood=["oak", "Oak ", "pine", None] * 10)
    rows.loc[:4, "b"] = np.nan
    return rows


def terms(X):
    pine = 5.0 * (X["wood"] == "pine")
    return pd.DataFrame({"b": 3 * X["b"].fillna(0), "h": -((X["h"] - 3) ** 2), "wood": pine})


ADDITIVE = SimpleNamespace(predict=lambda X: terms(X).sum(axis=1).to_numpy())


def test_a_curve_is_scikit_learns_partial_dependence(tests):
    X = tests[["b", "h"]]
    model = BPRegressor(3, random_state=0).fit(X, tests.y)
    grid = {"percentiles": (0, 1), "grid_resolution": 50}  # so it takes each distinct value
    X = X.assign(h=X.h.round())
    theirs = partial_dependence(model, X, ["h"], **grid)
    ours = effect_curves(model, X, ["h"])["h"][0]
    assert ours.index.tolist() == theirs["grid_values"][0].tolist()
    assert ours.to_numpy() == pytest.approx(theirs["average"][0])


def test_known_effects_are_found_among_text_and_gaps(mixed):
    curves = effect_curves(ADDITIVE, mixed, mixed.columns)
    importance = pd.DataFrame(1.0, mixed.columns, ["y"])
    table = effect_table(main_effects(ADDITIVE, mixed, importance, 0)).loc["y"]
    assert table["span"].is_monotonic_decreasing
    assert table["prediction"].to_dict() == {
        "b": "rises",
        "wood": "highest for pine, lowest for oak",
        "h": "rises, then falls",
        "idle": "about level",
    }
    low, high = mixed.b.quantile([0.05, 0.95])
    assert table["span"][["b", "wood"]].tolist() == pytest.approx([3 * (high - low), 5])
    plot = effect_panels(curves, mixed, "กำลัง", "black")
    assert png(plot.figure)
    assert plot.note == "[Target 1] is กำลัง."
    assert len({ax.get_ylim() for ax in plot.figure.axes}) == 1


def test_a_large_table_costs_no_more_predictions_and_each_target_has_its_curves():
    X = pd.DataFrame(np.random.default_rng(0).uniform(size=(20_000, 100))).add_prefix("x")
    asked = []

    def predict(rows):
        asked.append(len(rows))
        return np.column_stack([rows["x99"], -rows["x50"]])

    importance = pd.DataFrame(1.0, X.columns, ["up", "down"])
    importance.loc["x99", "up"] = importance.loc["x50", "down"] = 2
    table = effect_table(main_effects(SimpleNamespace(predict=predict), X, importance, 0))
    moving = table["prediction"][table["prediction"] != "about level"]
    assert moving.to_dict() == {("up", "x99"): "rises", ("down", "x50"): "falls"}
    assert sum(asked) == 12 * 15 * 100


@pytest.mark.parametrize("sign", [1, -1])
def test_a_curve_asks_for_no_beam_narrower_than_its_stirrups(tests, sign):
    X = pd.DataFrame({"width": tests.b, "stirrup": sign * (tests.b - 0.5), "h": tests.h})
    cover = SimpleNamespace(predict=lambda rows: rows["width"] - sign * rows["stirrup"])
    curves = effect_curves(cover, X, X.columns)
    assert pd.concat(curves).to_numpy() == pytest.approx(0.5)
    labels = [ax.get_xlabel() for ax in effect_panels(curves, X, "y", "black").figure.axes]
    assert labels == ["width,\nwith stirrup", "stirrup,\nwith width", "h"]


@pytest.mark.parametrize("idle_inputs", [0, 10])
def test_an_additive_models_shap_values_are_its_centred_terms(mixed, idle_inputs):
    X = mixed.assign(**{f"idle {k}": np.roll(mixed.idle, k) for k in range(idle_inputs)})[:15]
    before = np.random.get_state()[1].tolist()  # noqa: NPY002
    expected = (terms(X) - terms(X).mean()).reindex(columns=X.columns, fill_value=0.0)
    pd.testing.assert_frame_equal(shap_values(ADDITIVE, X, 0), expected, atol=1e-9)
    assert np.random.get_state()[1].tolist() == before  # noqa: NPY002


def test_the_domain_has_ranges_categories_and_the_ratio_of_a_close_pair(mixed):
    X = mixed.assign(d=mixed.h * np.linspace(0.8, 0.9, 40))
    domain = domain_of_use(X)
    assert domain.index.tolist() == [*X.columns, "d ÷ h"]
    ends = domain[["least", "greatest"]]
    assert ends.loc["b"].tolist() == [X.b.min(), X.b.max()]
    assert ends.loc["d ÷ h"].tolist() == pytest.approx([0.8, 0.9])
    assert domain.loc["wood", "categories"] == "oak, pine"
    assert pairs_note(X).endswith("little: h and d.")
    assert pairs_note(mixed) == pairs_note(mixed[["wood"]]) == ""
