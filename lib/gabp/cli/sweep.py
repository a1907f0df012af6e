"""``gabp sweep``."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from gabp.cli.options import CORES, Jobs
from gabp.cli.progress import progress_bars


def sweep(
    case: Annotated[str, typer.Argument(help="A notebook's name, such as torsion or pit.")],
    settings: Annotated[
        list[str],
        typer.Option("--parameter", "-p", metavar="NAME=V1,V2,...", help="A parameter's values."),
    ],
    out: Annotated[
        Path | None,
        typer.Option(help="The folder to write to.", show_default="results/sweeps/CASE"),
    ] = None,
    jobs: Jobs = CORES,
    student: Annotated[
        bool,
        typer.Option("--student", help="Write a student notebook for each, and one answer sheet."),
    ] = False,
) -> None:
    """Run a case for every combination of parameters. Run it again to resume."""
    from gabp.batch.gather import PICTURE, TABLE, write_summary
    from gabp.batch.notebooks import find_case
    from gabp.batch.student import ANSWERS, STUDENT
    from gabp.batch.sweep import ANSWER_SHEET, combinations, run_sweep, write_answer_sheet
    from gabp.files.output.checks import check_folder
    from gabp.files.output.update import reserved
    from gabp.files.writing import refuse_overwrite

    case = find_case(case)
    plan, out = combinations(case, settings), out or Path("results", "sweeps", case)
    table = out / (ANSWER_SHEET if student else TABLE)
    refuse_overwrite(table, *{str(run["data"]) for run in plan if run.get("data")})
    check_folder(out, *([STUDENT, ANSWERS] if student else ["runs"]))
    try:
        with reserved(out, "sweep"):
            with progress_bars() as bars:
                runs = run_sweep(case, plan, out, jobs, partial(bars.runs, f"{case} runs"), student)
            failed = [run for run in runs if run.error]
            if len(failed) < len(runs):  # failures alone must not replace earlier results
                summarise = write_answer_sheet if student else write_summary
                summarise(case, runs, out)
    except KeyboardInterrupt:
        typer.echo("Stopped. Give the same command again to resume.", err=True)
        raise
    reused = sum(run.reused for run in runs)
    for run in failed:
        typer.echo(f"Failed: {run.folder.name}: {run.error}", err=True)
    typer.echo(f"{len(runs) - len(failed) - reused} ran, {reused} reused, {len(failed)} failed.")
    if len(failed) < len(runs):
        if student:
            typer.echo(f"Hand out one folder of {out / STUDENT} each. The answers are in {table}.")
        else:
            typer.echo(f"Wrote {table} and {out / PICTURE}.")
    raise typer.Exit(1 if failed else 0)
