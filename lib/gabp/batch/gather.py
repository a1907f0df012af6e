"""A sweep's runs as one tidy table, and a summary plot."""

from pathlib import Path

import pandas as pd

from gabp.batch.outputs import read_outputs
from gabp.batch.sweep import Run
from gabp.files.output.update import publish
from gabp.files.writing import csv_text
from gabp.report.claims import VERDICTS
from gabp.report.rendering import png
from gabp.report.style import (
    GREEN,
    GREY,
    MARKERS,
    ORANGE,
    SKY,
    VERMILION,
    Plot,
    colours,
    panels,
    shared_legend,
)

TABLE, PICTURE = "sweep.csv", "sweep.png"
COLUMNS = ["kind", "item", "name", "model", "value", "paper", "here", "verdict", "note"]
MOST_PLOTTED = 60


def _rows(case: str, run: Run) -> pd.DataFrame:
    if run.error:
        return pd.DataFrame({"kind": ["failure"], "note": [run.error]})
    metrics = read_outputs(run.folder, "metrics", [case]).assign(kind="metric")
    claims = read_outputs(run.folder, "claims", [case]).assign(kind="claim")
    conclusions = read_outputs(run.folder, "conclusions", [case]).assign(kind="conclusion")
    return pd.concat(
        [
            metrics.rename(columns={"output": "item", "metric": "name"}),
            claims.rename(columns={"claim": "name"}),
            conclusions.rename(columns={"conclusion": "name", "depends_on": "note"}),
        ]
    )


def _settings(run: Run) -> dict[str, object]:
    """Return the run's parameters, one to a cell, under names that no other column has."""
    cells: dict[str, object] = {}
    for name, value in run.parameters.items():
        column = f"parameter_{name}" if name in ("run", *COLUMNS) else name
        cells[column] = value if isinstance(value, int | float | str) else repr(value)
    return cells


def gather(case: str, runs: list[Run]) -> pd.DataFrame:
    """Return a row for each metric, claim, conclusion and failure, after the run's parameters."""
    tables = [
        _rows(case, run).reindex(columns=COLUMNS).assign(run=run.folder.name, **_settings(run))
        for run in runs
    ]
    return pd.concat(tables, ignore_index=True)[["run", *_settings(runs[0]), *COLUMNS]]


def summary_plot(table: pd.DataFrame, runs: list[Run]) -> Plot:
    """Draw each run's test RMSE by model, for the first output, beside its count of verdicts."""
    runs = runs[:MOST_PLOTTED]
    names = [run.folder.name for run in runs]
    rmse = table[(table["kind"] == "metric") & (table["name"] == "RMSE")]
    output = next(iter(rmse["item"]), "")
    rmse = rmse[rmse["item"] == output].astype({"value": float})
    figure, (errors, verdicts) = panels(2, size=(4.8, 1.7 + 0.26 * len(runs)))

    models = list(rmse["model"].unique())
    for k, (model, colour) in enumerate(zip(models, colours(models), strict=True)):
        values = rmse[rmse["model"] == model].set_index("run")["value"].reindex(names)
        errors.plot(values, range(len(runs)), MARKERS[k % len(MARKERS)], color=colour, label=model)
    labels = [
        ", ".join(f"{name}={Path(str(value)).name}" for name, value in run.parameters.items())
        + (" (failed)" if run.error else "")
        for run in runs
    ]
    errors.locator_params(axis="x", nbins=5)
    errors.set_yticks(range(len(runs)), labels)
    errors.set(xlabel=f"Test RMSE, {output}", ylim=(len(runs) - 0.5, -0.5))
    if len(table["run"].unique()) > len(runs):
        errors.set_title(f"The first {len(runs)} runs")

    claims = table[table["kind"] == "claim"]
    left = pd.Series(0, index=names)
    for verdict, colour in zip(VERDICTS, (GREEN, SKY, ORANGE, GREY, VERMILION), strict=True):
        count = (
            claims.loc[claims["verdict"] == verdict, "run"]
            .value_counts()
            .reindex(names, fill_value=0)
        )
        verdicts.barh(range(len(runs)), count, left=left, color=colour, alpha=0.7, label=verdict)
        left += count
    verdicts.set(xlabel="Claims", yticks=[], ylim=errors.get_ylim())
    shared_legend(figure)
    return Plot(figure)


def write_summary(case: str, runs: list[Run], out: Path) -> None:
    table = gather(case, runs)
    picture = png(summary_plot(table, runs).figure)
    publish(out, ("sweep", case), {TABLE: csv_text(table).encode(), PICTURE: picture})
