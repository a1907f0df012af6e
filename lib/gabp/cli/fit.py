"""``gabp fit``."""

from functools import cache, partial
from pathlib import Path
from typing import Annotated

import typer

from gabp.cli.columns import (
    Columns,
    FitJobs,
    Group,
    Ignore,
    Inputs,
    Keep,
    NoGroup,
    Out,
    Seed,
    Source,
    column_option,
)
from gabp.cli.options import CORES, Decimal, Encoding, File, Sheet
from gabp.cli.progress import progress_bars

MODEL = "model.json"


def fit(
    file: File,
    target: Annotated[list[str], column_option(text="What to predict. Repeat it for several.")],
    inputs: Inputs = None,
    ignore: Ignore = None,
    keep: Keep = None,
    group: Group = None,
    no_group: NoGroup = False,
    sheet: Sheet = None,
    decimal: Decimal = None,
    encoding: Encoding = None,
    out: Out = Path("results"),
    seed: Seed = 0,
    jobs: FitJobs = CORES,
) -> None:
    """Fit a model to your table, check it against eight others, and save it with a report."""
    from gabp.files.output.update import publish
    from gabp.yours.reports import NOTEBOOK, REPORT, check_report_folder, make_report

    check_report_folder(out, [MODEL], file)
    source = Source(file, sheet, decimal, encoding)
    columns = Columns(target, inputs, ignore, keep, group, no_group)
    parameters = columns.parameters(source) | {"seed": seed, "jobs": jobs}
    read = cache(partial(columns.read, source))
    with progress_bars() as bars:
        on_cell = partial(bars.cells, "Fitting")
        report = make_report(
            "your_data", parameters, "Model report", file.name, on_cell, meanwhile=read
        )
    table, study = read()
    publish(out, ("fit", file, table.sheet or "", *sorted(study.y)), report.files)
    typer.echo(f"{report.summary}\n\nWrote {out / MODEL}, {out / REPORT} and {out / NOTEBOOK}.")
