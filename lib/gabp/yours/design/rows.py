"""Reading a user's table of runs: which rows have results, which failed, and which are to come."""

import math
import re
from dataclasses import dataclass

from gabp.design.problem import Problem
from gabp.design.variables import Variable
from gabp.files.tables.cells import Cell, fold, is_missing, tidy, to_any_number
from gabp.files.tables.table import Table
from gabp.files.writing import unprotected
from gabp.yours.design.problem_file import COST, RUN, STATUS
from gabp.yours.design.record import Cells, Record, State, Version
from gabp.yours.design.rounding import plain

MAX_ROWS = 1000
# The first that matches the start of a cell decides what it says.
_WORDS: dict[State, re.Pattern[str]] = {
    "failed": re.compile(
        r"fail|err(or)?\b|diverg|crash|abort|time[d ]*out|[-+]?(nan|inf|infinity)$|#(?!n/a)"
        r"|(no|not|non|un|did not|didn't)[ _-]?converg"
    ),
    "discarded": re.compile(r"discard|skip|ignore"),
    "waiting": re.compile(r"waiting|pending|running|queued|to ?do|tbd|not (yet|run)"),
}
_OWN_STATUSES = ("passed", "missed", "incomplete", "out of bounds")


@dataclass(frozen=True)
class Row:
    """One row of a user's file, and the run's number if it gives one."""

    number: int | None
    content: Version


def read_rows(table: Table, problem: Problem, record: Record, is_own: bool) -> list[Row]:
    """Return a table's rows. One that has a known run's number needs no variables.

    A table that ``is_own`` was written by gabp, perhaps before a limit was added.
    """
    if len(table) > MAX_ROWS:
        raise table.error(f"it has {len(table):,} rows, and the limit is {MAX_ROWS:,}")
    table.warn()
    reader = _Reader(table, problem, is_own)
    designs = {run.number: run.design for run in record.runs}
    rows = (reader.row(position, designs) for position in range(len(table)))
    return [row for row in rows if row is not None]


def _says(cell: Cell) -> State | None:
    text = tidy(cell).lower()
    return next((state for state, words in _WORDS.items() if words.match(text)), None)


class _Reader:
    def __init__(self, table: Table, problem: Problem, is_own: bool) -> None:
        self.table, self.problem = table, problem
        present = set(map(fold, table.names))
        wanted = [name for name in problem.outputs if fold(name) in present or not is_own]
        if RUN not in present or any(fold(name) in present for name in problem.names):
            wanted = problem.names + wanted
        #: The file's name for each variable and output.
        self.columns = dict(zip(wanted, table.find(wanted), strict=True))
        others = [name for name in table.names if name not in self.columns.values()]
        self.columns |= {fold(name): name for name in others if fold(name) in (RUN, STATUS)}
        self.notes = [name for name in others if fold(name) not in (RUN, STATUS, COST)]
        labelled = [each.name for each in problem.variables if each.labels]
        self.parsed = {n: table.parse(self.columns[n]) for n in wanted if n not in labelled}
        self.note_cells = {name: self._note_column(name) for name in self.notes}

    def _note_column(self, name: str) -> list[Cell]:
        """A further column may be an output that gets a limit later, so its numbers are read."""
        cells = [unprotected(cell) for cell in self.table.columns[name].cells]
        try:
            numbers, _ = self.table.parse(name)
        except ValueError:  # a doubt about a column that is not used stops nothing
            return cells
        pairs = zip(cells, numbers.tolist(), strict=True)
        return [cell if math.isnan(number) else number for cell, number in pairs]

    def _cell(self, name: str, position: int) -> Cell:
        return (
            self.table.columns[self.columns[name]].cells[position] if name in self.columns else ""
        )

    def row(self, position: int, designs: dict[int, Cells]) -> Row | None:
        values = {name: cells[position] for name, cells in self.note_cells.items()}
        label, status = self._cell(RUN, position), self._cell(STATUS, position)
        found = to_any_number(label)
        number = int(found) if found.is_integer() and 0 < found < 1e9 else None
        if number is None and label != "":
            values["your run"] = unprotected(label)
        if status != "" and not _says(status) and status not in _OWN_STATUSES:
            values["your status"] = unprotected(status)
        results, state = self._results(position, _says(status))
        values = {name: value for name, value in values.items() if value != ""} | results

        if not all(is_missing(self._cell(name, position)) for name in self.problem.names):
            design = {each.name: self._value(each, position) for each in self.problem.variables}
        elif number in designs:
            design = designs[number]
        elif state in ("waiting", "skipped"):
            return None
        else:
            raise self.table.error(
                f"row {self.table.row_numbers[position]} has results, but neither the values of "
                f"{', '.join(self.problem.names)} nor the number of a run that gabp asked for"
            )
        return Row(number, Version(design, values, state))

    def _results(self, position: int, status: State | None) -> tuple[Cells, State]:
        results: Cells = {}
        said = {status}
        for name in self.problem.outputs:
            if name not in self.parsed:
                continue
            numbers, faults = self.parsed[name]
            if not math.isnan(numbers[position]):
                results[name] = float(numbers[position])
            elif word := _says(self._cell(name, position)):
                said.add(word)
            elif position in faults:
                raise self.table.error(
                    f"{faults[position]}. Write failed for a run that failed, and leave the cell "
                    "empty for one that is not done"
                )
        if "discarded" in said:
            return results, "discarded" if results else "skipped"
        if "failed" in said:
            return results, "failed"
        return results, "finished" if results else "waiting"

    def _value(self, variable: Variable, position: int) -> Cell:
        cell = self._cell(variable.name, position)
        if is_missing(cell):
            row = self.table.row_numbers[position]
            raise self.table.error(f"row {row} has no value for {variable.name}")
        if variable.labels:
            text = tidy(unprotected(cell))
            alike = [label for label in variable.labels if fold(label) == fold(text)]
            return alike[0] if len(alike) == 1 else text
        numbers, faults = self.parsed[variable.name]
        if position in faults:
            raise self.table.error(faults[position])
        return plain(numbers[position])
