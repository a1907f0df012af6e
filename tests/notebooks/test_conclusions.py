"""Each paper opens on its conclusions, and no result in its prose can pass for another run's."""

import re
from importlib import import_module

import nbformat
import pandas as pd
import pytest

from gabp.batch.notebooks import notebook_paths
from gabp.batch.outputs import read_outputs
from gabp.batch.parameters import default_parameters
from gabp.batch.prose import conclusion_row
from gabp.cases import cases_with
from gabp.report.conclusions import COLUMNS, verdict_of

PAPERS = [case for case in notebook_paths() if case in cases_with("paper")]
papers = pytest.mark.parametrize("case", PAPERS)


def module(case):
    return import_module(f"gabp.cases.{case}.readings")


def tagged(notebook, tag):
    return [cell for cell in notebook.cells if tag in cell.metadata.get("tags", ())]


@papers
def test_the_library_knows_the_notebooks_defaults_and_each_reading_is_a_parameter(case):
    defaults = default_parameters(notebook_paths()[case])
    assert defaults["readings"] is True
    for name in "output_dir", "interactive":
        defaults.pop(name, None)
    assert defaults == module(case).DEFAULTS
    assert set(module(case).CHOICES) <= set(defaults)


@papers
def test_the_verdicts_follow_from_the_committed_readings(root, case):
    conclusions = read_outputs(root, "conclusions", [case])
    assert 3 <= len(conclusions) <= 5
    evidence = read_outputs(root, "extra_readings", [case]).query("kind == 'reading'")
    assert (evidence["grounds"] != "").all()
    for row in conclusions.itertuples():
        readings = evidence[evidence["conclusion"] == row.conclusion]
        circular = row.verdict == "not_testable" and (readings["note"] != "").all()
        assert circular or row.verdict == verdict_of(readings["result"].tolist())
        assert bool(row.depends_on) == (row.verdict == "depends")
        assert "Rests on" not in row.here


@papers
def test_a_notebook_opens_on_its_conclusions_and_marks_its_results(root, case):
    notebook = nbformat.read(notebook_paths()[case], 4)
    assert tagged(notebook, "conclusions") == [notebook.cells[1]]
    for row in read_outputs(root, "conclusions", [case]).to_dict("records"):
        assert conclusion_row(row) in notebook.cells[1].source
    marked = [cell for cell in notebook.cells if "**Default run.**" in cell.source]
    assert marked == tagged(notebook, "default-run")
    for cell in marked:
        assert cell.source.startswith("> **Default run.**")
        assert all(line.startswith(">") for line in cell.source.splitlines())


def test_the_summary_and_the_readme_hold_the_cases_conclusions(root):
    summary = pd.read_csv(root / "figures/conclusions.csv", dtype=str, keep_default_na=False)
    pd.testing.assert_frame_equal(summary, read_outputs(root, "conclusions", PAPERS))
    assert tuple(summary.columns) == COLUMNS
    readme = (root / "README.md").read_text(encoding="utf-8")
    assert f"[all {len(summary)}](figures/conclusions.csv)" in readme

    table = re.search(r"(?ms)^\| The paper concludes that \|.*?\n\n", readme)[0]
    _, *sections = re.split(r"(?m)^\| \*\*\[.+?\]\(notebooks/\d\d_(\w+)\.ipynb\).*\n", table)
    assert len(sections) >= 2 * 4
    for case, section in zip(sections[::2], sections[1::2], strict=True):
        rows = summary[summary["case"] == case].set_index("conclusion", drop=False)
        lines = section.strip().splitlines()
        assert len(lines) >= 2
        for line in lines:
            conclusion, _, here, _ = line.strip("| ").split(" | ")
            row = rows.loc[conclusion].to_dict()
            # The README may leave out the end of ``here``, but not the effect or its unit.
            assert re.match(rf"{re.escape(here)}\W", row["here"])
            assert re.search(r"\d.* [a-z]{2}", here)
            assert line == conclusion_row(row | {"here": here})


@pytest.mark.notebooks
@papers
@pytest.mark.slow
def test_other_parameters_set_the_prose_aside_and_few_seeds_decide_nothing(
    case, tmp_path, gabp_command
):
    result = gabp_command("sweep", case, "-p", "hidden=4", "-p", "repeats=2", "--out", "out")
    assert result.returncode == 0, result.stderr
    notebook = nbformat.read(next(tmp_path.glob("out/runs/*/notebooks/*.ipynb")), 4)
    assert "This run" in notebook.cells[1].source
    assert "This is not the default run" in nbformat.writes(notebook)
    passages = tagged(notebook, "default-run")
    assert passages
    assert all(cell.source.startswith("<details><summary>Set aside") for cell in passages)

    table = pd.read_csv(tmp_path / "out/sweep.csv")
    conclusions = table[table["kind"] == "conclusion"]
    assert 3 <= len(conclusions) <= 5
    assert conclusions["here"].str.contains("hidden=4").all()
    assert conclusions["here"].str.contains("one reading only").all()
    assert conclusions["here"].str.contains("needs 10 seeds").any()
    claims = pd.read_csv(next(tmp_path.glob("out/runs/*/figures/*/claims.csv")))
    assert not claims["rule"].str.contains("seeds|interval").any()
