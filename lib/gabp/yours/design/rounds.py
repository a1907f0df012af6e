"""Moving a search on: one round for an outside program, and every round for a built-in one."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import pandas as pd

from gabp.design.asking import next_designs
from gabp.files.tables.table import Table
from gabp.yours.design.folder import Folder
from gabp.yours.design.problem_file import COST, ProblemFile
from gabp.yours.design.record import Cells, Record, is_allowed
from gabp.yours.design.rounding import is_rounding, plain
from gabp.yours.design.simulators import BuiltIn
from gabp.yours.design.wording import counted, numbered
from gabp.yours.simulator_input import unused_quantities

# How often the search is asked again when its choice is one that the user will not run.
_TRIES = 5


def runs_left(file: ProblemFile, record: Record) -> int:
    """Return how many more runs may be asked for. Those that the user brought do not count."""
    asked = record.having("waiting", "finished", "failed", "discarded")
    return max(file.max_runs - sum(run.asked is not None for run in asked), 0)


def ask(file: ProblemFile, record: Record) -> list[str]:
    """Add the next round to the record, unless the last is unfinished. Returns notes."""
    problem, notes = file.problem, []
    outdated = [run for run in record.having("waiting") if not is_allowed(problem, run.design)]
    for run in outdated:
        run.state = "withdrawn"
    if outdated:
        notes.append(
            f"Withdrew {numbered(run.number for run in outdated)}, outside the bounds as they are "
            "now. Results for a withdrawn run are still taken."
        )
    count = min(file.batch, runs_left(file, record))
    if count and not record.having("waiting") and not record.incomplete(problem):
        for design in _fresh_designs(file, record, count):
            record.add(design).asked = design
    return notes


def _fresh_designs(file: ProblemFile, record: Record, count: int) -> list[Cells]:
    """Choose designs, but none that was skipped, or that the user would round to a known run."""
    runs = record.evidence(file.problem).reset_index(drop=True)
    skipped = [design for run in record.having("skipped") for design in (run.design, run.asked)]
    rounded = [
        run.design
        for run in record.having("finished", "failed")
        if run.asked not in (None, run.design) and is_rounding(run.design, run.asked or {}, True)
    ]
    refused: list[Cells] = []
    for _ in range(_TRIES + len(skipped)):
        pending = pd.DataFrame(refused, columns=file.problem.names)
        table = next_designs(file.problem, runs, pending, count, random_state=file.seed)
        offered = [{str(k): plain(v) for k, v in row.items()} for row in table.to_dict("records")]
        fresh = [
            design
            for design in offered
            if design not in skipped and not any(is_rounding(r, design, True) for r in rounded)
        ]
        if fresh or not offered:
            return fresh
        refused += offered
    return []


def add_designs(
    folder: Folder, paths: Sequence[Path], simulator: BuiltIn, options: Mapping[str, str | None]
) -> list[str]:
    """Queue the designs in the user's tables. Their results may be another site's, and stay out."""
    record, problem, notes = folder.record, folder.file.problem, []
    for path in folder.others(paths):
        table = Table(path, **options, wanted=problem.names)
        table.warn()
        columns = table.find(problem.names)
        if unused := unused_quantities(table, [*columns, *simulator.outputs, COST]):
            raise table.error(
                f"the {simulator.name} simulator models the paper's site only, and does not use "
                f"{', '.join(unused)}. For runs of your own model, take simulator out of "
                f"{folder.file.path.name}"
            )
        before = len(record.runs)
        for row in zip(*map(table.numbers, columns), strict=True):
            design = dict(zip(problem.names, map(plain, row), strict=True))
            if is_allowed(problem, design) and all(run.design != design for run in record.runs):
                record.add(design)
        notes.append(
            f"Took {counted(len(record.runs) - before, 'new design')} within the bounds from "
            f"{path.name}, and no results: the {simulator.name} simulator makes its own."
        )
    return notes


def simulate_all(folder: Folder, simulator: BuiltIn, progress: Callable[[int, int], None]) -> None:
    """Ask and simulate until the search ends. Each run is saved as soon as it is made."""
    file, record = folder.file, folder.record
    ask(file, record)
    while waiting := record.having("waiting"):
        done = len(record.having("finished", "failed"))
        progress(done, done + len(waiting) + runs_left(file, record))
        run = waiting[0]
        try:
            run.values, run.state = dict(simulator(run.design)), "finished"
        except RuntimeError as error:
            run.values, run.state = {"error": str(error)}, "failed"
        folder.save()
        ask(file, record)
    folder.save()
    done = len(record.having("finished", "failed"))
    progress(done, done)
