"""Where a search stands, in words: whether a design passed, whether it is over, and what next."""

import textwrap
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from gabp.design.problem import BestRun, Problem, best_run
from gabp.report.rendering import format_number
from gabp.yours.design.folder import NEXT_RUNS, RUNS
from gabp.yours.design.problem_file import STATUS, ProblemFile
from gabp.yours.design.record import Record
from gabp.yours.design.rounds import runs_left
from gabp.yours.design.tables import MARGIN, SHARE, design_table, margin_table
from gabp.yours.design.wording import counted, numbered


@dataclass(frozen=True)
class Standing:
    """Whether a run met every limit, whether the search is over, and both in words."""

    passed: bool
    finished: bool
    text: str


def standing(file: ProblemFile, record: Record, out: Path) -> Standing:
    """Sum up a search whose next round, if there is one, has been asked for."""
    problem = file.problem
    best = best_run(problem, record.evidence(problem))
    finished = not record.having("waiting") and not record.incomplete(problem)
    parts = [verdict(problem, best), *map(wrapped, cautions(file, record, best))]
    parts.append(wrapped(_ending(file, record, best) if finished else _to_do(problem, record, out)))
    return Standing(best.feasible, finished, "\n\n".join(parts))


def wrapped(text: str) -> str:
    return textwrap.fill(text, 88, break_long_words=False, break_on_hyphens=False)


def verdict(problem: Problem, best: BestRun) -> str:
    """Say whether a run passed, and show it or the closest."""
    if best.row is None:
        return "No design has passed: no run within the bounds has results."
    number, cost = best.runs.index[best.row], format_number(best.cost, ".6g")
    if best.feasible:
        opening = f"Run {number} is the cheapest that met every limit. It costs {cost}."
    else:
        opening = f"No design has passed. Run {number} came closest, and is not to be used."
    lines = design_table(problem, best)["value"].to_dict()
    for name, row in margin_table(problem, best).iterrows():
        size = f"{abs(row[MARGIN]):.3g}" if np.isnan(row[SHARE]) else f"{abs(row[SHARE]):.2f} %"
        spare = f"{size} to spare" if row[MARGIN] >= 0 else f"MISSED by {size}"
        lines[name] = f"{format_number(row['result'], '.6g'):<10} {row['limit']}: {spare}"
    width = max(len(str(name)) for name in lines)
    return "\n".join([opening, *(f"  {name:<{width}}  {text}" for name, text in lines.items())])


def cautions(file: ProblemFile, record: Record, best: BestRun) -> list[str]:
    """Return what a reader must know before trusting the verdict."""
    problem, found = file.problem, []
    if file.simulator:
        found.append(
            f"These runs are of the paper's site, in our {file.simulator.name} simulator, which is "
            "for study and not for design. Its error can be larger than these margins."
        )
    status = record.table(problem)[STATUS]
    if len(outside := status.index[status == "out of bounds"]):
        found.append(
            f"Outside the bounds, steps or choices, and so never the answer: {numbered(outside)}."
        )
    if len(failed := status.index[status == "failed"]):
        found.append(f"Failed, with no usable result: {numbered(failed)}.")
    return found + _disagreements(problem, best.runs) + _wrong_signs(problem, best.runs)


def _disagreements(problem: Problem, runs: pd.DataFrame) -> list[str]:
    repeated = runs.dropna()[lambda rows: rows.duplicated(problem.names, keep=False)]
    return [
        f"One design has different results in {numbered(same.index)}, and passes only if they all "
        f"do. If one is wrong, write discard as its status in {RUNS}."
        for _, same in repeated.groupby(problem.names)
        if len(same.drop_duplicates()) > 1
    ]


def _wrong_signs(problem: Problem, runs: pd.DataFrame) -> list[str]:
    """Solvers often count settlement as negative, and then any settlement is below its max."""
    return [
        f"{name} is negative in every run, so its max of {high:g} limits nothing. To limit its "
        f"size, add min = {-high:g}."
        for name, low, high in zip(problem.outputs, problem.low, problem.high, strict=True)
        if np.isinf(low) and high > 0 and runs[name].max() < 0
    ]


def _ending(file: ProblemFile, record: Record, best: BestRun) -> str:
    made = counted(len(record.having("finished", "failed")))
    if not runs_left(file, record):
        better = "A cheaper design" if best.feasible else "A design that passes"
        return (
            f"The search has stopped after {made}, at max_runs. {better} may exist. To go on, "
            f"raise max_runs under [search] in {file.path.name}, and give the same command."
        )
    if best.feasible:
        return (
            f"The search is finished after {made}: it sees no other worth making. That does not "
            "prove that no cheaper design exists."
        )
    return (
        f"The search is finished after {made}: it sees no other worth making. Widen the bounds or "
        f"ease a limit in {file.path.name}, and give the same command. The runs are kept."
    )


def _to_do(problem: Problem, record: Record, out: Path) -> str:
    steps = ["The search is not finished."]
    if incomplete := record.incomplete(problem):
        lacking = [n for n in problem.outputs if any(not run.results([n]) for run in incomplete)]
        steps.append(
            f"Fill in {', '.join(lacking)} for {numbered(run.number for run in incomplete)} in "
            f"{out / RUNS}, or write failed or discard as the status."
        )
    if waiting := record.having("waiting"):
        steps.append(
            f"Make {numbered(run.number for run in waiting)}, listed in {out / NEXT_RUNS}. Type "
            "the results into that file, or pass your own with --runs FILE. Write failed for a "
            "run that fails."
        )
    return " ".join([*steps, "Then give the same command again."])
