"""Executing notebooks with papermill, in kernels of this interpreter."""

import logging
import re
import threading
import warnings
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import CancelledError
from pathlib import Path
from typing import Any, TypeVar

import nbformat
import papermill
from joblib import Parallel, delayed
from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode

from gabp.batch.kernel import kill_kernels, own_kernel
from gabp.batch.parameters import inject_parameters
from gabp.steps import Step

#: Called with the number of code cells finished, the number in all, and the step that is running.
OnCell = Callable[[int, int, Step | None], object]
#: The same, after the name of a case.
OnCase = Callable[[str, int, int, Step | None], object]
Item = TypeVar("Item")
Result = TypeVar("Result")

# A failure is reported once, as a NotebookError, and not in papermill's log as well.
logging.getLogger("papermill").setLevel(logging.CRITICAL)

_stopping = threading.Event()


class NotebookError(RuntimeError):
    """A notebook did not run to its end. ``reason`` is the cell's own message."""

    def __init__(self, where: str, kind: str, reason: str) -> None:
        super().__init__(f"{where}: {kind}: {reason}")
        self.kind, self.reason = kind, reason


def run_notebook(
    path: Path, parameters: Mapping[str, Any], folder: Path, on_cell: OnCell | None = None
) -> NotebookNode:
    """Run a notebook with ``folder`` as its working directory, and return it executed.

    Raises
    ------
    NotebookError
        Naming the notebook and the cell, if one fails or the kernel dies.
    """
    source = nbformat.read(path, as_version=4)
    inject_parameters(source, parameters)
    total = sum(cell.cell_type == "code" for cell in source.cells)
    started: list[NotebookNode] = []

    def on_start(cell: NotebookNode, cell_index: int) -> None:
        if _stopping.is_set():
            raise DeadKernelError("interrupted")
        if on_cell is not None:
            on_cell(len(started), total, None)
        started.append(cell)

    def on_step(step: Step) -> None:
        if on_cell is not None:
            on_cell(len(started) - 1, total, step)

    def failure(kind: str, reason: str) -> NotebookError:
        where = f"{path.name}, before its first cell"
        if started:
            opening = started[-1].source.partition("\n")[0][:60]
            where = f"{path.name}, code cell {len(started)} ({opening})"
        return NotebookError(where, kind, reason)

    with own_kernel(on_step) as manager:
        try:
            executed = papermill.execute_notebook(
                source,
                None,
                kernel_name="python3",
                progress_bar=False,
                request_save_on_cell_execute=False,
                kernel_manager_class=manager,
                resources={"metadata": {"path": str(folder)}},  # papermill's cwd is process-wide
                extra_arguments=["--HistoryManager.enabled=False"],
                shutdown_kernel="immediate",
                on_cell_execute=on_start,
            )
        except papermill.PapermillExecutionError as error:
            raise failure(error.ename, error.evalue) from None
        except RuntimeError as error:  # a kernel that died, or never answered
            if _stopping.is_set():  # we killed it, so this is no failure of the notebook's
                raise CancelledError from None
            raise failure(type(error).__name__, str(error)) from None
    # papermill takes sys.exit() for success.
    if any(
        out.output_type == "error" for cell in executed.cells for out in cell.get("outputs", ())
    ):
        raise failure("SystemExit", "the notebook stopped early")
    if on_cell is not None:
        on_cell(total, total, None)
    _repeat_table_warnings(executed)
    return _without_run_details(executed)


def _repeat_table_warnings(notebook: NotebookNode) -> None:
    """Say outside the kernel too which rows of a supplied file were left out."""
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            for message in re.findall(r"\bTableWarning: (.+)", output.get("text", "")):
                warnings.warn(message, stacklevel=1)


def _without_run_details(notebook: NotebookNode) -> NotebookNode:
    """Drop the times, paths and versions that differ between two runs with the same results."""
    notebook.metadata = nbformat.from_dict(
        {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python", "pygments_lexer": "ipython3"},
        }
    )
    for cell in notebook.cells:
        tags = cell.metadata.get("tags")
        cell.metadata = nbformat.from_dict({"tags": tags} if tags else {})
    return notebook


def run_together(task: Callable[[Item], Result], items: Iterable[Item], jobs: int) -> list[Result]:
    """Call ``task``, which may run a notebook, on up to ``jobs`` items at once.

    The work is in the kernels, so threads suffice. On Ctrl-C or an error every kernel is killed,
    and each task tidies up, before that goes on.
    """
    busy: set[int] = set()
    idle = threading.Condition()

    def guarded(item: Item) -> Result:
        with idle:
            if _stopping.is_set():
                raise CancelledError
            busy.add(threading.get_ident())
        try:
            return task(item)
        finally:
            with idle:
                busy.discard(threading.get_ident())
                idle.notify_all()

    _stopping.clear()
    try:
        return Parallel(jobs, require="sharedmem", batch_size=1)(delayed(guarded)(i) for i in items)
    except BaseException:
        with idle:
            _stopping.set()
            while busy:
                kill_kernels()
                idle.wait(0.2)
        raise
