"""``gabp fit``."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from gabp.cli.options import CORES, Decimal, Encoding, File, Sheet
from gabp.cli.progress import progress_bars


def _column(*flags: str, text: str) -> Any:
    return typer.Option(*flags, metavar="COLUMN", help=text)


def fit(
    file: File,
    target: Annotated[list[str], _column(text="What to predict. Repeat it for several.")],
    inputs: Annotated[
        list[str] | None, _column("--input", text="Use only these inputs. Repeat it for each.")
    ] = None,
    ignore: Annotated[list[str] | None, _column(text="Leave a column out. Repeatable.")] = None,
    keep: Annotated[
        list[str] | None, _column(text="Use a column that would be left out. Repeatable.")
    ] = None,
    group: Annotated[
        str | None, _column(text="Hold out whole groups. By default, a column such as Study.")
    ] = None,
    no_group: Annotated[
        bool, typer.Option("--no-group", help="Do not look for series or replicates to hold out.")
    ] = False,
    sheet: Sheet = None,
    decimal: Decimal = None,
    encoding: Encoding = None,
    out: Annotated[Path, typer.Option(help="The folder to write to.")] = Path("results"),
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1, help="For folds and starts.")] = 0,
    jobs: Annotated[
        int, typer.Option(min=1, help="Models to fit at once.", show_default="all cores")
    ] = CORES,
) -> None:
    """Fit a model to your table, check it against eight others, and save it with a report."""
    from gabp.files.tables.cells import tidy
    from gabp.files.tables.table import Table
    from gabp.yours.selection import select

    # The notebook repeats this, but a fault is reported sooner than a kernel can start.
    table = Table(file, sheet, decimal=decimal, encoding=encoding, wanted=target)
    study = select(table, target, inputs or (), ignore or (), keep or (), group or "", not no_group)

    from gabp.yours.fit import MODEL, fit_table
    from gabp.yours.reports import NOTEBOOK, REPORT, check_report_folder

    check_report_folder(out, [MODEL], file)
    lists = {"inputs": inputs, "ignore": ignore, "keep": keep}
    texts = {"group": group, "sheet": table.sheet, "decimal": decimal, "encoding": encoding}
    options: dict[str, str | int] = {"seed": seed, "jobs": jobs, "find_groups": not no_group}
    options |= {name: "\n".join(map(tidy, names or [])) for name, names in lists.items()}
    options |= {name: text or "" for name, text in texts.items()}
    with progress_bars() as update:
        summary = fit_table(table, list(study.y), options, out, partial(update, "Fitting"))
    typer.echo(f"{summary}\n\nWrote {out / MODEL}, {out / REPORT} and {out / NOTEBOOK}.")
