"""The study's own figures. None needs colour to be read."""

import numpy as np
import pandas as pd

from gabp.report import plots
from gabp.report.style import GREY, INK, Plot, colours, panels
from gabp.yours.effect_pictures import effect_panels
from gabp.yours.labels import brief_labels, key
from gabp.yours.study.results import Results

MOST_VARIABLES, MOST_PANELS = 16, 6


def correlation_grid(correlations: pd.DataFrame) -> Plot:
    """Print each correlation in a cell that is darker the stronger it is. The target is last."""
    strongest = correlations.iloc[:, -1].abs().fillna(0).nlargest(MOST_VARIABLES, keep="last")
    names = [name for name in correlations.index if name in strongest.index]
    shown, labels = correlations.loc[names, names], brief_labels(names, "Variable", 22)
    side = max(1.4 + 0.42 * len(names), 3.2)
    figure, (ax,) = panels(size=(side, 0.8 * side))
    lower = shown.where(np.tri(len(names), dtype=bool))
    ax.pcolormesh(lower.abs(), cmap="Blues", vmin=0, vmax=1.1, edgecolors="white", linewidth=1)
    for (row, column), value in np.ndenumerate(lower):
        if not np.isnan(value):
            ink = "white" if abs(value) > 0.62 else INK
            place = column + 0.5, row + 0.5
            ax.text(*place, f"{value:z.2f}", ha="center", va="center", size=7.5, color=ink)
    middles = np.arange(len(names)) + 0.5
    ax.set_xticks(middles, labels.values(), rotation=45, ha="right", rotation_mode="anchor")
    ax.set_yticks(middles, labels.values())
    ax.invert_yaxis()
    ax.grid(visible=False)
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)
    note = key(labels)
    if len(names) < len(correlations):
        note = f"Only the inputs that follow the target most closely are shown. {note}"
    return Plot(figure, correlations, note)


def size_curve(errors: pd.Series, target: str) -> Plot:
    label = brief_labels([target], "Target", 22)
    plot = plots.lines(
        errors.to_frame("BP"), "Hidden units", f"RMSE of {label[target]}", size=(4.5, 2.5)
    )
    plot.figure.axes[0].set_xticks(errors.index)
    return plot._replace(note=key(label))


def split_spread(results: Results) -> Plot:
    """Draw each model's test RMSE on every split."""
    errors = results.split_errors(list(results.scores.index))
    labels = brief_labels(errors.columns, "Rival")
    target = brief_labels([str(results.measured.name)], "Target")
    quantity = f"Test RMSE of {next(iter(target.values()))}"
    plot = plots.spread(errors.rename(columns=labels), quantity, log=bool(errors.min().min() > 0))
    plot.figure.set_size_inches(5.2, 0.7 + 0.24 * errors.shape[1])
    return Plot(plot.figure, errors, key(labels | target))


def parity_panels(results: Results, names: list[str]) -> Plot:
    """Draw the first repeat's held-out predictions against the measured values, on one scale."""
    table = results.repeats[0][list(dict.fromkeys(names))[:MOST_PANELS]]
    measured = results.measured[table.index]
    labels = brief_labels(table.columns, "Rival", 24)
    target = brief_labels([str(measured.name)], "Target", 20)
    quantity = next(iter(target.values()))
    figure, axes = panels(table.shape[1], 2 if table.shape[1] == 4 else 3, (2.8, 2.8))
    for ax, name, colour in zip(axes, table, colours(table), strict=True):
        ax.plot(measured, table[name], "o", color=colour, alpha=0.6, markersize=3, mew=0)
        ax.axline((measured.mean(), measured.mean()), slope=1, color=INK, linewidth=0.8)
        ax.set(title=labels[name], xlabel=f"Measured {quantity}", ylabel=f"Predicted {quantity}")
        ax.locator_params(nbins=4)
    low = min(min(*ax.get_xlim(), *ax.get_ylim()) for ax in axes)
    high = max(max(*ax.get_xlim(), *ax.get_ylim()) for ax in axes)
    for ax in axes:
        ax.set(xlim=(low, high), ylim=(low, high))
    numbers = pd.concat([measured.rename("measured"), table], axis="columns")
    return Plot(figure, numbers, key(labels | target))


def network_effects(curves: dict[str, pd.DataFrame], results: Results) -> Plot:
    name = next(iter(curves.values())).columns[0]
    return effect_panels(curves, results.study.X, str(results.measured.name), colours([name])[0])


def shap_rows(values: pd.DataFrame, X: pd.DataFrame, target: str) -> Plot:
    """Draw a row of dots for each input, the most influential first, shaded by the input's rank."""
    names = values.abs().mean().round(9).nlargest(MOST_VARIABLES).index
    labels, target_label = brief_labels(X.columns, "Input"), brief_labels([target], "Target", 20)
    figure, (ax,) = panels(size=(5.4, 1.3 + 0.26 * len(names)))
    offsets = plots.jitter(len(values), 0.6)
    ranks = X.select_dtypes("number").rank(pct=True).reindex(values.index, columns=names)
    for row, name in enumerate(names):
        ranked = ranks[name].notna().to_numpy()
        x, y = values[name].to_numpy(), row + offsets
        shades = ranks[name][ranked]
        dots = ax.scatter(x[ranked], y[ranked], 9, shades, cmap="viridis_r", vmin=0, vmax=1, lw=0)
        ax.plot(x[~ranked], y[~ranked], "x", color=GREY, markersize=3, mew=0.7)
    ax.axvline(0, color=INK, linewidth=0.8, zorder=0.9)
    ax.set_yticks(range(len(names)), [labels[name] for name in names])
    ax.set_ylim(len(names) - 0.4, -0.6)
    ax.grid(axis="y", visible=False)
    ax.set_xlabel(f"SHAP value: change in {target_label[target]}")
    scale = figure.colorbar(dots, ax=ax, aspect=30)
    scale.set_ticks([0, 1], labels=["low", "high"])
    scale.set_label("The input's value", labelpad=-14)
    note = key({name: labels[name] for name in names} | target_label)
    if ranks.isna().any(axis=None):
        note = f"A cross is a category or a gap. {note}"
    return Plot(figure, values, note)
