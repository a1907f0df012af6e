"""A notebook's numbered tables and figures: shown under a caption, and saved."""

import re
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd
from IPython.display import HTML, Image, display
from numpy.typing import ArrayLike

from gabp.evaluate.metrics import metrics_of
from gabp.files.output.folders import case_folder
from gabp.files.writing import csv_text, write_file
from gabp.report.description import describe
from gabp.report.provenance import check_provenance
from gabp.report.rendering import Formats, caption_html, has_labels, png, table_html
from gabp.report.style import Plot


def numbered_stem(kind: str, number: int) -> str:
    return f"{kind}_{number:02}"


def exhibit_stem(kind: str, name: int | str) -> str:
    if isinstance(name, int):
        return numbered_stem(kind, name)
    if re.fullmatch(r"[a-z0-9_]+", name):
        return f"extra_{name}"
    raise ValueError(f"Name an exhibit by a number or a lower-case word, not {name!r}.")


class Exhibits:
    """Shows each exhibit of a case, and saves it in ``output_dir/figures/<case>/``.

    An exhibit is named by the paper's number or, if it is our addition, by a word, which gives
    ``extra_<word>``. ``data`` lists the kinds of rows that it rests on; "supplied" is for a user's.
    """

    def __init__(self, case: str, output_dir: str | Path) -> None:
        self.folder = case_folder(case, output_dir)
        self._captions: dict[str, dict[str, str]] = {}

    def table(
        self,
        name: int | str,
        table: pd.DataFrame,
        caption: str,
        data: str,
        formats: Formats = ".4g",
        rows: int | None = None,
    ) -> None:
        """Show a table, or only its first ``rows``, and save all of it."""
        stem, heading = self._caption("table", name, caption, data)
        self._save_numbers(stem, table)
        rest = ""
        if rows is not None and len(table) > rows:
            rest = f"<p>The first {rows} of {len(table)} rows; {stem}.csv has them all.</p>"
        display(HTML(heading + table_html(table.iloc[:rows], formats) + rest))

    def figure(self, name: int | str, plot: Plot, caption: str, data: str = "") -> None:
        """Show a figure, and save it with the numbers that it plots."""
        stem, heading = self._caption("figure", name, f"{caption} {plot.note}".strip(), data)
        picture = png(plot.figure)
        write_file(self.folder / f"{stem}.png", picture)
        if plot.numbers is not None:
            self._save_numbers(stem, plot.numbers)
        display(Image(picture, alt=f"{caption} {describe(plot.figure)}".strip()), HTML(heading))

    def metrics(
        self, actual: pd.Series | pd.DataFrame, predictions: Mapping[str, ArrayLike]
    ) -> None:
        """Save each model's 13 metrics on the test rows as ``metrics.csv``, which sweeps gather."""
        truth = pd.DataFrame(actual)
        rows = [
            (output, model, metric, value)
            for model, predicted in predictions.items()
            for output, column in zip(
                truth, np.reshape(np.asarray(predicted), truth.shape).T, strict=True
            )
            for metric, value in metrics_of(truth[output], column).items()
        ]
        self._save_numbers(
            "metrics", pd.DataFrame(rows, columns=["output", "model", "metric", "value"])
        )

    def _caption(self, kind: str, name: int | str, caption: str, data: str) -> tuple[str, str]:
        """Record the caption. Return the exhibit's file name and the caption as HTML."""
        stem = exhibit_stem(kind, name)
        title = f"{kind.capitalize()} {name}" if isinstance(name, int) else f"Our {kind}"
        entry = {"title": title, "caption": caption, "data": check_provenance(data)}
        self._captions[stem] = {"exhibit": stem, "kind": kind, **entry}
        write_file(self.folder / "captions.csv", csv_text(pd.DataFrame(self._captions.values())))
        return stem, caption_html(**entry)

    def _save_numbers(self, stem: str, table: pd.DataFrame) -> None:
        flat = table.set_axis(
            [" ".join(map(str, c)).strip() if isinstance(c, tuple) else c for c in table], axis=1
        )
        if has_labels(table):
            names = [name or f"row{level or ''}" for level, name in enumerate(table.index.names)]
            flat = flat.reset_index(names=names, allow_duplicates=True)
        write_file(self.folder / f"{stem}.csv", csv_text(flat, "%.8g"))
