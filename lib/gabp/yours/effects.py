"""Which way each input pushes a model's prediction, and how far."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from gabp.auto.encoding import category
from gabp.yours.companions import companions, in_step, some_rows

POINTS, MOST_ROWS, MOST_CATEGORIES, MAIN_INPUTS = 15, 100, 8, 12
#: A curve that turns back by less than this share of its span still counts as going one way.
SMALL_TURN = 0.1
#: The direction of an effect that is below this share of the largest is mostly chance.
SLIGHT = 0.02
#: For each target, the curve of each input.
Effects = dict[str, dict[str, pd.Series]]


def categories(column: pd.Series) -> list:
    """Return one spelling of each of a text column's categories, the commonest first."""
    known = column.dropna()
    spellings = known.groupby(known.map(category).to_numpy())
    commonest = spellings.size().sort_values(ascending=False, kind="stable").index
    return spellings.first()[commonest].tolist()


def values_to_try(column: pd.Series) -> list:
    """Return the commonest categories, or numbers that cover the central 90 % of a column.

    A column of few different numbers, such as a count of bars, gives just those.

    >>> values_to_try(pd.Series([2, 4, None, 3, 2])), values_to_try(pd.Series(["b", "A", "a"]))
    ([2.0, 3.0, 4.0], ['A', 'b'])
    """
    if not pd.api.types.is_numeric_dtype(column):
        return categories(column)[:MOST_CATEGORIES]
    known = column.dropna()
    if known.nunique() <= POINTS:
        return sorted(known.unique().tolist())
    low, high = known.quantile([0.05, 0.95])
    if low == high:  # nearly every row has one value, such as no fibres
        low, high = known.min(), known.max()
    return np.linspace(low, high, POINTS).tolist()


def effect_curves(
    model: Any, X: pd.DataFrame, inputs: Iterable[str], seed: int = 0
) -> dict[str, pd.DataFrame]:
    """Return each input's partial dependence, with a row for each value and a column for a target.

    It is the mean prediction for the table's rows, with that input set to the value in all of them.
    Its `companions` move in step with it. Left behind, as by scikit-learn's function, they would
    make rows that cannot exist, such as a beam that is narrower than its stirrups.
    """
    rows, curves = some_rows(X, MOST_ROWS, seed), {}
    close_to = companions(X)
    for name in inputs:
        values = values_to_try(X[name])
        trial = rows.iloc[np.tile(np.arange(len(rows)), len(values))].reset_index(drop=True)
        trial[name] = np.repeat(values, len(rows))
        for other, correlation in close_to[name].items():
            trial[other] = np.repeat(in_step(values, X[name], X[other], correlation > 0), len(rows))
        predicted = np.reshape(model.predict(trial), (len(values), len(rows), -1))
        curves[name] = pd.DataFrame(predicted.mean(axis=1), pd.Index(values, name="value"))
    return curves


def course(curve: pd.Series) -> str:
    """Say in a few words which way a curve goes.

    >>> [course(pd.Series(values)) for values in ([1, 2, 4], [3, 5, 1], [1, 3, 0, 2])]
    ['rises', 'rises, then falls', 'rises and falls']
    """
    span = curve.max() - curve.min()
    if not pd.api.types.is_numeric_dtype(curve.index):
        return f"highest for {curve.idxmax()}, lowest for {curve.idxmin()}"

    def rises(part: pd.Series) -> bool:
        return bool((part.cummax() - part).max() <= SMALL_TURN * span)

    if rises(curve):
        return "rises"
    if rises(-curve):
        return "falls"
    for signed, words in (curve, "rises, then falls"), (-curve, "falls, then rises"):
        peak = int(np.argmax(signed))
        if rises(signed.iloc[: peak + 1]) and rises(-signed.iloc[peak:]):
            return words
    return "rises and falls"


def by_span(curves: Mapping[str, pd.Series]) -> dict[str, pd.Series]:
    """Put the largest effect first."""
    return dict(sorted(curves.items(), key=lambda item: item[1].min() - item[1].max()))


def main_effects(model: Any, X: pd.DataFrame, importance: pd.DataFrame, seed: int) -> Effects:
    """Return the curves of the inputs that matter most to any target.

    ``importance`` has a row for each input, and a column for each of the model's targets.
    """
    inputs = importance.max(axis="columns").nlargest(MAIN_INPUTS).index
    curves = effect_curves(model, X, inputs, seed)
    return {
        str(target): by_span({name: curve.iloc[:, k] for name, curve in curves.items()})
        for k, target in enumerate(importance.columns)
    }


def effect_table(effects: Effects) -> pd.DataFrame:
    """Return each curve's course, and its span in the target's units."""
    rows = []
    for target, curves in effects.items():
        spans = {name: curve.max() - curve.min() for name, curve in curves.items()}
        for name, span in spans.items():
            slight = span <= SLIGHT * max(spans.values())
            rows.append((target, name, "about level" if slight else course(curves[name]), span))
    table = pd.DataFrame(rows, columns=["target", "input", "prediction", "span"])
    return table.set_index(["target", "input"])
