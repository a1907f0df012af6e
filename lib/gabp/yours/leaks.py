"""Columns that give the answer away: those worked out from the target, and its predictions.

A formula does not say which of its columns was worked out from the rest. A stress y / (b h) and
the h of a simulated y = b h² both complete one, so other evidence has to tell them apart.
"""

from collections.abc import Collection

import numpy as np
import pandas as pd

from gabp.yours.names import mentions, names_a_prediction, names_a_result
from gabp.yours.relations import (
    Formula,
    find_formula,
    fixes_ratio,
    last_place,
    share_explained,
    straightened,
)

MOST_ROWS = 500
ENOUGH_EVIDENCE = 2


def is_rival(values: pd.Series, target: pd.Series) -> bool:
    """Whether a column is named as a prediction of the target, and behaves as one."""
    if not names_a_prediction(str(values.name), str(target.name)):
        return False
    actual = target[values.notna()]
    if values.nunique() < 3 or actual.nunique() < 3:
        return False
    size, actual_size = values.abs().mean(), actual.abs().mean()
    follows = values.corr(actual, method="spearman") > 0.3
    named_after = mentions(str(values.name), str(target.name))
    return actual_size / 4 < size < 4 * actual_size and (follows or named_after)


def find_derived(
    numbers: pd.DataFrame, target: pd.Series, suspects: Collection[str]
) -> tuple[dict[str, str], list[str]]:
    """Return why each derived column among the ``suspects`` is no input, and the undecided ones.

    The undecided columns give the target exactly, but nothing shows that any came from it.
    """
    name = str(target.name)
    columns = numbers.assign(**{name: target})
    if len(columns) > MOST_ROWS:
        columns = columns.sample(MOST_ROWS, random_state=0)
    columns = columns.dropna(axis=1, how="all")
    places, reasons = columns.apply(last_place), {}
    undecided: list[str] = []
    while formula := find_formula(columns, places[columns.columns], name):
        found = _culprit(formula, columns, name, suspects)
        if found is None:
            undecided = [term for term in numbers if term in formula.terms]
            break
        sources = [name, *(term for term in numbers if term in formula.terms and term != found)]
        reasons[found] = f"it is computed from {', '.join(sources)}"
        columns = columns.drop(columns=found)
    digits = np.log10(columns.abs().where(columns != 0) / places[columns.columns]).median()
    for suspect in suspects:
        if suspect not in columns or suspect in undecided:
            continue
        if names_a_result(suspect, name):
            # Beside an exact formula a result adds nothing, and elsewhere it explains too much.
            telling = bool(undecided) or _explains_scatter(suspect, columns, name)
        else:
            telling = _has_more_digits(suspect, digits, name) and fixes_ratio(
                suspect, columns, name
            )
        if telling and _follows_inputs(suspect, columns.drop(columns=name)):
            reasons[suspect] = f"it seems to be computed from {name} and other inputs"
    return reasons, undecided


def _culprit(
    formula: Formula, columns: pd.DataFrame, target: str, suspects: Collection[str]
) -> str | None:
    """The term of a formula with the most evidence against it, if that is enough."""
    points = {t: _evidence(t, formula, columns, target) for t in formula.terms if t in suspects}
    most = max(points.values(), default=0)
    leaders = [term for term in points if points[term] == most]
    # Weak signs that point two ways show nothing, but a table may well hold two results.
    needed = ENOUGH_EVIDENCE if len(leaders) == 1 else ENOUGH_EVIDENCE + 1
    if leaders and (most >= needed or len(formula.terms) == 1):
        return leaders[0]
    return None


def _evidence(name: str, formula: Formula, columns: pd.DataFrame, target: str) -> int:
    """Points for a column's having been worked out from the target. A weak sign gets one."""
    rounding = formula.rounding.median()
    if max(rounding[target], formula.misfit.quantile(0.9)) < rounding[name] / 3:
        return 0  # its digits are too few to be a result's, and yet they give all the target's
    points = 0
    if names_a_result(name, target):
        points += 2
    if _too_fine(name, formula, target) and columns[name].nunique() > len(formula.misfit) / 2:
        points += 2
    if _rounded_last(name, formula):
        points += 1
    elif _rounded_last(target, formula):
        points -= 1
    if _follows_inputs(name, columns.drop(columns=target)):
        points += 1
    return points


def _rounded_last(name: str, formula: Formula) -> bool:
    """Whether the misfit fills this column's last digit and no more, as a result's would."""
    shares = formula.misfit / formula.rounding[name]
    return bool(0.7 < shares.quantile(0.9) < 1.05 and shares.quantile(0.98) < 1.15)


def _too_fine(name: str, formula: Formula, target: str) -> bool:
    """Whether the column has the digits to give a rounded target with no trace of its rounding."""
    rounding = formula.rounding.median()
    is_rounded = rounding[target] > 100 * rounding[name] or _rounded_last(name, formula)
    largest = max(rounding[name], formula.misfit.quantile(0.9))
    return bool(is_rounded and rounding.idxmin() == name and largest < rounding[target] / 3)


def _has_more_digits(name: str, digits: pd.Series, target: str) -> bool:
    """Whether a column has a spreadsheet's digits, where the target and most inputs are typed."""
    return bool(digits[name] > 3 + max(digits[target], digits.drop([name, target]).median()))


def _follows_inputs(name: str, inputs: pd.DataFrame) -> bool:
    """Whether the other inputs tell something of this one. In a designed table they do not."""
    lines = straightened(inputs[inputs[name].notna()])
    return share_explained(lines[name], lines.drop(columns=name), lines[[]]) > 0


def _explains_scatter(name: str, columns: pd.DataFrame, target: str) -> bool:
    """Whether a column explains nearly all that the others leave, by a formula of any form."""
    lines = straightened(columns[columns[name].notna()])
    return share_explained(lines[target], lines[[name]], lines.drop(columns=[name, target])) > 0.8
