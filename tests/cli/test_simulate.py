import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

from gabp.cases.pit import simulation
from gabp.cases.pit.data import simulated
from gabp.cli.app import app


def run(*arguments):
    command = ["simulate", *map(str, arguments), "--jobs", "1"]
    return CliRunner().invoke(app, command, catch_exceptions=False)


@pytest.fixture
def designs(tmp_path):
    """Two committed designs, with stale outputs and the columns in another order and case."""
    table = simulated("space_filling").head(2).assign(settlement_mm=99.0).iloc[:, ::-1]
    table.rename(columns=str.upper).to_csv(tmp_path / "designs.csv", index=False)
    return tmp_path / "designs.csv"


def test_a_users_designs_are_run(designs, tmp_path):
    out = tmp_path / "new folder" / "runs.csv"
    assert run("pit", "--designs", designs, "--out", out).exit_code == 0
    pd.testing.assert_frame_equal(
        pd.read_csv(out), simulated("space_filling").head(2), check_dtype=False, rtol=1e-5
    )


def test_a_table_in_the_way_is_kept_once(designs, tmp_path):
    out = tmp_path / "training.csv"
    out.write_text("my tests", encoding="utf-8")
    for _ in range(2):
        run("pit", "--designs", designs, "--out", out)
    assert [path.read_text(encoding="utf-8") for path in tmp_path.glob("kept-*/*")] == ["my tests"]


def test_without_designs_the_papers_are_run(monkeypatch, tmp_path):
    first = simulated().head(2)
    monkeypatch.setattr(simulation, "factorial_designs", lambda: first[simulation.INPUTS])
    result = run("pit", "--out", tmp_path / "runs.csv")
    assert "pit: 2/2" in result.output
    found = pd.read_csv(tmp_path / "runs.csv")["settlement_mm"]
    np.testing.assert_allclose(found, first["settlement_mm"], rtol=1e-5)


def test_a_bad_design_is_named_and_nothing_is_written(designs, tmp_path):
    pd.read_csv(designs).assign(COHESION_KPA=[100, -1]).to_csv(designs, index=False)
    with pytest.raises(ValueError, match=r"row 2 \(file row 3\): cohesion_kPa is -1"):
        run("pit", "--designs", designs, "--out", tmp_path / "runs.csv")
    assert not (tmp_path / "runs.csv").exists()


def test_the_other_cases_columns_are_refused(designs, tmp_path):
    with pytest.raises(ValueError, match="thickness_m"):
        run("embankment", "--designs", designs, "--out", tmp_path / "runs.csv")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("designs.csv", "would overwrite"),
        (".", "is a folder"),
        ("runs.xlsx", "is CSV"),
        ("designs.csv/runs.csv", "not a folder"),
    ],
)
def test_an_unusable_output_is_refused_before_the_runs(monkeypatch, designs, name, message):
    monkeypatch.setattr(simulation, "simulate", lambda *_, **__: pytest.fail("ran"))
    with pytest.raises((ValueError, OSError), match=message):
        run("pit", "--designs", designs, "--out", designs.parent / name)


@pytest.mark.parametrize("case", ["pit", "embankment"])
@pytest.mark.parametrize("values", [[10, 11], [12.5, 12.5], ["12 m", "15 m"], [30, None]])
def test_a_number_that_the_simulator_would_disregard_stops_the_run(case, values, loader, tmp_path):
    loader(case)().rows.head(2).assign(height_m=values).to_csv(tmp_path / "mine.csv")
    with pytest.raises(ValueError, match=r'does not use height_m\. .*add --ignore "height_m"$'):
        run(case, "--designs", tmp_path / "mine.csv", "--out", tmp_path / "runs.csv")
    assert not (tmp_path / "runs.csv").exists()


def test_labels_notes_and_ignored_columns_pass(designs, tmp_path):
    extras = {"Run no.": [7, 9], "condition": [1, 2], "note": "mine", "blank": None, "depth_m": 9}
    pd.read_csv(designs).assign(**extras).to_csv(designs)
    out = tmp_path / "runs.csv"
    assert run("pit", "--designs", designs, "--out", out, "--ignore", "DEPTH_M").exit_code == 0
    for name, cause in ("dept_m", "no column 'dept_m'"), ("friction_deg", "cannot be ignored"):
        with pytest.raises(ValueError, match=cause):
            run("pit", "--designs", designs, "--out", out, "--ignore", name)
