"""The notebooks run on other seeds and on a user's table, and their exercises' solutions run."""

import io
import re
import subprocess
import sys

import nbformat
import pandas as pd
import pytest

from gabp.batch.exercises import Exercise, split_exercises
from gabp.batch.notebooks import declared_types, notebook_paths
from gabp.batch.runner import run_notebook
from gabp.batch.student import make_edition
from gabp.cases import cases_with

pytestmark = [pytest.mark.notebooks, pytest.mark.slow]


def edition_and_answers(case, **wanted):
    parameters = {name: value for name, value in wanted.items() if name in declared_types(case)}
    edition = make_edition(case, parameters)
    return nbformat.reads(edition.notebook.decode(), 4), pd.read_csv(io.BytesIO(edition.sheet))


def exercises_of(case):
    parts = split_exercises(nbformat.read(notebook_paths()[case], 4))
    return [part for part in parts if isinstance(part, Exercise)]


@pytest.mark.parametrize("case", notebook_paths())
def test_every_exercise_has_an_answer_under_another_seed(case):
    handout, sheet = edition_and_answers(case, seed=1, repeats=2)
    exercises = exercises_of(case)
    assert len(sheet) == len(exercises) >= 3
    assert set(sheet["seed"]) == {1}
    text = "\n".join(cell.source for cell in handout.cells)
    assert "Solution" not in text
    assert "The default run gives" not in text
    for exercise in exercises:
        assert f"**{exercise.number}.**" in exercise.text
        assert exercise.code not in text


@pytest.mark.parametrize("case", notebook_paths())
def test_the_stated_answers_are_the_codes_and_need_no_readings_or_repeats(case):
    _, sheet = edition_and_answers(case, repeats=2, readings=False)
    stated = [
        float(re.search(r"The default run gives \*\*(-?[\d.]+)", exercise.solution)[1])
        for exercise in exercises_of(case)
    ]
    assert stated == pytest.approx(sheet["answer"].tolist(), rel=0.005)


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_the_primer_builds_the_librarys_ga_bp_to_the_bit(seed, tmp_path):
    executed = run_notebook(notebook_paths()["primer"], {"seed": seed, "repeats": 2}, tmp_path)
    printed = [o.get("text", "") for cell in executed.cells for o in cell.get("outputs", ())]
    assert re.findall(r"to the last bit: (\w+)", "".join(printed)) == ["True", "True"]


@pytest.mark.parametrize("case", cases_with("paper"))
def test_a_users_rows_are_used_and_labelled(case, tmp_path, gabp_command, loader):
    rows = loader(case)().rows.sample(frac=0.8, random_state=0)
    rows.drop(columns="provenance", errors="ignore").to_csv(
        tmp_path / "my rows.csv", index=False, sep=";"
    )
    result = gabp_command("reproduce", case, "-p", "data=my rows.csv", "-p", "repeats=1")
    assert result.returncode == 0, result.stderr
    assert (
        pd.read_csv(tmp_path / "results/figures/scorecard.csv")["data"]
        .str.contains("supplied")
        .any()
    )
    saved = tmp_path / "results/figures" / case
    if case == "embankment":  # our simulator of the paper's site vouches for nothing of theirs
        assert not [*saved.glob("extra_recommended.*"), *saved.glob("extra_margins.*")]
        assert "here" not in (saved / "extra_optimum_check.csv").read_text(encoding="utf-8")
    if case == "pit":  # nor do its runs stand in for rows that are no full grid
        assert "variance" not in (saved / "extra_variance.csv").read_text(encoding="utf-8")


def test_plain_papermill_runs_ten_columns_from_any_folder(tmp_path, ten_column_beams):
    parameters = ["-p", "seed", "3", "-p", "repeats", "2", "-p", "data", ten_column_beams.name]
    command = [
        sys.executable,
        "-m",
        "papermill",
        notebook_paths()["torsion"],
        "out.ipynb",
        *parameters,
    ]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    loadings = pd.read_csv(tmp_path / "results/figures/torsion/table_02.csv")
    assert loadings["here PC1"].count() == 10
