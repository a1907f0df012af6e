"""The output folder of a search: whose it is, what the user has added to it, and saving it."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import msgspec

from gabp.files.output.ledger import digest
from gabp.files.output.update import publish, reserved, updating
from gabp.files.tables.grid import is_workbook
from gabp.files.tables.table import Table
from gabp.files.writing import same_file
from gabp.yours.design.merging import Source, merge
from gabp.yours.design.problem_file import STATUS, ProblemFile
from gabp.yours.design.record import Record, table_text
from gabp.yours.design.rows import read_rows

RUNS, NEXT_RUNS, RECORD = "runs.csv", "next_runs.csv", "search.json"
# The runs are saved before the report is made, so that its failure can lose none.
_RUNS_JOB, _REPORT_JOB = ("design", "runs"), ("design", "report")
_OWN: dict[str, Source] = {RUNS: "runs", NEXT_RUNS: "next"}


def _has_rows(content: bytes) -> bool:
    return is_workbook(content) or len(content.strip().splitlines()) > 1


def read_runs(file: ProblemFile, path: str | Path) -> Record:
    """Return the record in a search's ``search.json``, or that of one table of runs."""
    if Path(path).suffix == ".json":
        return msgspec.json.decode(Path(path).read_bytes(), type=Record)
    record, problem = Record("", "", file.problem.names), file.problem
    if _has_rows(Path(path).read_bytes()):
        rows = read_rows(Table(path, wanted=problem.outputs), problem, record, is_own=False)
        merge(record, rows, problem.outputs, "other", Path(path).name)
    return record


class Folder:
    """A search's output folder, with its ``record``. `opened` gives one."""

    def __init__(self, path: Path, file: ProblemFile) -> None:
        self.path, self.file = path, file
        self.is_new = not (path / RECORD).exists()
        simulator = file.simulator.name if file.simulator else ""
        self.record = Record(self._way_to_problem(), simulator, file.problem.names)
        if not self.is_new:
            earlier = self._earlier_record()
            self.record.runs, self.record.written = earlier.runs, earlier.written
            self.record.adopt_names(file.problem)
        #: The hash of each of the folder's tables whose every row is in the record.
        self._absorbed: dict[str, str] = {}

    def _way_to_problem(self) -> str:
        """Relative, so that a project can be moved, except between two Windows drives."""
        problem, here = self.file.path.resolve(), self.path.resolve()
        way = Path(os.path.relpath(problem, here)) if problem.anchor == here.anchor else problem
        return way.as_posix()

    def _earlier_record(self) -> Record:
        """Read the record, and refuse that of another problem: its runs are of another model."""
        elsewhere = f"give a new --out, and --runs {self.path / RUNS}"
        try:
            earlier = msgspec.json.decode((self.path / RECORD).read_bytes(), type=Record)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise ValueError(
                f"{self.path / RECORD} cannot be read ({error}). To go on, {elsewhere}."
            ) from None
        owner = self.path / earlier.problem
        if earlier.simulator != self.record.simulator:
            by = f"the {earlier.simulator} simulator" if earlier.simulator else "an outside program"
            raise ValueError(f"{self.path} holds runs made by {by}. Give another --out.")
        if set(earlier.variables) != set(self.record.variables):
            raise ValueError(
                f"{self.path} holds runs of other variables: {', '.join(earlier.variables)}. Give "
                f"another --out. If the model is the same, add the new variables' values to a copy "
                f"of {RUNS}, and pass it with --runs."
            )
        if owner.exists() and not owner.samefile(self.file.path):
            raise ValueError(
                f"{self.path} holds the runs of another problem, {os.path.normpath(owner)}. Give "
                f"another --out. If both are of the same model, add --runs {self.path / RUNS}."
            )
        return earlier

    def take_results(self, given: Sequence[Path], options: Mapping[str, str | None]) -> list[str]:
        """Read what was typed into the folder's tables, and then the ``given`` files.

        ``options`` are the sheet, decimal and encoding of `Table`. Returns notes for the user.
        """
        notes = []
        for name, source in _OWN.items():
            path = self.path / name
            if not path.is_file():
                continue
            if self.is_new and not any(same_file(path, other) for other in given):
                raise ValueError(
                    f"{self.path} has a {name}, but no record of which problem it is for. If it "
                    f"holds runs of this one, add --runs {path}. Otherwise give another --out."
                )
            content = path.read_bytes()
            is_whole = True
            if digest(content) != self.record.written.get(name) and _has_rows(content):
                # A file still parted by commas has gabp's decimal points, whatever another has.
                is_resaved = b"," not in content.splitlines()[0]
                decimal = options.get("decimal") if is_resaved else None
                encoding = None if content.isascii() else options.get("encoding")
                table = Table(path, decimal=decimal, encoding=encoding)
                notes += self._merge(table, source)
                is_whole = not table.notes
            if is_whole and not self.is_new:
                self._absorbed[name] = digest(content)
        for path in self.others(given):
            if _has_rows(path.read_bytes()):
                table = Table(path, **options, wanted=self.file.problem.outputs)
                notes += self._merge(table, "other")
        return notes

    def others(self, given: Sequence[Path]) -> list[Path]:
        """Return the files that are not the folder's own two tables."""
        return [path for path in given if not any(same_file(path, self.path / n) for n in _OWN)]

    def _merge(self, table: Table, source: Source) -> list[str]:
        problem = self.file.problem
        rows = read_rows(table, problem, self.record, source != "other" and not self.is_new)
        return merge(self.record, rows, problem.outputs, source, table.path.name)

    def save(self) -> None:
        """Write the runs, and take away the report, which no longer describes them."""
        table = self.record.table(self.file.problem)
        is_waiting = table[STATUS] == "waiting"
        files = {RUNS: table_text(table[~is_waiting])}
        if is_waiting.any() and not self.file.simulator:
            files[NEXT_RUNS] = table_text(table[is_waiting].assign(**{STATUS: ""}))
        self.record.written = {name: digest(content) for name, content in files.items()}
        files[RECORD] = msgspec.json.format(msgspec.json.encode(self.record)) + b"\n"
        with updating(self.path) as update:
            # A table that changed again since it was read is not ours to replace.
            update.adopt(_RUNS_JOB, [name for name in self._absorbed if self._is_as_read(name)])
            if not self.is_new:
                update.adopt(_RUNS_JOB, [RECORD])
            update.write(_RUNS_JOB, files)
            update.write(_REPORT_JOB, {})

    def _is_as_read(self, name: str) -> bool:
        path = self.path / name
        return path.is_file() and digest(path.read_bytes()) == self._absorbed[name]

    def save_report(self, files: Mapping[str, bytes]) -> None:
        publish(self.path, _REPORT_JOB, files)


@contextmanager
def opened(path: Path, file: ProblemFile) -> Iterator[Folder]:
    """Yield the folder, which no other search may use meanwhile."""
    with reserved(path, "search"):
        yield Folder(path, file)
