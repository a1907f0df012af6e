from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import psutil
import pytest
from typer.testing import CliRunner

from gabp import load_model, read_table
from gabp.cli.app import app

ODD = '<b>"$x$" {y}\\n</b>'


def fit(*arguments):
    return CliRunner().invoke(app, ["fit", *map(str, arguments)], catch_exceptions=False)


@pytest.fixture
def file(tmp_path):
    rng = np.random.default_rng(0)
    rows = pd.DataFrame(rng.uniform(1, 5, (30, 2)), columns=["=b", "<i>h</i>"])
    rows[ODD] = rows.prod(axis=1) * np.exp(rng.normal(0, 0.03, 30))
    rows = rows.assign(log=np.log(rows[ODD]), No=range(30), lab=list("abcde") * 6)
    rows.to_csv(tmp_path / "my {tests}.csv", sep=";", decimal=",", index=False, encoding="utf-16")
    return tmp_path / "my {tests}.csv"


@pytest.mark.notebooks
def test_a_table_becomes_a_model_a_report_and_a_summary(file, tmp_path):
    out = tmp_path / "my model"
    summary = fit(file, "--target", ODD, "--group", "LAB", "--out", out, "--jobs", 1).stdout
    assert f"Left out log: it restates {ODD}." in summary
    assert "Left out No: it numbers the rows." in summary

    rows = read_table(file)
    np.testing.assert_allclose(load_model(out / "model.json").predict(rows), rows[[ODD]], rtol=0.1)
    report = (out / "report.html").read_text(encoding="utf-8")
    assert "&lt;i&gt;h&lt;/i&gt;" in report
    assert "<i>h" not in report
    assert '<b>"' not in report
    assert all(f"<th>{name}</th>" in report for name in ("Auto", "GA-BP", "GP", "GR", "U95"))
    assert "\n'=b," in (out / "exhibits" / "extra_columns.csv").read_text(encoding="utf-8")
    cells = nbformat.read(out / "report.ipynb", 4).cells
    assert not [o for cell in cells for o in cell.get("outputs", []) if o.get("name") == "stderr"]


def test_a_mistyped_target_gets_a_suggestion_and_writes_nothing(file, tmp_path):
    with pytest.raises(ValueError, match=r"^my \{tests\}.csv: no column 'labb'; .*'lab'"):
        fit(file, "--target", "labb", "--out", tmp_path / "out")
    assert not (tmp_path / "out").exists()
    kernels = [p for p in psutil.Process().children(True) if p.status() != psutil.STATUS_ZOMBIE]
    assert not [p for p in kernels if "ipykernel_launcher" in p.cmdline()]


def test_the_input_is_never_overwritten(file, tmp_path):
    with pytest.raises(ValueError, match="overwrite"):
        fit(file.rename(tmp_path / "report.html"), "--target", ODD, "--out", tmp_path)


def test_an_unwritable_folder_is_refused_before_the_fit(file, monkeypatch):
    monkeypatch.setattr("gabp.yours.reports.run_notebook", lambda *_: pytest.fail("ran"))
    with pytest.raises(OSError, match="is not a folder"):
        fit(file, "--target", ODD, "--out", file / "model")


@pytest.mark.notebooks
@pytest.mark.slow
def test_a_second_table_keeps_the_first_model_and_a_refit_keeps_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # Nothing that a reader does to the notebooks may matter, not even deleting them.
    monkeypatch.setattr("gabp.batch.notebooks.NOTEBOOKS", tmp_path / "gone")
    x = np.random.default_rng(0).uniform(1, 5, (20, 2))
    for name, y in {"first.csv": x.sum(axis=1), "second.csv": x.prod(axis=1)}.items():
        pd.DataFrame({"a": x[:, 0], "b": x[:, 1], "y": y}).to_csv(name, index=False)
    out = tmp_path / "results"

    fit("first.csv", "--target", "y", "--jobs", 1)
    fit(tmp_path / "first.csv", "--target", "Y", "--seed", 1, "--jobs", 1)
    assert not list(out.glob("kept*"))
    first = {name: (out / name).read_bytes() for name in ("model.json", "report.html")}

    result = fit("second.csv", "--target", "y", "--jobs", 1)
    assert result.exit_code == 0
    for name, content in first.items():
        assert (out / "kept-1" / name).read_bytes() == content != (out / name).read_bytes()
        assert str(Path("results", "kept-1", name)) in result.stderr
