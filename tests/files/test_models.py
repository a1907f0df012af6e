import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression

from gabp import AutoRegressor, BPRegressor, GABPRegressor, load_model, save_model
from gabp.files.models.document import checksum
from gabp.learn.columns.record import given_target_names

# Written by the first release, and never to be regenerated: every later one must read them.
V1 = Path(__file__).parent / "models_v1"
EXPECTED = json.loads((V1 / "expected.json").read_text(encoding="utf-8"))
ROWS = pd.DataFrame(EXPECTED["rows"])
NAMES = ["auto", "bp", "ga_bp"]

X = pd.DataFrame(np.random.default_rng(0).uniform(1, 2, (25, 2)), columns=["b", 'φ "°"'])
Y = X.prod(axis=1)


def test_version_1_files_still_give_their_predictions():
    auto = load_model(V1 / "auto.json")
    assert auto.predict(ROWS).tolist() == EXPECTED["auto"]
    assert np.array(auto.predict_interval(ROWS)).tolist() == [EXPECTED["low"], EXPECTED["high"]]
    for name in NAMES[1:]:
        predicted = load_model(V1 / f"{name}.json").predict(ROWS[["b", "h"]][:3])
        assert predicted.tolist() == EXPECTED[name]


def test_a_version_1_auto_saved_again_keeps_its_intervals_and_says_that_it_reveals_rows(tmp_path):
    source = V1 / "auto.json"
    for copy in tmp_path / "again.json", tmp_path / "third.json":
        with pytest.warns(UserWarning, match="reveal training rows"):
            save_model(load_model(source), copy)
        ends = np.array(load_model(copy).predict_interval(ROWS)).tolist()
        assert ends == [EXPECTED["low"], EXPECTED["high"]]
        source = copy


@pytest.mark.filterwarnings("ignore:This model began in a version 1 file")
@pytest.mark.parametrize("name", NAMES)
def test_a_version_1_model_saved_again_is_the_same_model(tmp_path, name):
    old = load_model(V1 / f"{name}.json")
    save_model(old, tmp_path / "again.json")
    new, rows = load_model(tmp_path / "again.json"), ROWS[old.feature_names_in_][:3]
    assert json.loads((tmp_path / "again.json").read_text(encoding="utf-8"))["version"] == 2
    assert new.predict(rows).tolist() == old.predict(rows).tolist()
    assert new.input_units_ is None


@pytest.mark.parametrize(
    ("model", "x", "y"),
    [
        (AutoRegressor(np.random.default_rng(0)), X, Y),
        (AutoRegressor(np.int64(0)), X.to_numpy(), X.to_numpy()[:, ::-1]),
        (BPRegressor(1, init=np.ones(5)), X.to_numpy(), Y.to_frame()),
        (BPRegressor(trainer="br", activation="logistic", max_epochs=5), X, Y),
        (BPRegressor(2, "gdm", max_epochs=1, scale_range=(0, 1), output="logistic"), X, Y),
        (GABPRegressor(generations=3, random_state=0), X, Y),
    ],
)
def test_a_round_trip_keeps_every_digit(tmp_path, model, x, y):
    save_model(model.fit(x, y), tmp_path / "model.json")
    loaded = load_model(tmp_path / "model.json")
    assert type(loaded) is type(model)
    np.testing.assert_array_equal(loaded.predict(x * 1.1), model.predict(x * 1.1), strict=True)
    if isinstance(model, AutoRegressor):
        np.testing.assert_array_equal(loaded.predict_interval(x), model.predict_interval(x))
    else:
        assert (loaded.n_iter_, loaded.stop_reason_) == (model.n_iter_, model.stop_reason_)


def test_only_fitted_models_of_ours_are_saved(tmp_path):
    with pytest.raises(ValueError, match="not fitted"):
        save_model(AutoRegressor(), tmp_path / "model.json")
    with pytest.raises(ValueError, match="got LinearRegression"):
        save_model(LinearRegression().fit(X, Y), tmp_path / "model.json")
    assert not list(tmp_path.iterdir())


def test_an_editor_may_indent_the_file_and_add_a_byte_order_mark(tmp_path):
    text = json.dumps(
        json.loads((V1 / "auto.json").read_text(encoding="utf-8")), indent=2, sort_keys=True
    )
    (tmp_path / "model.json").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert load_model(tmp_path / "model.json").predict(ROWS).tolist() == EXPECTED["auto"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text[:500], "damaged"),
        (lambda text: text.replace('"version": 1', '"version": 3'), "version 3.*Upgrade"),
        (lambda text: text.replace('"version": 1', '"version": "one"'), "damaged"),
        (lambda text: text.replace('"high":1', '"high":2'), "damaged.*checksum"),
        (lambda text: "b,h\n1,2\n", "not a gabp model file"),
        (lambda text: "[1]", "not a gabp model file"),
        (lambda text: "[" * 100_000, "not a gabp model file"),
    ],
)
def test_a_bad_file_gets_a_clear_error(tmp_path, change, message):
    (tmp_path / "model.json").write_text(
        change((V1 / "bp.json").read_text(encoding="utf-8")), encoding="utf-8"
    )
    with pytest.raises(ValueError, match=f"model.json .*{message}"):
        load_model(tmp_path / "model.json")


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.data())
def test_a_changed_byte_is_refused_or_harmless(tmp_path_factory, data):
    content = bytearray((V1 / "ga_bp.json").read_bytes())
    content[data.draw(st.integers(0, len(content) - 1))] = data.draw(st.integers(0, 255))
    path = tmp_path_factory.getbasetemp() / "changed.json"
    path.write_bytes(content)
    try:
        model = load_model(path)
    except ValueError as error:
        assert str(error).startswith("changed.json ")
    else:
        assert model.predict(ROWS[["b", "h"]][:3]).tolist() == EXPECTED["ga_bp"]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.sampled_from(NAMES), st.data())
def test_wrong_parts_under_a_right_checksum_are_refused_or_work(tmp_path_factory, name, data):
    document = json.loads((V1 / f"{name}.json").read_text(encoding="utf-8"))
    body = {key: document[key] for key in list(document)[3:]}
    parent, key = body, "model"
    for _ in range(data.draw(st.sampled_from(range(9)))):
        if isinstance(parent[key], dict | list) and parent[key]:
            parent = parent[key]
            keys = list(parent) if isinstance(parent, dict) else range(len(parent))
            key = data.draw(st.sampled_from(keys))
    parent[key] = data.draw(st.sampled_from([None, -1, 0, 10**9, 0.5, "x", [], [1.0], [[1]], {}]))
    path = tmp_path_factory.getbasetemp() / "wrong.json"
    path.write_text(json.dumps(document | body | {"sha256": checksum(body)}), encoding="utf-8")
    try:
        model = load_model(path)
    except ValueError as error:
        assert str(error).startswith("wrong.json is damaged")
    else:
        assert len(model.predict(ROWS[model.feature_names_in_][:3])) == 3


def test_the_targets_names_are_saved_and_a_model_with_none_says_so(tmp_path):
    network = BPRegressor(1, max_epochs=1)
    for y, names, told in (Y.rename("y"), ["y"], ["y"]), (X.to_numpy(), ["y1", "y2"], None):
        save_model(network.fit(X, y), tmp_path / "model.json")
        loaded = load_model(tmp_path / "model.json")
        assert (loaded.target_names_, given_target_names(loaded)) == (names, told)
    old = load_model(V1 / "bp.json")
    assert (old.target_names_, given_target_names(old)) == (["y1", "y2"], None)
    auto = load_model(V1 / "auto.json")
    assert given_target_names(auto) == auto.target_names_
