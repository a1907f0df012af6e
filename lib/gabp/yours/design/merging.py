"""Adding the rows of a user's file to the record, so that no run is lost and none counts twice.

A row is the first of these that it can be: a correction, made in ``runs.csv`` itself; a run that
is known already; the answer to a run that was asked for; or a new run.
"""

from collections.abc import Sequence
from typing import Literal

from gabp.files.tables.cells import to_text
from gabp.yours.design.record import Record, Run, Version
from gabp.yours.design.rounding import distance, is_rounding
from gabp.yours.design.rows import Row
from gabp.yours.design.wording import counted, numbered

#: Which file the rows are from: one of the two that gabp writes, or the user's own.
Source = Literal["runs", "next", "other"]
# A user's file may number its runs in its own way, so a number counts only with a design this near.
_NEAR = 0.1


def merge(
    record: Record, rows: Sequence[Row], outputs: Sequence[str], source: Source, name: str
) -> list[str]:
    """Bring the record up to date with a file's rows, and return what the user should be told."""
    return _Merger(record, outputs, source).merge(rows, name)


class _Merger:
    def __init__(self, record: Record, outputs: Sequence[str], source: Source) -> None:
        self.record, self.outputs, self.source = record, outputs, source
        #: The runs that a row of this file stands for. Two rows that differ are two runs.
        self.seen: set[int] = set()
        self.added: list[Run] = []
        self.notes: list[str] = []

    def merge(self, rows: Sequence[Row], name: str) -> list[str]:
        listed = self.record.having("finished", "failed", "discarded")
        # Exact copies go first, so that no other row is taken for a rounding of the same run.
        known = {self._key(run) for run in listed}
        for row in sorted(rows, key=lambda row: self._key(row.content) not in known):
            self._take(row)
        if self.added:
            self.notes.insert(0, f"Read {counted(len(self.added), 'new run')} from {name}.")
        if moved := [run.number for run in self.added if run.asked not in (None, run.design)]:
            self.notes.append(
                f"{name} has other values than were asked for in {numbered(moved)}, and these are "
                "taken for what was run. If you round a variable, give it a step."
            )
        if further := self._further_numbers():
            self.notes.append(
                f"{name} has numbers in {', '.join(further)}, which are kept but not used. If one "
                "is an input of your model, start a new folder with it under [variables]: "
                "otherwise a run of another structure could be named as the answer."
            )
        if self.source == "runs" and (gone := [r for r in listed if r.number not in self.seen]):
            self.notes.append(
                f"Put {numbered(run.number for run in gone)} back into {name}. To leave a run "
                "out of the search, write discard as its status."
            )
        return self.notes

    def _further_numbers(self) -> list[str]:
        """Return the other numeric columns of the new runs that gabp did not ask for."""
        cells = [cell for run in self.added if run.asked is None for cell in run.values.items()]
        names = dict.fromkeys(name for name, value in cells if isinstance(value, float))
        return [name for name in names if name not in self.outputs]

    def _key(self, version: Version) -> tuple:
        return frozenset(version.design.items()), frozenset(version.results(self.outputs).items())

    def _take(self, row: Row) -> None:
        new = row.content
        run = next((run for run in self.record.runs if run.number == row.number), None)
        if run and self._is_edit(run, new):
            self._edit(run, new)
        elif new.state in ("waiting", "skipped"):
            self._update_waiting(run, new)
        elif run and run.is_open and is_rounding(new.design, run.design, loosely=True):
            self._finish(run, new)
        elif not self._merge_if_known(new):
            self._finish(self._asked_for(run, new) or self.record.add(new.design, row.number), new)

    def _is_edit(self, run: Run, new: Version) -> bool:
        if self.source != "runs" or run.is_open or run.number in self.seen:
            return False
        results = new.results(self.outputs)
        same_results = bool(results) and results == run.results(self.outputs)
        return same_results or is_rounding(new.design, run.design, loosely=True)

    def _edit(self, run: Run, new: Version) -> None:
        """Take a change of status or of a number. Digits that a spreadsheet dropped are kept."""
        self.seen.add(run.number)
        old = run.design | run.results(self.outputs)
        changed = {
            name: value
            for name, value in (new.design | new.results(self.outputs)).items()
            if name not in old or not is_rounding({name: value}, old, name in run.design)
        }
        state = new.state
        if state == "waiting":
            state = run.state
        elif state == "skipped":
            state = "discarded"
        elif state == run.state == "failed" and not run.results(self.outputs) and changed:
            # The results of a second try were typed in, beside the status that gabp wrote.
            state = "finished" if len(new.results(self.outputs)) == len(self.outputs) else state
        if changed or state != run.state:
            said = [
                f"{name} {to_text(old[name])} is now {to_text(value)}"
                if name in old
                else f"{name} is {to_text(value)}"
                for name, value in changed.items()
            ]
            said += [f"it is now {state}"] if state != run.state else []
            self.notes.append(f"Changed run {run.number}: {'; '.join(said)}.")
            design = {name: changed.get(name, value) for name, value in run.design.items()}
            results = {name: value for name, value in changed.items() if name not in design}
            run.revise(design, run.values | results, state)
        self._keep_notes(run, new)

    def _keep_notes(self, run: Run, new: Version) -> None:
        """Take the row's other columns, and any output that the run lacked."""
        results = run.results(self.outputs)
        run.values = run.values | {
            name: value
            for name, value in new.values.items()
            if name not in results
            and not (name in run.values and is_rounding({name: value}, run.values))
        }

    def _update_waiting(self, numbered_run: Run | None, new: Version) -> None:
        """Take a row with no result: its notes, a design changed by hand, or the word skip."""
        run = self._asked_for(numbered_run, new)
        if run is None:
            return
        if self.source == "next" and run is numbered_run:
            run.design = new.design
        if new.state == "skipped" and run.state != "skipped":
            run.state = "skipped"
            self.notes.append(f"Skipped run {run.number}.")
        self._keep_notes(run, new)

    def _merge_if_known(self, new: Version) -> bool:
        """If the row is a run that the record has, or once had, take only what it adds."""
        is_asked = any(run.is_open and run.design == new.design for run in self.record.runs)
        matches = [
            (run, version)
            for run in self.record.runs
            if not run.is_open
            for version in (run, *run.earlier)
            if is_rounding(new.design, version.design, loosely=True)
            and self._repeats(new, version, exactly=is_asked or run.number in self.seen)
        ]
        if not matches:
            return False
        run, version = min(matches, key=lambda match: match[1].state != new.state)
        self.seen.add(run.number)
        if version is run:
            if lacked := set(new.results(self.outputs)) - set(run.results(self.outputs)):
                self.notes.append(f"Added {', '.join(sorted(lacked))} to run {run.number}.")
            self._keep_notes(run, new)
            if run.state == "finished" != new.state:
                run.revise(run.design, run.values, new.state)
                self.notes.append(f"Changed run {run.number}: it is now {new.state}.")
        return True

    def _repeats(self, new: Version, old: Version, exactly: bool) -> bool:
        results, known = new.results(self.outputs), old.results(self.outputs)
        # Taken for a new run, a rounded copy would vouch for a design that nobody ran.
        loosely = new.design != old.design and bool(results)
        if not is_rounding(new.design | results, old.design | known, loosely):
            return False
        if exactly and (new.design != old.design or not results.items() <= known.items()):
            return False
        if not results:  # a failure, of which only the design tells
            return old.state == new.state or (new.design == old.design and not exactly)
        # A second try at a run that failed, or was discarded, is a run of its own.
        return old.state == "finished" or results.keys() <= known.keys()

    def _asked_for(self, numbered_run: Run | None, new: Version) -> Run | None:
        """Return the open run that a row is about."""
        open_runs = [run for run in self.record.runs if run.is_open]
        nearest = sorted(open_runs, key=lambda run: distance(run.design, new.design))
        if nearest and nearest[0].design == new.design:
            return nearest[0]
        if numbered_run and numbered_run.is_open:
            is_near = distance(numbered_run.design, new.design) <= _NEAR
            if is_near or self.source == "next":
                return numbered_run
        if new.state in ("waiting", "skipped") and numbered_run:
            return None  # a line left over from an earlier round
        rounded = (run for run in nearest if is_rounding(new.design, run.design, loosely=True))
        return next(rounded, None)

    def _finish(self, run: Run, new: Version) -> None:
        run.design, run.values, run.state = new.design, run.values | new.values, new.state
        self.seen.add(run.number)
        self.added.append(run)
