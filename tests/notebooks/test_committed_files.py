"""What is committed is complete, tidy, and in step with the scorecard."""

import base64
import re
from importlib import import_module

import nbformat
import pandas as pd
import pytest

from gabp.batch.notebooks import declared_types, notebook_paths
from gabp.batch.outputs import read_outputs
from gabp.cases import cases_with
from gabp.report.claims import COLUMNS, VERDICTS

PAPERS = [case for case in notebook_paths() if case in cases_with("paper")]


@pytest.fixture(scope="module")
def scorecard(root):
    return pd.read_csv(root / "figures/scorecard.csv", dtype=str, keep_default_na=False)


@pytest.mark.parametrize("case", notebook_paths())
def test_a_notebook_is_executed_small_and_quiet(case):
    path = notebook_paths()[case]
    code = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    tags = {tag for cell in code for tag in cell.metadata.get("tags", [])}
    assert tags - {"not-in-report"} == {"parameters"}
    outputs = [output for cell in code for output in cell.outputs]
    assert not [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"]
    assert not re.search("NBVAL_|jupyter.widget", path.read_text(encoding="utf-8"))
    assert path.stat().st_size < 2e6
    assert "any" not in {kind.name for kind in declared_types(case).values()}


@pytest.mark.parametrize("case", PAPERS)
def test_every_exhibit_of_the_paper_is_there(root, case):
    paper = import_module(f"gabp.cases.{case}.paper")
    folder = root / "figures" / case
    assert sorted(p.name for p in folder.glob("table_*")) == [
        f"table_{n + 1:02}.csv" for n in range(paper.TABLES)
    ]
    assert sorted(p.name for p in folder.glob("figure_*.png")) == [
        f"figure_{n + 1:02}.png" for n in range(paper.FIGURES)
    ]
    assert {"seed", "repeats", "data", "output_dir"} <= set(declared_types(case))


def test_the_scorecard_is_the_cases_claims(root, scorecard):
    pd.testing.assert_frame_equal(scorecard, read_outputs(root, "claims", PAPERS))
    assert tuple(scorecard.columns) == COLUMNS
    assert set(scorecard["verdict"]) == set(VERDICTS)
    assert (scorecard.loc[~scorecard["verdict"].isin(["exact", "consistent"]), "note"] != "").all()


@pytest.mark.parametrize("case", PAPERS)
def test_every_claim_names_an_exhibit_that_exists(root, case):
    folder = root / "figures" / case
    evidence = pd.read_csv(folder / "claims.csv", keep_default_na=False)["evidence"]
    assert set(evidence) <= set(pd.read_csv(folder / "captions.csv")["exhibit"])


@pytest.mark.parametrize("case", notebook_paths())
def test_a_notebook_shows_the_pictures_that_are_saved(root, case, look_alike):
    cells = nbformat.read(notebook_paths()[case], 4).cells
    outputs = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
    shown = [base64.b64decode(data["image/png"]) for data in outputs if "image/png" in data]
    for path in (root / "figures" / case).glob("*.png"):
        saved = path.read_bytes()
        assert saved in shown or any(look_alike(saved, other) for other in shown), path.name
