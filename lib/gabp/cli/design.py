"""``gabp design``."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gabp.cli.options import Decimal, Encoding, Sheet
from gabp.cli.progress import progress_bars

if TYPE_CHECKING:
    from gabp.yours.design.folder import Folder

NONE_PASSED_STATUS = 3
UNFINISHED_STATUS = 4
INTERRUPTED_STATUS = 130


def design(
    problem: Annotated[
        Path | None,
        typer.Argument(metavar="PROBLEM.toml", help="The variables, limits and cost."),
    ] = None,
    runs: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="A table of your results, new or all. Repeatable."),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The search's folder, the same each round.")
    ] = None,
    sheet: Sheet = None,
    decimal: Decimal = None,
    encoding: Encoding = None,
    check: Annotated[
        bool, typer.Option("--check", help="Exit with status 4 while runs remain to be made.")
    ] = False,
    examples: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Only write two example problems to this folder."),
    ] = None,
) -> None:
    """Search for the cheapest design that passes, with a built-in simulator or your own solver.

    With your own, each call reads your results and writes next_runs.csv, until the search ends.

    The exit status is 0 if it ended with a design that passed, or if next_runs.csv has runs to
    make. It is 3 if it ended with none, 4 if results are incomplete, and 1 after an error.
    """
    if examples is not None and problem is None:
        from gabp.yours.design.examples import copy_examples

        typer.echo(f"Wrote {', '.join(map(str, copy_examples(examples)))}.")
        return
    if problem is None or out is None or examples is not None:
        raise typer.BadParameter("give PROBLEM.toml and --out DIR, or else --examples DIR alone.")

    from gabp.yours.design.folder import RECORD, RUNS, opened
    from gabp.yours.design.problem_file import read_problem
    from gabp.yours.design.summary import standing, wrapped
    from gabp.yours.reports import REPORT, check_report_folder

    file, given = read_problem(problem), runs or []
    for path in given:
        if not path.is_file():
            raise ValueError(f"There is no file {path}.")
    check_report_folder(out, [RECORD], problem, *given)
    with opened(out, file) as folder:
        notes = _advance(folder, given, {"sheet": sheet, "decimal": decimal, "encoding": encoding})
        found = standing(file, folder.record, out)
        typer.echo("\n".join([*map(wrapped, notes), ""]) + "\n" if notes else "", nl=False)
        typer.echo(found.text)
        _report(folder, found.text)
    typer.echo(f"\nWrote {out / RUNS} and {out / REPORT}.")
    if found.finished and not found.passed:
        raise typer.Exit(NONE_PASSED_STATUS)
    if not found.finished and (check or not folder.record.having("waiting")):
        raise typer.Exit(UNFINISHED_STATUS)


def _advance(folder: "Folder", given: list[Path], options: dict[str, str | None]) -> list[str]:
    """Take in the user's files, move the search on and save it. Returns notes for the user."""
    from gabp.yours.design.rounds import add_designs, ask, simulate_all

    if simulator := folder.file.simulator:
        notes = add_designs(folder, given, simulator, options)
        try:
            with progress_bars() as bars:
                simulate_all(folder, simulator, partial(bars.runs, "Runs"))
        except KeyboardInterrupt:
            folder.save()
            typer.echo("Stopped. The finished runs are saved: the same command goes on.", err=True)
            raise typer.Exit(INTERRUPTED_STATUS) from None
        return notes
    was_waiting = folder.record.having("waiting")
    notes = folder.take_results(given, options)
    if was_waiting and not notes:
        notes.append("Found no new results. If they are in a file of yours, add --runs FILE.")
    notes += ask(folder.file, folder.record)
    folder.save()
    return notes


def _report(folder: "Folder", summary: str) -> None:
    from gabp.yours.design.folder import RECORD
    from gabp.yours.reports import make_report

    file = folder.file
    paths = {"problem_file": file.path, "data": folder.path / RECORD}
    parameters = {name: str(path.resolve()) for name, path in paths.items()}
    subject = file.title or file.path.name
    try:
        with progress_bars() as bars:
            on_cell = partial(bars.cells, "Report")
            report = make_report(
                "your_design", parameters, "Design report", subject, on_cell, summary
            )
    except ValueError as error:
        raise ValueError(f"The runs are saved, but the report could not be made: {error}") from None
    folder.save_report(report.files)
