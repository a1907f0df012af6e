"""``gabp fit``."""

from functools import partial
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
    column_option,
)
from gabp.cli.options import CORES, Decimal, Encoding, File, Sheet
from gabp.cli.progress import progress_bars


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
    columns = Columns(target, inputs, ignore, keep, group, no_group)
    table, study, options = columns.read(file, sheet, decimal, encoding)

    from gabp.yours.fit import MODEL, fit_table
    from gabp.yours.reports import NOTEBOOK, REPORT, check_report_folder

    check_report_folder(out, [MODEL], file)
    options |= {"seed": seed, "jobs": jobs}
    with progress_bars() as bars:
        summary = fit_table(table, list(study.y), options, out, partial(bars.cells, "Fitting"))
    typer.echo(f"{summary}\n\nWrote {out / MODEL}, {out / REPORT} and {out / NOTEBOOK}.")
