"""Running one case in a scratch folder, and collecting what it makes."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbformat import NotebookNode

from gabp.batch.notebooks import Value, notebook_paths
from gabp.batch.parameters import default_parameters
from gabp.batch.prose import open_on_conclusions, set_aside_default_results
from gabp.batch.runner import NotebookError, OnCell, run_notebook
from gabp.files.output.folders import case_folder


def run_case(
    case: str, source: Path, parameters: Mapping[str, Value], on_cell: OnCell | None = None
) -> tuple[NotebookNode, dict[str, bytes]]:
    """Return the executed notebook, with its prose true to this run, and its exhibits' files."""
    with TemporaryDirectory(prefix="gabp") as scratch:
        notebook = run_notebook(source, parameters, Path(scratch), on_cell)
        made = case_folder(case, Path(scratch, "results"))  # the notebooks' default output_dir
        files = {f"figures/{case}/{path.name}": path.read_bytes() for path in made.glob("*")}
    if not files:
        raise NotebookError(source.name, "ValueError", 'output_dir must default to "results".')
    defaults = default_parameters(source)
    is_default = all(value == defaults.get(name) for name, value in parameters.items())
    if conclusions := files.get(f"figures/{case}/conclusions.csv"):
        open_on_conclusions(notebook, conclusions, is_default)
    if not is_default:
        set_aside_default_results(notebook)
    return notebook, files


def make_case(
    case: str, parameters: Mapping[str, Value], on_cell: OnCell | None = None
) -> dict[str, bytes]:
    """Run a case, and return its files by their paths in an output folder."""
    source = notebook_paths()[case]
    notebook, files = run_case(case, source, parameters, on_cell)
    return files | {f"notebooks/{source.name}": f"{nbformat.writes(notebook)}\n".encode()}
