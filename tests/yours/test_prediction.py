from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from gabp import AutoRegressor, BPRegressor, load_model
from gabp.yours.prediction import predict_table

MODELS = Path(__file__).parents[1] / "files" / "models_v1"


def test_every_row_keeps_its_place_and_says_what_is_wrong(as_table):
    model = load_model(MODELS / "auto.json")
    text = (
        "WOOD,id,H ,b\noak,007,2.5,2\noak,2,2,\noak,3,tall,2\n"
        "Pine.,4,2,9\nash,5,-,2\n-,6,-,-\noak,7,2,1e200\nelm,8,2,2\n"
    )
    rows, failed = predict_table(model, as_table(text))
    assert failed == 5
    assert rows.id.tolist() == ["007", *"2345678"]
    assert rows.moment_predicted.dropna().index.tolist() == [0, 3, 4]
    assert rows.outside_range.dropna().tolist() == [False, True, False]
    assert rows.prediction_note.tolist() == [
        "",
        "not predicted: b is missing",
        "not predicted: cell C4 (H) holds 'tall', which is not a number",
        "b is outside 1.01 to 4.99",
        "h is missing and was filled in",
        "not predicted: b is missing; WOOD is missing",
        "not predicted: b is too large",
        "not predicted: WOOD is 'elm', and training had only ash, oak, pine",
    ]
    first = pd.DataFrame({"b": [2.0], "h": 2.5, "wood": "oak"})
    expected = model.predict(first), *model.predict_interval(first)
    found = rows.loc[0, ["sag_predicted", "sag_low", "sag_high"]]
    assert found.tolist() == [values[0, 1] for values in expected]


def test_usual_values_in_an_unusual_combination_are_flagged(as_table):
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"b": rng.uniform(100, 500, 40)})
    X["h"] = 2 * X.b + rng.normal(0, 10, 40)
    model = AutoRegressor(0).fit(X, X.b * X.h)
    rows, _ = predict_table(model, as_table("b,h\n300,600\n150,900\n"))
    assert rows.outside_range.tolist() == [False, True]
    assert rows.prediction_note[1].startswith("in range, but unlike the training rows")


def test_a_single_network_has_no_interval_and_no_column_is_overwritten(as_table):
    rows, _ = predict_table(load_model(MODELS / "ga_bp.json"), as_table("b,h,y_predicted\n2,9,5\n"))
    assert list(rows)[2:] == ["y_predicted", "y_predicted_new", "outside_range", "prediction_note"]
    assert (rows.y_predicted[0], rows.outside_range[0]) == ("5", True)


def test_a_model_fitted_on_an_array_cannot_match_columns(as_table):
    with pytest.raises(ValueError, match="no column names"):
        predict_table(BPRegressor().fit(np.eye(3), [1, 2, 3]), as_table("b\n1\n"))
