"""Running one case for every combination of some parameters, in a way that can be resumed."""

import hashlib
import json
import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import pandas as pd

import gabp
from gabp.batch.agreement import agrees
from gabp.batch.case import make_case
from gabp.batch.notebooks import (
    FILE_PARAMETERS,
    Value,
    check_names,
    check_runs,
    convert_each,
    declared_types,
    notebook_paths,
    split_settings,
)
from gabp.batch.outputs import read_text_table
from gabp.batch.runner import NotebookError, run_together
from gabp.batch.student import ANSWERS, STUDENT, make_edition
from gabp.files.output.update import publish, publish_file, updating
from gabp.files.shipped import DATA
from gabp.files.writing import csv_text

MAX_RUNS = 10_000
RECEIPT, ANSWER_SHEET = "finished.json", "answers.csv"


@dataclass(frozen=True)
class Run:
    """One combination of parameters, and what became of it."""

    parameters: dict[str, Value]
    folder: Path
    reused: bool = False
    error: str = ""


def combinations(case: str, settings: Iterable[str]) -> list[dict[str, Value]]:
    """Return every combination of the ``NAME=V1,V2,...`` settings, checked against the notebook."""
    texts, types = split_settings(settings), declared_types(case)
    check_names(texts, types)
    levels = [convert_each(name, text, types[name]) for name, text in texts.items()]
    if (count := math.prod(map(len, levels))) > MAX_RUNS:
        raise ValueError(f"That is {count:,} runs; the limit is {MAX_RUNS:,}.")
    plan = [dict(zip(texts, values, strict=True)) for values in product(*levels)]
    check_runs(case, plan)
    return plan


def _digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()


def _folder_name(parameters: dict[str, Value]) -> str:
    """Return a name that can be read, and that a hash keeps distinct."""
    ordered = sorted(parameters.items())
    label = "_".join(f"{name}-{Path(str(value)).name}" for name, value in ordered)
    return f"{re.sub(r'[^A-Za-z0-9._-]', '-', label)[:80]}_{_digest([repr(ordered).encode()])[:8]}"


def _method_digest(case: str, student: bool) -> str:
    """Summarise what results depend on besides parameters: the notebook, the library, the data."""
    cells = json.loads(notebook_paths()[case].read_bytes())["cells"]
    if not student:  # a student's questions and solutions are in the Markdown
        cells = [cell for cell in cells if cell["cell_type"] == "code"]
    code = ["".join(cell["source"]).encode() for cell in cells]
    files = [*sorted(Path(gabp.__file__).parent.rglob("*.py")), *sorted(DATA.rglob("*.csv"))]
    return _digest([*code, *(path.read_bytes() for path in files)])


def _receipt(parameters: dict[str, Value], inputs: str, files: list[Path]) -> bytes:
    """Describe a finished run: what went in, and what came out."""
    outputs = _digest(
        path.read_bytes() for path in files if path.suffix in (".csv", ".png", ".ipynb")
    )
    record = {"parameters": parameters, "inputs": inputs, "outputs": outputs}
    return json.dumps(record, indent=1, sort_keys=True).encode()


def _handout(case: str, run_name: str) -> str:
    return f"{STUDENT}/{run_name}/{notebook_paths()[case].name}"


def _outputs(case: str, folder: Path, out: Path, student: bool) -> list[Path]:
    """Return those of a run's files that are there."""
    if student:
        expected = out / _handout(case, folder.name), folder / ANSWER_SHEET
        return [path for path in expected if path.is_file()]
    return [*sorted(folder.glob("figures/*/*")), *sorted(folder.glob("notebooks/*.ipynb"))]


def _write_run(
    case: str, parameters: dict[str, Value], folder: Path, out: Path, student: bool
) -> None:
    if student:
        edition = make_edition(case, parameters)
        files = {
            _handout(case, folder.name): edition.notebook,
            f"{ANSWERS}/{folder.name}/{ANSWER_SHEET}": edition.sheet,
        }
        publish(out, ("sweep --student", case, folder.name), files)
    else:
        files = make_case(case, parameters)
        with updating(folder) as update:
            update.write(("sweep", case), files, agrees)


def write_answer_sheet(case: str, runs: list[Run], out: Path) -> None:
    """Stack the answers of a student sweep, and name the notebook that each row belongs to."""
    sheets = [
        read_text_table(run.folder / ANSWER_SHEET).assign(notebook=_handout(case, run.folder.name))
        for run in runs
        if not run.error
    ]
    publish(out, ("sweep --student", case), {ANSWER_SHEET: csv_text(pd.concat(sheets)).encode()})


def run_sweep(
    case: str,
    plan: list[dict[str, Value]],
    out: Path,
    jobs: int,
    on_run: Callable[[int, int], object],
    student: bool = False,
) -> list[Run]:
    """Run each combination in its own folder under ``out/runs``, unless it is already finished.

    A run counts as finished only while its receipt, written last, matches its inputs and outputs.
    A ``student`` run has its folder under ``out/answers``, and its notebook under ``out/student``.
    """
    method, finished = _method_digest(case, student), []
    # A sweep is itself a set of readings, so it skips the notebook's own unless it asks for them.
    skipped = {"readings": False} if "readings" in declared_types(case) else {}

    def attempt(parameters: dict[str, Value]) -> Run:
        folder = out / (ANSWERS if student else "runs") / _folder_name(parameters)
        receipt, files = folder / RECEIPT, map(parameters.get, FILE_PARAMETERS)
        try:
            supplied = [Path(str(file)).read_bytes() for file in files if file]
            inputs = _digest([method.encode(), *supplied])
            as_found = _receipt(parameters, inputs, _outputs(case, folder, out, student))
            if receipt.is_file() and receipt.read_bytes() == as_found:
                return Run(parameters, folder, reused=True)
            _write_run(case, skipped | parameters, folder, out, student)
            as_written = _receipt(parameters, inputs, _outputs(case, folder, out, student))
            publish_file(receipt, ("sweep", case), as_written)
        except (NotebookError, OSError) as error:
            return Run(parameters, folder, error=str(error))
        return Run(parameters, folder)

    def counted(parameters: dict[str, Value]) -> Run:
        finished.append(run := attempt(parameters))
        reused = sum(other.reused for other in finished)  # they take no time, so set no pace
        if reused < len(plan):
            on_run(len(finished) - reused, len(plan) - reused)
        return run

    on_run(0, len(plan))
    return run_together(counted, plan, jobs)
