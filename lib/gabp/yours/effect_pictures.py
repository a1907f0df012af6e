"""The figures of what a model has learnt."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from gabp.report.style import GREY, INK, Plot, panels
from gabp.yours.companions import companions, some_rows
from gabp.yours.labels import brief_labels, key, short

MOST_PANELS, MOST_TICKS = 12, 300


def effect_panels(
    curves: Mapping[str, pd.DataFrame], X: pd.DataFrame, target: str, colour: str
) -> Plot:
    """Draw a panel for each input, all on one scale, with a tick for each row's value.

    A curve is a table's first column. Two more columns are the edges of a band around it.
    """
    shown = dict(list(curves.items())[:MOST_PANELS])
    labels = brief_labels(X.columns, "Input", 24)
    target_label = brief_labels([target], "Target", 60)
    columns = 4 if len(shown) in (4, 7, 8) or len(shown) > 9 else 3
    figure, axes = panels(len(shown), columns, (2.2, 1.9 if len(shown) > columns else 2.6))
    explained = target_label | {name: labels[name] for name in shown}
    close_to = companions(X)
    for number, (ax, (name, curve)) in enumerate(zip(axes, shown.items(), strict=True)):
        if pd.api.types.is_numeric_dtype(X[name]):
            _draw_curve(ax, curve, some_rows(X[[name]], MOST_TICKS)[name], colour)
        else:
            explained |= _draw_categories(ax, curve, colour)
        moved = [labels[other] for other in close_to[name]]
        explained |= {other: labels[other] for other in list(close_to[name])[:1]}
        others = f" and {len(moved) - 1} more" if len(moved) > 1 else ""
        ax.set_xlabel(f"{labels[name]},\nwith {moved[0]}{others}" if moved else labels[name])
        if number:
            ax.sharey(axes[0])
        ax.tick_params(labelleft=number % columns == 0)
    axes[0].autoscale_view(scalex=False)
    axes[0].margins(y=0.12)
    figure.supylabel(short(f"Mean predicted {target_label[target]}", 40), fontsize=9)
    note = key(explained)
    if X.shape[1] > len(shown):
        note = f"The main {len(shown)} of {X.shape[1]} inputs are shown. {note}"
    return Plot(figure, pd.concat(curves, names=["input"]), note)


def _draw_curve(ax: Axes, curve: pd.DataFrame, values: pd.Series, colour: str) -> None:
    if curve.shape[1] == 3:
        edges = curve.iloc[:, 1], curve.iloc[:, 2]
        ax.fill_between(curve.index, *edges, color=GREY, alpha=0.25, linewidth=0)
    ax.plot(curve.index, curve.iloc[:, 0], color=colour, marker="o" if len(curve) < 8 else None)
    ticks = values[values.between(curve.index[0], curve.index[-1])]
    at_foot = ax.get_xaxis_transform()
    ax.plot(ticks, np.full(len(ticks), 0.03), "|", color=INK, alpha=0.35, transform=at_foot)
    ax.locator_params(axis="x", nbins=3)


def _draw_categories(ax: Axes, curve: pd.DataFrame, colour: str) -> dict[str, str]:
    labels, places = brief_labels(map(str, curve.index), "Category", 12), range(len(curve))
    if curve.shape[1] == 3:
        edges = curve.iloc[:, 1], curve.iloc[:, 2]
        ax.vlines(places, *edges, color=GREY, alpha=0.25, linewidth=7)
    ax.plot(places, curve.iloc[:, 0], "o", color=colour)
    ax.set_xticks(places, labels.values(), rotation=45, ha="right", rotation_mode="anchor")
    ax.set_xlim(-0.6, len(curve) - 0.4)
    return labels
