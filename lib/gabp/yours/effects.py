"""Which way each input pushes a model's prediction, and how far."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from gabp.auto.encoding import category
from gabp.yours.companions import companions, in_step, some_rows

POINTS, MOST_ROWS, MOST_CATEGORIES = 15, 100, 8
#: A curve that turns back by less than this share of its span still counts as going one way.
SMALL_TURN = 0.1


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
    model: Any, X: pd.DataFrame, inputs: Iterable[str], seed: int = 0, most_rows: int = MOST_ROWS
) -> dict[str, pd.DataFrame]:
    """Return each input's partial dependence, with a row for each value and a column for a target.

    It is the mean prediction for the table's rows, with that input set to the value in all of them.
    Its `companions` move in step with it. Left behind, as by scikit-learn's function, they would
    make rows that cannot exist, such as a beam that is narrower than its stirrups.
    """
    rows, curves = some_rows(X, most_rows, seed), {}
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

    >>> [course(pd.Series(values)) for values in ([1, 2, 4], [3, 5, 1], [1, 3, 0, 2], [2, 2])]
    ['rises', 'rises, then falls', 'rises and falls', 'flat']
    """
    span = curve.max() - curve.min()
    if span <= 1e-9 * curve.abs().max():
        return "flat"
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


def effect_table(curves: dict[str, pd.Series]) -> pd.DataFrame:
    """Return each curve's course and its span in the target's units, with the largest first."""
    rows = {name: (course(curve), curve.max() - curve.min()) for name, curve in curves.items()}
    table = pd.DataFrame.from_dict(rows, orient="index", columns=["prediction", "span"])
    return table.sort_values("span", ascending=False, kind="stable").rename_axis("input")
