"""The report's figures."""

import textwrap

import pandas as pd

from gabp.report import plots
from gabp.report.style import COLOURS, INK, Plot, panels
from gabp.yours.checking import HeldOut
from gabp.yours.effect_pictures import effect_panels
from gabp.yours.labels import key, short, stand_ins, width

MOST_INPUTS = 20


def against_actual(held: HeldOut) -> Plot:
    """For each target, Auto's predictions against the actual values, and its residuals."""
    y, tables = held.study.y, {}
    figure, axes = panels(2 * y.shape[1], 2, (4.3, 3.4))
    labels = stand_ins(y.columns, "Target")
    style: dict = {"color": COLOURS["Auto"], "alpha": 0.7 if len(y) < 2000 else 0.2, "mew": 0}
    for target, left, right in zip(y, axes[::2], axes[1::2], strict=True):
        actual, predicted = y[target], held.predicted["Auto"][target]
        title = labels.get(target, target)
        title = textwrap.fill(title, 50 if width(title) == len(title) else 25, max_lines=2)
        left.plot(actual, predicted, "o", **style)
        left.axline((actual.mean(), actual.mean()), slope=1, color=INK, linewidth=0.8)
        left.set(title=title, xlabel="Actual", ylabel="Predicted")
        right.plot(predicted, actual - predicted, "o", **style)
        right.axhline(0, color=INK, linewidth=0.8)
        right.set(title=title, xlabel="Predicted", ylabel="Residual: actual − predicted")
        for panel in left, right:  # a value of many digits needs room
            panel.locator_params(axis="x", nbins=5)
        tables[target] = pd.DataFrame({"actual": actual, "predicted": predicted})
    return Plot(figure, pd.concat(tables, names=["target"]), key(labels))


def auto_effects(curves: dict[str, pd.Series], X: pd.DataFrame, target: str) -> Plot:
    """One target's effect curves."""
    tables = {name: curve.to_frame("Auto") for name, curve in curves.items()}
    return effect_panels(tables, X, target, COLOURS["Auto"])


def importance_bars(importance: pd.DataFrame) -> Plot:
    """For each target, the inputs that matter most."""
    tables = {}
    targets, inputs = (
        stand_ins(importance.columns, "Target"),
        stand_ins(importance.index, "Input"),
    )
    shown: dict[str, str] = {}
    for number, (target, ratios) in enumerate(importance.items(), start=1):
        title = short(targets.get(target, str(target)))
        if importance.shape[1] > 1:  # two long names may shorten to the same title
            title = f"{number}. {title}"
        largest = ratios.nlargest(MOST_INPUTS)
        shown |= {name: label for name, label in inputs.items() if name in largest.index}
        tables[title] = largest.rename(inputs).rename(str).rename(short).to_frame("Auto")
    label = "RMSE with the input shuffled, over RMSE without"
    figure = plots.bars(tables, label, decimals=1, columns=1).figure
    return Plot(figure, importance, key(targets | shown))
