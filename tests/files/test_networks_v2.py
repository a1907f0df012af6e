import json
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gabp import load_model, save_model
from gabp.files.models.document import read_document, write_document
from gabp.learn.columns.record import given_target_names

pytestmark = pytest.mark.filterwarnings("ignore:X does not have valid feature names")

# Never to be regenerated: every later release must read them.
V2 = Path(__file__).parent / "models_v2"
EXPECTED = json.loads((V2 / "expected_networks.json").read_text(encoding="utf-8"))
ROWS, PREDICTIONS = pd.DataFrame(EXPECTED["rows"]), EXPECTED["predictions"]


@pytest.mark.parametrize("name", PREDICTIONS)
def test_the_predictions_and_the_layout_are_still_those_of_version_2(tmp_path, name):
    model = load_model(V2 / f"{name}.json")
    assert model.predict(ROWS[model.feature_names_in_]).tolist() == PREDICTIONS[name]
    save_model(model, tmp_path / "again.json")
    assert read_document(tmp_path / "again.json") == read_document(V2 / f"{name}.json")


def test_names_and_units_come_back():
    model = load_model(V2 / "bp.json")
    assert given_target_names(model) == ["moment", "sag"]
    assert (model.input_units_, model.target_units_) == (["cm", "cm"], ["kN.m", "mm"])
    assert given_target_names(load_model(V2 / "ga_bp.json")) is None


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.sampled_from(["pipeline", "restarts"]), st.data())
def test_wrong_parts_under_a_right_checksum_are_refused_or_work(tmp_path_factory, name, data):
    _, body = read_document(V2 / f"{name}.json")
    parent, key = body, data.draw(st.sampled_from([*["parts"] * 10, *body]))
    for _ in range(data.draw(st.sampled_from(range(9)))):
        if isinstance(parent[key], dict | list) and parent[key]:
            parent = parent[key]
            keys = list(parent) if isinstance(parent, dict) else range(len(parent))
            key = data.draw(st.sampled_from(keys))
    parent[key] = data.draw(st.sampled_from([None, -1, 0, 0.5, "Pipeline", [], [1.0], [[1]], {}]))
    path = tmp_path_factory.getbasetemp() / "wrong.json"
    write_document(path, body)
    try:
        model = load_model(path)
    except ValueError as error:
        assert str(error).startswith("wrong.json is damaged")
    else:
        assert len(model.predict(ROWS.iloc[:, : model.n_features_in_].to_numpy())) == 3
