"""``gabp reproduce``."""

from pathlib import Path
from typing import Annotated

import typer

from gabp.cli.options import CORES, Jobs
from gabp.cli.progress import progress_bars


def reproduce(
    cases: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="CASE",
            help="A notebook's name, such as torsion or primer. All by default.",
        ),
    ] = None,
    settings: Annotated[
        list[str] | None,
        typer.Option("--parameter", "-p", metavar="NAME=VALUE", help="Set a notebook parameter."),
    ] = None,
    out: Annotated[Path, typer.Option(help="The folder to write to.")] = Path("results"),
    jobs: Jobs = CORES,
    html: Annotated[bool, typer.Option("--html", help="Also write a site to OUT/site.")] = False,
    student: Annotated[
        bool,
        typer.Option(
            "--student", help="Write notebooks without solutions to OUT/student, and their answers."
        ),
    ] = False,
) -> None:
    """Regenerate the papers' tables, figures and verdicts."""
    from gabp.batch import reproduce as batch
    from gabp.batch.outputs import read_outputs
    from gabp.batch.student import ANSWERS, STUDENT
    from gabp.files.output.checks import check_folder

    if student and html:
        raise ValueError("The site shows the solutions, so --html cannot go with --student.")
    plan = batch.plan_cases(cases or [], settings or [])
    if html:
        check_folder(out, "site")
    write = batch.write_student_edition if student else batch.reproduce
    with progress_bars() as bars:
        failures = write(plan, out, jobs, bars.cells)
    for failure in failures:
        typer.echo(f"Failed: {failure}", err=True)
    if failures:
        raise typer.Exit(1)
    if student:
        typer.echo(f"Hand out {out / STUDENT}. The answers are in {out / ANSWERS}.")
        return
    for row in read_outputs(out, "conclusions", plan).itertuples():
        typer.echo(f"{row.case:<11} {row.verdict:<12} {row.conclusion}")
    typer.echo(f"Wrote {out / 'notebooks'} and {out / 'figures'}.")
    if html:
        from gabp.batch.site.build import write_site

        typer.echo(f"Open {write_site(out)} in a browser.")
