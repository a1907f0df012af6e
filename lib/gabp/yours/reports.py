"""Running a command's own copy of a notebook, and turning what it makes into a report.

Readers edit and save the notebooks in ``notebooks/``, and no such edit may reach a command. So
each command runs a copy in this folder. ``make command-notebooks`` renews the copies, and a test
keeps them in step.
"""

from collections.abc import Callable, Mapping
from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import nbformat

from gabp.batch.runner import NotebookError, OnCell, run_notebook, run_together
from gabp.files.output.checks import check_folder
from gabp.files.output.folders import case_folder
from gabp.files.writing import refuse_overwrite

REPORT, NOTEBOOK, EXHIBITS = "report.html", "report.ipynb", "exhibits"
#: The file in which a notebook leaves the text that opens its report.
SUMMARY = "summary.txt"


class Report(NamedTuple):
    """A report's summary, and its files by their paths in the command's output folder."""

    summary: str
    files: dict[str, bytes]


def command_notebooks() -> dict[str, Path]:
    """Return the commands' copies by their cases: ``05_your_data.ipynb`` is "your_data"."""
    return {path.stem[3:]: path for path in sorted(Path(__file__).parent.glob("*.ipynb"))}


def check_report_folder(out: Path, others: list[str], *inputs: Path) -> None:
    """Refuse a folder that cannot be written to, or in which the results would replace an input.

    ``others`` are the files that the command writes besides the report and its exhibits.
    """
    check_folder(out, EXHIBITS)
    for path in *(out / name for name in (REPORT, NOTEBOOK, *others)), *(out / EXHIBITS).glob("*"):
        refuse_overwrite(path, *inputs)


def make_report(
    case: str,
    parameters: Mapping[str, Any],
    heading: str,
    subject: str,
    on_cell: OnCell | None = None,
    summary: str | None = None,
    meanwhile: Callable[[], object] | None = None,
) -> Report:
    """Run a case's notebook in a scratch folder, and return the files for the caller to publish.

    They are the report, the executed notebook, the exhibits, and every other file that the
    notebook leaves at the top of its ``output_dir``. The report opens with ``heading``, the name
    of its ``subject``, and the notebook's summary unless ``summary`` is given.

    ``meanwhile`` is called while the kernel starts. If it raises an error, the notebook is stopped.
    """

    def get_ready() -> None:
        if meanwhile is not None:
            meanwhile()
        import_module("gabp.yours.report_page")  # a second's work, which need not wait its turn

    with TemporaryDirectory(prefix="gabp") as scratch:
        run = partial(run_notebook, command_notebooks()[case], parameters, Path(scratch), on_cell)
        tasks: list[Callable[[], Any]] = [run, get_ready]
        try:
            notebook, _ = run_together(lambda task: task(), tasks, 2)
        except NotebookError as error:
            raise ValueError(error.reason if error.kind == "ValueError" else error) from None
        made = Path(scratch, "results")  # the notebooks' default output_dir
        files, exhibits = _files_in(made), _files_in(case_folder(case, made))
    from gabp.yours.report_page import report_page

    written = files.pop(SUMMARY, b"").decode()
    summary = written if summary is None else summary
    page = report_page(notebook, heading, subject, summary, exhibits)
    files |= {REPORT: page.encode(), NOTEBOOK: f"{nbformat.writes(notebook)}\n".encode()}
    files |= {f"{EXHIBITS}/{name}": content for name, content in exhibits.items()}
    return Report(summary, files)


def _files_in(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in sorted(folder.glob("*")) if path.is_file()}
