"""``gabp predict``."""

from pathlib import Path
from typing import Annotated

import typer

from gabp.cli.options import Decimal, Encoding, File, Sheet


def predict(
    model: Annotated[
        Path, typer.Argument(metavar="MODEL", help="A model file, as gabp fit writes.")
    ],
    file: File,
    out: Annotated[
        Path | None, typer.Option(help="The CSV file to write.", show_default="standard output")
    ] = None,
    level: Annotated[float, typer.Option(help="The share of rows to fall in the interval.")] = 0.9,
    sheet: Sheet = None,
    decimal: Decimal = None,
    encoding: Encoding = None,
) -> None:
    """Add a saved model's prediction, its interval and a range check to each row of a table."""
    from gabp.files.models import load_model
    from gabp.files.output.checks import check_csv_file
    from gabp.files.output.update import publish_file
    from gabp.files.tables.table import Table
    from gabp.files.writing import csv_text, refuse_overwrite
    from gabp.yours.model_columns import input_names
    from gabp.yours.prediction import predict_table

    if out is not None:
        refuse_overwrite(out, model, file)
        check_csv_file(out)
    fitted = load_model(model)
    inputs = input_names(fitted)
    table = Table(file, sheet, decimal=decimal, encoding=encoding, wanted=inputs)
    rows, failed = predict_table(fitted, table, level)
    content = csv_text(rows).encode()
    if out is None:
        typer.echo(content, nl=False)  # as bytes, so UTF-8 whatever the locale
    elif failed < len(rows):  # a table of refusals must not replace earlier predictions
        publish_file(out, ("predict", model, file, table.sheet or ""), content)
    outside = rows.iloc[:, -2].sum()
    tally = f"Predicted {len(rows) - failed:,} of {len(rows):,} rows"
    for line in *table.notes, f"{tally}, {outside:,} of them outside the training range.":
        typer.echo(line, err=True)
    if failed == len(rows):
        raise ValueError(
            f"No row could be predicted. Row {table.row_numbers[0]} was {rows.iloc[0, -1]}."
        )
