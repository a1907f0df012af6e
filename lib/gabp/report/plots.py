"""General plots. Each returns the figure together with the numbers that it shows.

Where a plot takes ``tables``, one DataFrame gives one panel, and a dictionary gives a titled panel
for each entry. A label can then be a list, with one for each panel, and ``same_scale`` gives
all panels one range of values.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from gabp.report.rendering import format_number
from gabp.report.style import BLUE, INK, MARKERS, Plot, colours, panels, shared_legend

Tables: TypeAlias = pd.DataFrame | Mapping[str, pd.DataFrame]
Label = str | Sequence[str]
Size = tuple[float, float] | None
TRUE_VALUES = ("measured", "actual")


def _named(tables: Tables) -> dict[str, pd.DataFrame]:
    return {"": tables} if isinstance(tables, pd.DataFrame) else dict(tables)


def _each(
    axes: list[Axes], tables: Tables, x_label: Label, y_label: Label
) -> Iterator[tuple[Axes, str, pd.DataFrame]]:
    """Title and label each panel, and hand it over with its table."""
    for k, (title, table) in enumerate(_named(tables).items()):
        x, y = (label if isinstance(label, str) else label[k] for label in (x_label, y_label))
        axes[k].set(title=title, xlabel=x, ylabel=y)
        yield axes[k], title, table


def _finish(figure: Figure, tables: Tables) -> Plot:
    shared_legend(figure)
    if isinstance(tables, pd.DataFrame):
        return Plot(figure, tables)
    return Plot(figure, pd.concat(tables, names=["panel"]))


def _name_rows(axes: Axes, names: pd.Index) -> None:
    axes.set_yticks(range(len(names)), [str(name) for name in names])
    axes.invert_yaxis()
    axes.grid(axis="y", visible=False)


def jitter(count: int, width: float) -> np.ndarray:
    """Return offsets that spread dots evenly over a width, the same in every run."""
    return (np.arange(count) * 0.618 % 1 - 0.5) * width


def log_axis(axes: Axes, which: str) -> None:
    """Make the "x" or "y" axis logarithmic, with plain numbers for labels."""
    axes.set(**{f"{which}scale": "log"})
    axis = getattr(axes, f"{which}axis")
    axis.set_major_formatter("{x:g}")
    widest = 60 if which == "x" else 200  # labels need less room one above another

    def minor_label(value: float, _position: int) -> str:
        low, high = sorted(axis.get_view_interval())
        first_digit = f"{value:.0e}"[0]
        if high < 2 * low:
            labelled = True
        elif high < 5 * low:
            labelled = first_digit in "23456789"
        else:
            labelled = high < widest * low and first_digit in "25"
        return f"{value:g}" if labelled else ""

    axis.set_minor_formatter(minor_label)


def lines(
    tables: Tables,
    x_label: Label,
    y_label: Label,
    *,
    log: bool = False,
    marks: Mapping[str, float] | None = None,
    same_scale: bool = False,
    columns: int = 2,
    size: Size = None,
) -> Plot:
    """Draw each column against the index. ``marks`` are labelled horizontal lines."""
    figure, axes = panels(len(_named(tables)), columns, size)
    names = list(dict.fromkeys(name for table in _named(tables).values() for name in table))
    for ax, _, table in _each(axes, tables, x_label, y_label):
        for name, series in table.items():
            k, series = names.index(name), series.dropna()
            (line,) = ax.plot(
                series.index,
                series,
                label=str(name),
                color=colours(names)[k],
                marker=MARKERS[k % len(MARKERS)] if len(table) <= 90 else None,
                markersize=4 if len(table) <= 30 else 2.8,
                linewidth=0.9 if 30 < len(table) <= 90 else 1.4,
            )
            if name in TRUE_VALUES:  # wider and with rings, to show around the predictions on top
                line.set(linewidth=2.2, markersize=line.get_markersize() + 3, mfc="white", mew=1.2)
        for (label, level), dashes in zip((marks or {}).items(), ("--", ":", "-."), strict=False):
            ax.axhline(level, color=INK, linestyle=dashes, linewidth=0.9, label=label)
        if same_scale and ax is not axes[0]:
            ax.sharey(axes[0])
            ax.autoscale_view()
        if log:
            log_axis(ax, "y")
        if pd.api.types.is_integer_dtype(table.index):
            ax.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
    return _finish(figure, tables)


def parity(
    tables: Tables, label: Label, *, log: bool = False, columns: int = 3, size: Size = None
) -> Plot:
    """Draw every other column against the first, the true values, with the line of equality."""
    labels = [label] * len(_named(tables)) if isinstance(label, str) else label
    side = 3.8 if len(labels) == 1 else 3.1
    figure, axes = panels(len(labels), columns, size or (side, side))
    names = list(dict.fromkeys(n for table in _named(tables).values() for n in table.columns[1:]))
    for k, (ax, _, table) in enumerate(_each(axes, tables, "", "")):
        truth = table.iloc[:, 0]
        for name in table.columns[1:]:
            n = names.index(name)
            style: dict[str, Any] = {
                "color": colours(names)[n],
                "marker": MARKERS[n % len(MARKERS)],
                "alpha": 0.75,
            }
            ax.plot(truth, table[name], linestyle="none", label=str(name), mew=0, **style)
        ends = [table.min().min(), table.max().max()]
        ax.plot(ends, ends, color=INK, linewidth=0.8, zorder=1)
        ax.set(
            xlabel=f"{str(truth.name).capitalize()} {labels[k]}", ylabel=f"Predicted {labels[k]}"
        )
        if log:
            log_axis(ax, "x")
            log_axis(ax, "y")
    return _finish(figure, tables)


def bars(
    tables: Tables, label: Label, *, decimals: int = 2, columns: int = 2, size: Size = None
) -> Plot:
    """Draw horizontal bars with their values: a group for each row, a colour for each column."""
    bar_count = max(table.size for table in _named(tables).values())
    width = 6.8 if len(_named(tables)) == 1 or columns == 1 else 9 / min(columns, len(tables))
    figure, axes = panels(len(_named(tables)), columns, size or (width, 1.1 + 0.21 * bar_count))
    for ax, _, table in _each(axes, tables, label, ""):
        height = 0.8 / table.shape[1]
        for k, (name, series) in enumerate(table.items()):
            positions = np.arange(len(table)) - 0.4 + height * (k + 0.5)
            drawn = ax.barh(positions, series, height, label=str(name), color=colours(table)[k])
            ax.bar_label(drawn, fmt=f"{{:z.{decimals}f}}", padding=2, fontsize=8)
        ax.margins(x=0.15)
        _name_rows(ax, table.index)
    return _finish(figure, tables)


def model_bars(scores: pd.DataFrame, labels: Mapping[str, str], missing: str = "") -> Plot:
    """Draw a panel for each labelled column, with a bar in its own colour for each row's model.

    The words ``missing`` stand in place of a bar that has no value.
    """
    size = (6.0 if len(labels) == 1 else 4.2, 0.7 + 0.28 * len(scores))
    figure, axes = panels(len(labels), 2, size)
    for ax, (column, label) in zip(axes, labels.items(), strict=True):
        drawn = ax.barh(range(len(scores)), scores[column], color=colours(scores.index))
        ax.set_xlabel(label)
        ax.bar_label(drawn, fmt=lambda value: format_number(value, ".3g"), padding=2, fontsize=8)
        ax.margins(x=0.15)
        _name_rows(ax, scores.index)
        if missing:
            ax.set_ylim(len(scores) - 0.4, -0.6)  # rows with no bar would fall off the ends
            for row in np.flatnonzero(scores[column].isna()).tolist():
                ax.text(0.01, row, missing, va="center", transform=ax.get_yaxis_transform())
    return Plot(figure, scores[list(labels)])


def spread(
    tables: Tables,
    label: Label,
    *,
    paper: Mapping[str, float] | None = None,
    log: bool = False,
    same_scale: bool = False,
    columns: int = 2,
) -> Plot:
    """Draw each column's values over seeds as dots, with their median and central 90 %.

    ``paper`` gives printed values to mark, by column.
    """
    row_count = max(table.shape[1] for table in _named(tables).values())
    width = 6.8 if len(_named(tables)) == 1 or columns == 1 else 9.3 / min(columns, len(tables))
    figure, axes = panels(len(_named(tables)), columns, (width, 1.3 + 0.36 * row_count))
    for ax, _, table in _each(axes, tables, label, ""):
        offsets = jitter(len(table), 0.45)
        for k, (name, series) in enumerate(table.items()):
            low, median, high = series.quantile([0.05, 0.5, 0.95])
            colour = colours(table)[k]
            ax.barh(k, high - low, 0.6, low, color=colour, alpha=0.18)
            ax.plot(series, k + offsets, "o", color=colour, markersize=3.2, mew=0)
            ax.plot([median] * 2, [k - 0.34, k + 0.34], color=INK, label="median")
            if paper and name in paper:
                ax.plot(paper[name], k, "*", color=INK, mfc="white", markersize=12, label="paper")
        ax.use_sticky_edges = False
        _name_rows(ax, table.columns)
        if same_scale and ax is not axes[0]:
            ax.sharex(axes[0])
            ax.autoscale_view()
        if log:
            log_axis(ax, "x")
    return _finish(figure, tables)


def histograms(table: pd.DataFrame, count_label: str, columns: int = 4) -> Plot:
    """Draw the distribution of each column."""
    figure, axes = panels(table.shape[1], columns, (2.3, 1.9))
    counted = {}
    for ax, (name, series) in zip(axes, table.items(), strict=True):
        counts, edges = np.histogram(series, bins=12)
        ax.bar(edges[:-1], counts, np.diff(edges), align="edge", color=BLUE, edgecolor="white")
        ax.set(xlabel=str(name), ylabel=count_label)
        counted[name] = pd.DataFrame({"from": edges[:-1], "to": edges[1:], "count": counts})
    return Plot(figure, pd.concat(counted, names=["variable", "bin"]))
