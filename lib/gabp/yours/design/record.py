"""The record of a search: every run that was asked for or supplied, and what became of it."""

import math
from collections.abc import Iterable
from typing import Literal

import msgspec
import numpy as np
import pandas as pd

from gabp.design.problem import Problem
from gabp.files.tables.cells import Cell, fold, to_text
from gabp.files.writing import csv_text
from gabp.yours.design.problem_file import COST, RUN, STATUS
from gabp.yours.design.rounding import plain

Cells = dict[str, Cell]
#: A run is *withdrawn* if the bounds changed while it waited, and *skipped* if the user declined
#: it. Results are welcome for either. A *discarded* run has results that the user disowned.
State = Literal["waiting", "withdrawn", "skipped", "finished", "failed", "discarded"]


class Version(msgspec.Struct, omit_defaults=True):
    """A run as it was given once. ``values`` are its outputs, and any other columns."""

    design: Cells
    values: Cells = {}
    state: State = "waiting"

    def results(self, outputs: Iterable[str]) -> dict[str, float]:
        """Return those of the outputs for which it has a number."""
        found = {name: self.values.get(name) for name in outputs}
        return {name: value for name, value in found.items() if isinstance(value, float)}


class Run(Version, kw_only=True):
    """A run as it stands, with the design that gabp ``asked`` for and its ``earlier`` versions."""

    number: int
    asked: Cells | None = None
    earlier: list[Version] = []

    @property
    def is_open(self) -> bool:
        """Whether it has no result yet."""
        return self.state in ("waiting", "withdrawn", "skipped")

    def revise(self, design: Cells, values: Cells, state: State) -> None:
        self.earlier.append(Version(self.design, self.values, self.state))
        self.design, self.values, self.state = design, values, state


class Record(msgspec.Struct):
    """What ``search.json`` holds.

    ``problem`` is the problem file's path from the output folder, and ``written`` has a hash of
    each table as gabp wrote it.
    """

    problem: str
    simulator: str
    variables: list[str]
    runs: list[Run] = []
    written: dict[str, str] = {}
    version: Literal[1] = 1

    def add(self, design: Cells, number: int | None = None) -> Run:
        """Add a waiting run, under ``number`` if no run has it."""
        taken = {run.number for run in self.runs}
        if number is None or number in taken:
            number = max(taken, default=0) + 1
        run = Run(design, number=number)
        self.runs.append(run)
        self.runs.sort(key=lambda each: each.number)
        return run

    def having(self, *states: State) -> list[Run]:
        return [run for run in self.runs if run.state in states]

    def incomplete(self, problem: Problem) -> list[Run]:
        """Return the finished runs that lack a limited output."""
        wanted = problem.outputs
        return [run for run in self.having("finished") if len(run.results(wanted)) < len(wanted)]

    def adopt_names(self, problem: Problem) -> None:
        """Let a new limit find its output among the other columns, whatever the spelling."""
        spelling = {fold(name): name for name in problem.outputs}
        for run in self.runs:
            for name in [name for name in run.values if name not in problem.outputs]:
                if fold(name) in spelling and spelling[fold(name)] not in run.values:
                    run.values[spelling[fold(name)]] = run.values.pop(name)

    def evidence(self, problem: Problem) -> pd.DataFrame:
        """Return the runs that the search learns from, by number. A failed run has no outputs.

        A run with another value of a fixed variable is of another structure, and is left out.
        """
        fixed = {v.name: plain(v.value(v.low)) for v in problem.variables if v.low == v.high}
        incomplete = {run.number for run in self.incomplete(problem)}
        runs = [
            run
            for run in self.having("finished", "failed")
            if run.number not in incomplete
            and _has_known_labels(problem, run.design)
            and fixed.items() <= run.design.items()
        ]
        rows = [
            run.design | (run.results(problem.outputs) if run.state == "finished" else {})
            for run in runs
        ]
        index = pd.Index([run.number for run in runs], name=RUN, dtype=int)
        table = pd.DataFrame(rows, index, problem.names + problem.outputs)
        return table.astype(dict.fromkeys(problem.outputs, float))

    def table(self, problem: Problem) -> pd.DataFrame:
        """Return every run but the withdrawn, judged by the problem as it is now."""
        judged = problem.assess(self.evidence(problem))
        incomplete = {run.number for run in self.incomplete(problem)}
        rows = []
        for run in self.runs:
            status: str = run.state
            if run.number in incomplete:
                status = "incomplete"
            elif run.state == "finished" and not is_allowed(problem, run.design):
                status = "out of bounds"
            elif run.state == "finished":
                status = "passed" if judged["feasible"].get(run.number) else "missed"
            added = {RUN: run.number, STATUS: status, COST: _cost(problem, run.design)}
            rows.append(run.values | run.design | added)
        columns = [RUN, *problem.names, *problem.outputs, STATUS, COST]
        columns += [name for row in rows for name in row]
        table = pd.DataFrame(rows, columns=list(dict.fromkeys(columns)))
        return table[table[STATUS] != "withdrawn"].set_index(RUN)


def record_of(problem: Problem, runs: pd.DataFrame) -> Record:
    """Return the record of the runs that `search_design` made."""
    record = Record("", "", problem.names)
    for _, row in runs.iterrows():
        cells = {str(name): plain(value) for name, value in row.dropna().items()}
        run = record.add({name: cells.pop(name) for name in problem.names})
        run.values = cells
        run.state = "finished" if cells.keys() >= set(problem.outputs) else "failed"
    return record


def table_text(table: pd.DataFrame) -> bytes:
    """Return a table of runs as CSV, with every digit that it was given."""
    cells = table.reset_index().astype(object)
    return csv_text(cells.map(lambda cell: "" if pd.isna(cell) else to_text(cell))).encode()


def _has_known_labels(problem: Problem, design: Cells) -> bool:
    return all(
        design[each.name] in each.labels if each.labels else isinstance(design[each.name], float)
        for each in problem.variables
    )


def _numbers(problem: Problem, design: Cells) -> np.ndarray:
    return np.array(
        [
            [each.labels.index(design[each.name]) if each.labels else design[each.name]]
            for each in problem.variables
        ],
        dtype=float,
    ).T


def is_allowed(problem: Problem, design: Cells) -> bool:
    """Whether a design is within the problem's bounds, steps and choices."""
    return _has_known_labels(problem, design) and bool(problem.allows(_numbers(problem, design))[0])


def _cost(problem: Problem, design: Cells) -> float:
    if not _has_known_labels(problem, design):
        return math.nan
    cost = problem.price(_numbers(problem, design)[0])
    return float(f"{cost:.7g}") if math.isfinite(cost) else math.nan
