"""Turning tables into HTML and figures into PNG, the same way on every run."""

import io
import re
from collections.abc import Mapping
from html import escape

import numpy as np
import pandas as pd
from IPython.display import HTML, Image, display
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image as Bitmap

from gabp.evaluate.estimates import Estimate
from gabp.report.description import describe
from gabp.report.style import Plot

DPI = 120
#: A format such as ".2f" for every float, or one for each of some columns.
Formats = str | Mapping[str, str]


def format_number(value: float, spec: str = ".4g") -> str:
    """Format a number, never as -0 and never with an exponent between 1 and a billion."""
    text = format(value, f"z{spec}")
    if "e+" in text and "g" in spec and abs(value) < 1e9:
        return f"{float(text):.0f}"
    return text


def estimate_text(estimate: Estimate) -> str:
    """Return an estimate with its interval, if it has one.

    >>> estimate_text(Estimate(0.6612, 0.55, 0.8)), estimate_text(Estimate(46.2, 38.1, 1203))
    ('0.66 (0.55 to 0.80)', '46 (38 to 1203)')
    """
    if np.isnan(estimate.value):
        return "no result"
    value, low, high = map(_rounded, (estimate.value, estimate.low, estimate.high))
    return f"{value} ({low} to {high})" if estimate.low < estimate.high else value


def _rounded(value: float) -> str:
    if abs(value) >= 10:
        return format_number(value, ".0f")
    return format_number(value, ".2f" if abs(value) >= 0.1 else ".2g")


def formatted(table: pd.DataFrame, formats: Formats = ".4g") -> pd.DataFrame:
    """Return the table with each cell as text, and missing values as dashes."""

    def text(cell: object, column: object) -> str:
        name = str(column[-1] if isinstance(column, tuple) else column)
        spec = formats if isinstance(formats, str) else formats.get(name, ".4g")
        if pd.isna(cell):
            return "–"
        if isinstance(cell, float | np.floating):
            return format_number(float(cell), spec)
        return str(cell)

    cells = table.astype(object).to_numpy()
    rows = [[text(*pair) for pair in zip(row, table.columns, strict=True)] for row in cells]
    return pd.DataFrame(rows, index=table.index, columns=table.columns, dtype=object)


def table_html(table: pd.DataFrame, formats: Formats = ".4g") -> str:
    """Return the whole table, with its text escaped and missing values as dashes."""
    shown = formatted(table, formats)
    # The two classes keep MathJax from reading a cell's dollar signs as mathematics.
    classes = ["tex2jax_ignore", "mathjax_ignore"]
    html = shown.to_html(index=has_labels(table), border=0, classes=classes)
    return re.sub(r">\s*\n\s*<", "><", html).replace("</tr>", "</tr>\n")  # a line for each row


def beside(paper: pd.DataFrame, here: pd.DataFrame) -> pd.DataFrame:
    """Join two tables, with each of our columns split into "paper" and "here"."""
    joined = pd.concat({"paper": paper, "here": here}, axis=1).swaplevel(axis=1)
    return joined.reindex(columns=pd.MultiIndex.from_product([here.columns, ["paper", "here"]]))


def has_labels(table: pd.DataFrame) -> bool:
    """Whether the index says anything, or only numbers the rows."""
    return any(table.index.names) or not pd.api.types.is_integer_dtype(table.index)


def png(figure: Figure) -> bytes:
    """Return the figure in 256 colours, which is a third of the size and looks the same."""
    figure.set_dpi(DPI)
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    pixels = Bitmap.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
    file = io.BytesIO()
    pixels.quantize(256, method=Bitmap.Quantize.MAXCOVERAGE).save(file, "PNG")
    return file.getvalue()


def show(item: Plot | pd.DataFrame | pd.Series, formats: Formats = ".4g") -> None:
    """Display a plot or a table in a notebook, without saving it as an exhibit."""
    if isinstance(item, Plot):
        picture = png(item.figure)
        display(Image(picture, alt=describe(item.figure)))
        if item.note:
            display(HTML(f"<p>{escape(item.note)}</p>"))
    else:
        display(HTML(table_html(pd.DataFrame(item), formats)))


def caption_html(title: str, caption: str, data: str) -> str:
    origin = f" <em>Data: {escape(data)}.</em>" if data else ""
    return f"<p><strong>{escape(title)}.</strong> {escape(caption)}{origin}</p>"
