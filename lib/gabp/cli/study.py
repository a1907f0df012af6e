"""``gabp study``."""

from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from gabp.cli import columns
from gabp.cli.columns import Columns, Source, as_lines, column_option
from gabp.cli.options import CORES, Decimal, Encoding, File, Sheet
from gabp.cli.progress import progress_bars


class Side(StrEnum):
    over = "over"
    under = "under"


def study(
    file: File,
    target: Annotated[list[str], column_option(text="What to predict.")],
    rival: Annotated[
        list[str] | None, column_option(text="Another model's prediction, to score. Repeatable.")
    ] = None,
    unsafe: Annotated[
        Side,
        typer.Option(help="The unsafe error: over for a strength, under for a settlement."),
    ] = Side.over,
    logs: Annotated[
        bool, typer.Option("--logs", help="Give the networks logarithms of inputs and target.")
    ] = False,
    pca: Annotated[
        bool, typer.Option("--pca", help="Give the networks principal components.")
    ] = False,
    kfold_start: Annotated[
        bool, typer.Option("--kfold-start", help="Add k-fold BP and k-fold GA-BP.")
    ] = False,
    hidden: Annotated[
        list[int] | None,
        typer.Option(min=1, max=40, metavar="UNITS", help="A hidden size to try. Repeatable."),
    ] = None,
    network: Annotated[
        str, typer.Option(metavar="NAME", help="The network to save, explain and write out.")
    ] = "GA-BP",
    evaluations: Annotated[
        int, typer.Option(min=200, max=1_000_000, help="What each search for a start may spend.")
    ] = 4000,
    repeats: Annotated[
        int | None,
        typer.Option(
            min=1, max=100, help="Rounds of five folds.", show_default="4, or 2 above 400 rows"
        ),
    ] = None,
    inputs: columns.Inputs = None,
    ignore: columns.Ignore = None,
    keep: columns.Keep = None,
    group: columns.Group = None,
    no_group: columns.NoGroup = False,
    sheet: Sheet = None,
    decimal: Decimal = None,
    encoding: Encoding = None,
    out: columns.Out = Path("results"),
    seed: columns.Seed = 0,
    jobs: columns.FitJobs = CORES,
) -> None:
    """Run the papers' experiment on your table, and write what a paper of your own needs."""
    asked = Columns(target, inputs, ignore, keep, group, no_group, rival)
    source = Source(file, sheet, decimal, encoding)
    table, chosen = asked.read(source)

    from gabp.files.output.update import publish
    from gabp.yours.reports import EXHIBITS, REPORT, check_report_folder, make_report
    from gabp.yours.study import request

    request.check_size(table, chosen)
    offered = request.NETWORKS + (request.KFOLD_NETWORKS if kfold_start else ())
    parameters = asked.parameters(source) | {
        "rivals": as_lines(rival),
        "unsafe": unsafe.value,
        "logs": logs,
        "pca": pca,
        "kfold_start": kfold_start,
        "sizes": hidden or [],
        "network": request.find_network(network, offered),
        "for_print": True,
        "evaluations": evaluations,
        "repeats": repeats or request.usual_repeats(len(chosen.y)),
        "seed": seed,
        "jobs": jobs,
    }
    check_report_folder(out, request.FILES, file)
    with progress_bars() as bars:
        on_cell = partial(bars.cells, "Studying")
        report = make_report("your_study", parameters, "Study", table.path.name, on_cell)
    publish(out, ("study", table.path, table.sheet or "", *chosen.y), report.files)
    others = ", ".join(request.FILES)
    typer.echo(f"{report.summary}\n\nWrote {out / REPORT}, and beside it {others} and {EXHIBITS}.")
