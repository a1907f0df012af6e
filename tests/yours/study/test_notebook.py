"""The command's notebook, run here on a target of pure noise with every option that learns."""

import hashlib
from dataclasses import replace

import nbformat
import numpy as np
import openpyxl
import pandas as pd
import pytest

from gabp import load_model
from gabp.yours.reports import command_notebooks
from gabp.yours.study import request

pytestmark = pytest.mark.notebooks


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """The notebook's variables after its last cell."""
    folder, rng = tmp_path_factory.mktemp("study"), np.random.default_rng(0)
    rows = pd.DataFrame(
        rng.uniform(1, 9, (50, 5)).round(3), columns=["a_1", "b%", "ρ", "宽", "<e>"]
    )
    rows = rows.assign(wood=rng.choice(["oak", "ash", "elm"], 50), y=rng.uniform(1, 9, 50).round(3))
    rows = rows.assign(BP=rng.uniform(1, 9, 50).round(2))
    rows.loc[:3, "ρ"] = rows.loc[:9, "BP"] = np.nan
    rows.to_csv(folder / "noise.csv", index=False)
    chosen = {"data": str(folder / "noise.csv"), "output_dir": str(folder), "target": "y"}
    chosen |= {"rivals": "BP", "logs": True, "pca": True, "kfold_start": True, "unsafe": "under"}
    chosen |= {"repeats": 1, "folds": 3, "evaluations": 300, "sizes": [1, 3], "seed": 5}
    variables = {}
    for cell in nbformat.read(command_notebooks()["your_study"], 4).cells:
        if cell.cell_type == "code":
            exec(cell.source, variables)
        if "parameters" in cell.metadata.get("tags", ()):
            variables |= chosen
    return variables


def test_no_model_predicts_pure_noise(run):
    r2 = run["results"].scores["R2"]
    assert len(r2) == 15
    assert r2.max() < 0.1
    assert "no model predicts y much better than its mean does" in run["summary"]


def test_the_calculator_says_how_its_network_did(run):
    sheet = openpyxl.load_workbook(run["out"] / "calculator.xlsx").worksheets[0]
    texts = [str(cell.value) for row in sheet for cell in row]
    assert any(text.startswith("On held-out rows, GA-BP had RMSE") for text in texts)


def test_nothing_about_a_test_row_reaches_any_model(run, monkeypatch):
    study, split = run["study"], run["splits"][0]
    X, y, first = study.X.copy(), study.y.copy(), study.X.index[split.held][0]
    y[split.held] *= 1000
    X.loc[first] = [1e4, 1e-4, np.nan, 1e4, -5.0, "teak"]
    monkeypatch.setitem(run, "study", replace(study, X=X, y=y))
    before, after = run["results"].trials[0].predicted, run["trial"](split).predicted
    pd.testing.assert_frame_equal(before.drop(first), after.drop(first), check_exact=True)


def test_the_searches_and_restarts_cost_the_same_but_for_one_training(run):
    for trial in run["results"].trials:
        for name in run["searches"]:
            network = trial.networks[name][-1].estimator_
            retrained = type(network)(**network.get_params() | {"max_epochs": 0})
            assert retrained.fit(np.eye(9), np.arange(9)).n_evaluations_ == 300 + 1
        assert trial.training.loc[[*run["searches"], "restarts"], "evaluations"].min() >= 300


def test_the_command_knows_the_notebooks_networks(run):
    assert tuple(run["results"].networks) == request.NETWORKS + request.KFOLD_NETWORKS


def test_the_saved_network_is_the_final_one(run):
    saved = load_model(run["out"] / "network.json")
    assert saved.predict(run["X"]).tolist() == run["model"].predict(run["X"]).tolist()


def test_the_methods_tell_this_runs_settings(run):
    methods = (run["out"] / "methods.md").read_text(encoding="utf-8")
    for words in [
        hashlib.sha256((run["out"] / "noise.csv").read_bytes()).hexdigest(),
        r"The inputs were a\_1, b%, ρ, 宽, \<e\> and wood.",
        "3-fold cross-validation, run once",
        "the best of 300 sets of weights tried by a genetic algorithm",
        "the sizes tried were 1 and 3",
        "the target's logarithm",
        "99 % of the variance",
        "k-fold GA-BP: the best of 10 networks",
        "A prediction below the measured value was counted as unsafe",
        "The seed was 5",
        f"numpy {np.__version__}",
    ]:
        assert words in methods


def test_a_rival_with_gaps_is_scored_on_its_own_rows(run):
    assert run["ratios"].loc["BP column", "rows"] == 40
    assert "BP column" not in run["results"].scores.index
    assert "On its 40 rows its RMSE is" in run["summary"]
