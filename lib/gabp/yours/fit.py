"""``gabp fit``: running the your-data notebook on a user's file, and publishing what it makes."""

from collections.abc import Mapping
from pathlib import Path

from gabp.batch.runner import OnCell
from gabp.files.output.update import publish
from gabp.files.tables.table import Table
from gabp.yours.reports import make_report

MODEL = "model.json"


def fit_table(
    table: Table,
    targets: list[str],
    options: Mapping[str, str | int],
    out: Path,
    on_cell: OnCell | None = None,
) -> str:
    """Fit, write the results to ``out`` only if that succeeds, and return the summary.

    ``options`` are the notebook's parameters besides ``data`` and ``target``.
    """
    parameters = {"data": str(table.path.resolve()), "target": "\n".join(targets), **options}
    report = make_report("your_data", parameters, "Model report", table.path.name, on_cell)
    publish(out, ("fit", table.path, table.sheet or "", *sorted(targets)), report.files)
    return report.summary
