"""Running cases, and putting their notebooks, exhibits and claims in an output folder."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import pandas as pd

from gabp.batch.agreement import difference
from gabp.batch.notebooks import (
    Value,
    check_names,
    convert,
    declared_types,
    find_case,
    notebook_paths,
    split_settings,
)
from gabp.batch.runner import NotebookError, OnCell, run_notebook, run_together
from gabp.files.writing import refuse_overwrite, write_file

Plan = dict[str, dict[str, Value]]


def plan_cases(names: Sequence[str], settings: Iterable[str]) -> Plan:
    """Return the parameters for each case, or for all. A setting goes to every case that has it."""
    cases = list(dict.fromkeys(map(find_case, names))) or list(notebook_paths())
    texts, types = split_settings(settings), {case: declared_types(case) for case in cases}
    check_names(texts, [name for declared in types.values() for name in declared])
    if texts.get("data") and len(cases) > 1:
        raise ValueError("A data file suits one case: name the case that it is for.")
    return {
        case: {
            name: convert(name, text, known[name]) for name, text in texts.items() if name in known
        }
        for case, known in types.items()
    }


def _update(path: Path, content: bytes) -> None:
    """Write the file, unless it already says the same."""
    if difference(path, content):
        write_file(path, content)


def run_case(
    case: str, parameters: Mapping[str, Value], out: Path, on_cell: OnCell | None = None
) -> None:
    """Run a case in a scratch folder and, only if it succeeds, update its files in ``out``."""
    source, folder = notebook_paths()[case], out / "figures" / case
    with TemporaryDirectory(prefix="gabp") as scratch:
        notebook = run_notebook(source, parameters, Path(scratch), on_cell)
        made = Path(scratch, "results", "figures", case)  # under the notebooks' default output_dir
        files = {folder / path.name: path.read_bytes() for path in made.glob("*")}
    if not files:
        raise NotebookError(source.name, "ValueError", 'output_dir must default to "results".')
    stale = {
        folder / f"{stem}{suffix}"
        for stem in read_outputs(out, "captions", [case]).get("exhibit", [])
        for suffix in (".csv", ".png")
    }
    for path in stale.intersection(folder.glob("*")) - set(files):
        path.unlink()
    for path, content in files.items():
        _update(path, content)
    _update(out / "notebooks" / source.name, f"{nbformat.writes(notebook)}\n".encode())


def read_outputs(out: Path, name: str, cases: Iterable[str]) -> pd.DataFrame:
    """Stack the cases' ``<name>.csv``, as text. Cases without that file add nothing."""
    paths = [out / "figures" / case / f"{name}.csv" for case in cases]
    tables = [
        pd.read_csv(path, dtype=str, keep_default_na=False) for path in paths if path.is_file()
    ]
    return pd.concat(tables, ignore_index=True) if tables else pd.DataFrame()


def reproduce(
    plan: Plan, out: Path, jobs: int, on_cell: Callable[[str, int, int], object]
) -> list[NotebookError]:
    """Run the plan, rebuild the scorecard from every case in ``out``, and return the failures."""
    for case, parameters in plan.items():
        source = notebook_paths()[case]
        if parameters:  # the shipped notebooks stay at their defaults
            refuse_overwrite(out / "notebooks" / source.name, source)
        if data := parameters.get("data"):
            for path in (out / "figures" / case).glob("*.csv"):
                refuse_overwrite(path, str(data))
    (out / "figures").mkdir(parents=True, exist_ok=True)

    def attempt(case: str) -> NotebookError | None:
        try:
            run_case(case, plan[case], out, partial(on_cell, case))
        except NotebookError as error:
            return error
        return None

    try:
        return list(filter(None, run_together(attempt, plan, jobs)))
    finally:
        if len(scorecard := read_outputs(out, "claims", notebook_paths())):
            text = scorecard.to_csv(index=False, lineterminator="\n")
            write_file(out / "figures" / "scorecard.csv", text)
