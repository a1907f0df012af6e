import numpy as np
import pandas as pd
import pytest
from typer.main import get_command
from typer.testing import CliRunner

from gabp.cli.app import app

ODD = "<b>$y_1$ & 强度%</b>"


def gabp(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def file(tmp_path):
    """The fewest rows allowed, with text, a gap, and a target of both signs."""
    rng = np.random.default_rng(0)
    rows = pd.DataFrame(rng.uniform(1, 5, (15, 2)).round(2), columns=["=b", "<i>h</i>"])
    rows[ODD] = (rows.prod(axis=1) - 8 + rng.normal(0, 1, 15)).round(1)
    rows = rows.assign(wood=["oak", "ash", "elm"] * 5, Smith=rng.normal(0, 5, 15).round(1))
    rows.loc[2, "=b"] = np.nan
    rows.to_csv(tmp_path / "tests.csv", index=False)
    return tmp_path / "tests.csv"


def test_study_takes_all_of_fits_options():
    commands = get_command(app).commands
    fit, study = ({o for p in commands[name].params for o in p.opts} for name in ("fit", "study"))
    assert fit < study


@pytest.mark.parametrize(
    "options",
    [
        ["--target", "strenght"],
        ["--target", "wood"],
        ["--target", ODD, "--ignore", ODD],
        ["--target", ODD, "--sheet", "none", "--decimal", ";"],
    ],
)
def test_bad_input_gets_fits_message_and_writes_nothing(file, tmp_path, options):
    messages = []
    for command in "fit", "study":
        with pytest.raises(ValueError) as error:
            gabp(command, file, *options, "--out", tmp_path / "out")
        messages.append(str(error.value))
    assert messages[0] == messages[1]
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--target", "Smith"], "a study has one target"),
        (
            ["--network", "k-fold BP"],
            "no network 'k-fold BP' in this study. Choose from: BP, small",
        ),
        (["--rival", "Smyth"], "no column 'Smyth'; the nearest are"),
    ],
)
def test_a_request_that_cannot_be_met_is_refused_at_once(file, monkeypatch, options, message):
    monkeypatch.setattr("gabp.yours.reports.run_notebook", lambda *_: pytest.fail("ran"))
    with pytest.raises(ValueError, match=message):
        gabp("study", file, "--target", ODD, *options)


@pytest.mark.parametrize("limit", ["MAX_ROWS", "MAX_FEATURES"])
def test_a_large_table_is_sent_to_fit(file, monkeypatch, limit):
    monkeypatch.setattr(f"gabp.yours.study.request.{limit}", 5)
    with pytest.raises(ValueError, match=r"this has 15 and 6\. gabp fit takes larger tables"):
        gabp("study", file, "--target", ODD)


def test_the_input_is_never_overwritten(file, tmp_path):
    with pytest.raises(ValueError, match="overwrite"):
        gabp("study", file.rename(tmp_path / "methods.md"), "--target", ODD, "--out", tmp_path)


@pytest.mark.slow
def test_one_command_writes_everything_and_predict_reads_its_network(file, tmp_path):
    out = tmp_path / "my study"
    options = ["--rival", "smith", "--logs", "--repeats", 2, "--network", "restarts", "--jobs", 1]
    summary = gabp("study", file, "--target", ODD, *options, "--out", out).stdout
    assert "GA" in summary.splitlines()[0]
    assert "Smith has no ratio, and is unsafe on" in summary
    assert "The equation is that of restarts" in summary

    written = {path.relative_to(out).as_posix() for path in out.rglob("*")}
    assert {"calculator.xlsx", "methods.md", "tables.docx", "exhibits/main.tex"} <= written
    assert {f"exhibits/figure_06.{kind}" for kind in ("csv", "pdf", "png", "tex")} <= written
    report = (out / "report.html").read_text(encoding="utf-8")
    assert "&lt;i&gt;h&lt;/i&gt;" in report
    assert "<i>h" not in report
    assert "<b>$y" not in report
    assert "Warning" not in report

    gabp("predict", out / "network.json", file, "--out", tmp_path / "predicted.csv")
    predicted = pd.read_csv(tmp_path / "predicted.csv")
    assert predicted[f"{ODD}_predicted"].corr(predicted[ODD]) > 0.5
