"""Saving a network together with the steps around it."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from gabp import AutoRegressor, BPRegressor, GABPRegressor, load_model, save_model
from gabp.auto.encoding import Encoder
from gabp.files.models.document import read_document
from gabp.files.tables.table import Table
from gabp.learn.columns.record import given_target_names
from gabp.learn.kfold_start import KFoldStart
from gabp.learn.logarithms import LogInputs, LogTarget
from gabp.learn.pca import PrincipalComponents
from gabp.learn.restarts import RandomRestarts
from gabp.yours.prediction import predict_table

X = pd.DataFrame(np.random.default_rng(0).uniform(1, 2, (24, 3)), columns=["b", "h", "fc"])
Y = X.prod(axis=1).rename("V")
MIXED = X.assign(h=X.h.mask(X.index < 3), wood=["oak", "ash", "elm"] * 8)


def network(kind=BPRegressor, **settings):
    return kind(2, max_epochs=3, random_state=0, **settings)


def outside_start(cost, size, rng):
    return rng.uniform(-1, 1, size)


def everything():
    start = KFoldStart(network(GABPRegressor, generations=2), folds=3, random_state=0)
    return make_pipeline(Encoder(), LogInputs(), PrincipalComponents(0.9), LogTarget(start))


MODELS = {
    "folds": (KFoldStart(network(), 3, random_state=0), X),
    "restarts": (RandomRestarts(network(), 30, random_state=0), X),
    "components": (make_pipeline(PrincipalComponents(0.6), network()), X),
    "frames": (make_pipeline(PrincipalComponents(), network()).set_output(transform="pandas"), X),
    "skipped step": (make_pipeline("passthrough", LogInputs(), None, network()), X),
    "outside start": (LogTarget(make_pipeline(Encoder(), network(init=outside_start))), MIXED),
    "everything": (everything(), MIXED),
}


def reloaded(model, folder):
    save_model(model, folder / "model.json")
    return load_model(folder / "model.json")


@pytest.mark.parametrize(("model", "x"), MODELS.values(), ids=MODELS)
def test_every_digit_is_kept_and_the_range_is_that_of_the_users_columns(tmp_path, model, x):
    loaded = reloaded(model.fit(x, Y), tmp_path)
    new = x.assign(fc=x.fc.mask(x.index == 5, 2.5))
    np.testing.assert_array_equal(loaded.predict(new), model.predict(new), strict=True)
    assert given_target_names(loaded) == given_target_names(model) == ["V"]

    save_model(loaded, tmp_path / "again.json")
    assert read_document(tmp_path / "again.json") == read_document(tmp_path / "model.json")

    new.iloc[:, ::-1].to_csv(tmp_path / "new.csv", index=False)
    rows, failed = predict_table(loaded, Table(tmp_path / "new.csv"))
    assert (rows.V_predicted.tolist(), failed) == (model.predict(new).tolist(), 0)
    assert rows.index[rows.outside_range.astype(bool)].tolist() == [5]
    assert rows.prediction_note[5] == f"fc is outside {X.fc.min():.6g} to {X.fc.max():.6g}"


def test_a_loaded_model_can_be_fitted_again_unless_its_optimiser_is_lost(tmp_path):
    model = everything().fit(MIXED, Y)
    again = clone(reloaded(model, tmp_path)).fit(MIXED, Y)
    assert again.predict(MIXED).tolist() == model.predict(MIXED).tolist()
    with pytest.raises(ValueError, match="an optimiser that was not saved"):
        reloaded(network(init=outside_start).fit(X, Y), tmp_path).fit(X, Y)


def test_no_training_value_is_stored_but_each_columns_ends_and_middle(tmp_path):
    save_model(everything().fit(MIXED, Y), tmp_path / "model.json")
    body = json.loads((tmp_path / "model.json").read_text(encoding="utf-8"))["parts"]
    stored = np.array(re.findall(r"-?\d+\.\d+", json.dumps(body)), dtype=float)
    for _, column in X.join(Y).items():
        revealed = np.isclose(stored[:, None, None], [column, np.log(column)], 1e-9).any(
            axis=(0, 1)
        )
        assert 2 <= revealed.sum() <= 3


def test_a_printed_network_is_saved_with_its_names(tmp_path):
    model = BPRegressor.from_weights([[1.0]], [0], [[1]], [0], {"b (mm)": (0, 10)}, {"V": (20, 40)})
    (tmp_path / "new.csv").write_text("b (mm)\n5\n11\n", encoding="utf-8")
    rows, _ = predict_table(reloaded(model, tmp_path), Table(tmp_path / "new.csv"))
    assert rows.V_predicted.tolist() == pytest.approx([30, 30 + 10 * np.tanh(1.2)])
    assert rows.outside_range.tolist() == [False, True]


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (make_pipeline(StandardScaler(), network()), "got StandardScaler"),
        (make_pipeline(LogInputs(), network()), "not fitted"),
        (LogTarget(AutoRegressor()), "got AutoRegressor"),
        (PrincipalComponents(), "got PrincipalComponents"),
    ],
)
def test_what_cannot_be_saved_is_named(tmp_path, model, message):
    with pytest.raises(ValueError, match=message):
        save_model(model, tmp_path / "model.json")
