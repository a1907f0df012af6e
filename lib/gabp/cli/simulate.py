"""``gabp simulate``."""

from enum import StrEnum
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from gabp.cases import cases_with
from gabp.cli.options import CORES
from gabp.cli.progress import progress_bars

Case = StrEnum("Case", cases_with("simulation"))  # type: ignore[misc]


def simulate(
    case: Annotated[Case, typer.Argument(help="The model to run.")],
    out: Annotated[Path, typer.Option(help="The CSV file to write.")],
    designs: Annotated[
        Path | None,
        typer.Option(
            help="A table with the case's input columns.", show_default="the paper's designs"
        ),
    ] = None,
    ignore: Annotated[
        list[str] | None,
        typer.Option(help="A numeric column of the designs that the model may disregard."),
    ] = None,
    jobs: Annotated[
        int, typer.Option(min=1, help="Designs to run at once.", show_default="all cores")
    ] = CORES,
) -> None:
    """Run a case's finite-element model on the paper's designs, or on yours."""
    from gabp.files.output.checks import check_csv_file
    from gabp.files.output.update import publish_file
    from gabp.files.writing import csv_text, refuse_overwrite
    from gabp.yours.simulator_input import read_designs

    check_csv_file(out)
    simulation = import_module(f"gabp.cases.{case}.simulation")
    if designs is None:
        if ignore:
            raise ValueError("--ignore names a column of --designs, which was not given.")
        run, workers = simulation.rebuild, jobs
    else:
        refuse_overwrite(out, designs)
        table = read_designs(designs, simulation.INPUTS, simulation.OUTPUTS, ignore or ())
        run, workers = partial(simulation.simulate, table), max(1, min(jobs, len(table)))
    with progress_bars() as bars:
        results = run(n_jobs=workers, progress=partial(bars.runs, case.value))
    job = ("simulate", case.value, designs or "the paper's designs")
    publish_file(out, job, csv_text(results, "%.10g").encode())
    typer.echo(f"Wrote {len(results)} {'row' if len(results) == 1 else 'rows'} to {out}.", err=True)
