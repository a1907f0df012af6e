"""Running cases, and putting their notebooks, exhibits and claims in an output folder."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path

from gabp.batch.agreement import agrees
from gabp.batch.case import make_case
from gabp.batch.notebooks import (
    Value,
    check_names,
    check_runs,
    convert,
    declared_types,
    find_case,
    notebook_paths,
    split_settings,
)
from gabp.batch.outputs import read_outputs, summary_files
from gabp.batch.runner import NotebookError, OnCase, OnCell, run_together
from gabp.batch.student import ANSWERS, STUDENT, make_edition
from gabp.files.output.checks import check_folder
from gabp.files.output.folders import case_folder
from gabp.files.output.update import publish, updating
from gabp.files.writing import refuse_overwrite, same_file

Plan = dict[str, dict[str, Value]]
#: The slowest cases, in order. They start first, so that no core is left to finish one alone.
SLOWEST = ("torsion", "embankment", "pit", "your_study", "your_data", "swelling")


def plan_cases(names: Sequence[str], settings: Iterable[str]) -> Plan:
    """Return the parameters for each case, or for all. A setting goes to every case that has it."""
    cases = list(dict.fromkeys(map(find_case, names))) or list(notebook_paths())
    texts, types = split_settings(settings), {case: declared_types(case) for case in cases}
    check_names(texts, [name for declared in types.values() for name in declared])
    if texts.get("data") and len(cases) > 1:
        raise ValueError("A data file suits one case: name the case that it is for.")
    plan = {
        case: {
            name: convert(name, text, known[name]) for name, text in texts.items() if name in known
        }
        for case, known in types.items()
    }
    for case, parameters in plan.items():
        check_runs(case, [parameters])
    return plan


def _committed_exhibits(out: Path, case: str) -> list[str]:
    stems = read_outputs(out, "captions", [case]).get("exhibit", [])
    return [f"figures/{case}/{stem}{suffix}" for stem in stems for suffix in (".csv", ".png")]


def _reproduce_case(
    case: str, parameters: Mapping[str, Value], out: Path, on_cell: OnCell | None
) -> None:
    """Run a case and, only if it succeeds, update its files and the scorecard together."""
    source = notebook_paths()[case]
    as_run = source.read_bytes()
    files = make_case(case, parameters, on_cell)
    notebook = f"notebooks/{source.name}"
    with updating(out) as update:
        summaries = summary_files(out, files)
        if same_file(out / notebook, source):
            # In the repository itself, git keeps the earlier files, and the notebook's edits have
            # just been run. Only an edit saved during the run would be lost.
            own = {*files, *_committed_exhibits(out, case)}
            if source.read_bytes() != as_run:
                own.remove(notebook)
            update.adopt(("reproduce", case), own)
            update.adopt(("reproduce",), summaries)
        update.write(("reproduce", case), files, agrees)
        update.write(("reproduce",), summaries)


def reproduce(plan: Plan, out: Path, jobs: int, on_cell: OnCase) -> list[NotebookError]:
    """Run the plan, write each case that succeeds to ``out``, and return the failures."""
    for case, parameters in plan.items():
        source = notebook_paths()[case]
        if parameters:  # the shipped notebooks stay at their defaults
            refuse_overwrite(out / "notebooks" / source.name, source)
        if data := parameters.get("data"):
            for path in case_folder(case, out).glob("*.csv"):
                refuse_overwrite(path, str(data))
    check_folder(out, "notebooks", "figures", *(f"figures/{case}" for case in plan))
    return _attempt_each(
        plan, lambda case: _reproduce_case(case, plan[case], out, partial(on_cell, case)), jobs
    )


def write_student_edition(plan: Plan, out: Path, jobs: int, on_cell: OnCase) -> list[NotebookError]:
    """As `reproduce`, but write only notebooks without solutions and, apart, their answers."""
    sources = [notebook_paths()[case] for case in plan]
    for source in sources:
        refuse_overwrite(out / STUDENT / source.name, source, out / "notebooks" / source.name)
    for case, parameters in plan.items():
        if data := parameters.get("data"):
            refuse_overwrite(out / ANSWERS / f"{case}.csv", str(data))
    check_folder(out, STUDENT, ANSWERS)
    neighbours = {path.name for path in [*sources, *(out / STUDENT).glob("*.ipynb")]}

    def write(case: str) -> None:
        edition = make_edition(case, plan[case], neighbours, partial(on_cell, case))
        files = {
            f"{STUDENT}/{notebook_paths()[case].name}": edition.notebook,
            f"{ANSWERS}/{case}.csv": edition.sheet,
        }
        publish(out, ("reproduce --student", case), files)

    return _attempt_each(plan, write, jobs)


def _attempt_each(plan: Plan, task: Callable[[str], None], jobs: int) -> list[NotebookError]:
    def attempt(case: str) -> NotebookError | None:
        try:
            task(case)
        except NotebookError as error:
            return error
        return None

    order = [case for case in SLOWEST if case in plan]
    order += [case for case in plan if case not in SLOWEST]
    errors = dict(zip(order, run_together(attempt, order, jobs), strict=True))
    return [error for case in plan if (error := errors[case])]
