"""A saved model's predictions for a user's file, row for row."""

import warnings
from collections import defaultdict
from typing import Any

import numpy as np
import pandas as pd

from gabp.auto.encoding import LARGEST, Input
from gabp.auto.regressor import AutoRegressor
from gabp.files.tables.cells import as_shown
from gabp.files.tables.table import Table
from gabp.learn.checks import check_number
from gabp.learn.columns.matching import Given, Learnt, UnitWarning, reconcile
from gabp.yours.model_columns import check_targets, find_columns, model_inputs, model_targets

Notes = dict[int, list[str]]


def predict_table(model: Any, table: Table, level: float = 0.9) -> tuple[pd.DataFrame, int]:
    """Return the table's rows with predictions added, and how many rows have none.

    Each target gains ``_predicted``, and with an `AutoRegressor` ``_low`` and ``_high``. Then come
    ``outside_range`` and ``prediction_note``, which says why a row is outside or not predicted.
    A column in another unit than the model learnt is refused, and whatever was assumed about a
    unit joins the table's notes.
    """
    check_number("level", level, "(0, 1)")
    columns, targets = model_inputs(model), [target.name for target in model_targets(model)]
    inputs, learnt = [pair[0] for pair in columns], [pair[1] for pair in columns]
    faults: Notes = defaultdict(list)
    names = find_columns(table, learnt)
    X = pd.DataFrame(
        {i.name: _read(table, n, i, faults) for i, n in zip(inputs, names, strict=True)}
    )
    numeric = [(n, c) for n, (i, c) in zip(names, columns, strict=True) if not i.shares]
    X = _in_learnt_units(table, numeric, X)
    table.notes += check_targets(table, model)
    for row in np.flatnonzero(X.isna().all(axis=1)).tolist():
        faults.setdefault(row, ["every input is missing"])
    usable = X.drop(index=list(faults))

    results = np.full((3 if isinstance(model, AutoRegressor) else 1, len(X), len(targets)), np.nan)
    marks = pd.DataFrame({i.name: i.outside(usable[i.name]) for i in inputs}, usable.index)
    if len(usable):
        with warnings.catch_warnings(action="ignore", category=UnitWarning):  # noted above
            if isinstance(model, AutoRegressor):
                found = list(model.predict_with_interval(usable, level))
                marks = model.outside_range(usable)
            else:
                found = [model.predict(usable)]
        results[:, usable.index] = np.reshape(found, (len(found), len(usable), -1))
    added: list[tuple] = [
        (f"{target}_{part}", values[:, k])
        for k, target in enumerate(targets)
        for part, values in zip(("predicted", "low", "high"), results, strict=False)
    ]
    outside, notes = _remarks(inputs, usable, marks)
    notes |= {row: [f"not predicted: {'; '.join(why)}"] for row, why in faults.items()}
    added += [
        ("outside_range", outside.astype(object).reindex(X.index)),
        ("prediction_note", ["; ".join(notes.get(row, ())) for row in X.index]),
    ]
    output: dict = {name: list(map(as_shown, c.cells)) for name, c in table.columns.items()}
    for name, values in added:
        while name in output:  # the file may be an earlier output, whose columns stay as they are
            name += "_new"
        output[name] = values
    return pd.DataFrame(output), len(faults)


def _in_learnt_units(
    table: Table, columns: list[tuple[str, Learnt]], X: pd.DataFrame
) -> pd.DataFrame:
    """Return the inputs on the model's scale, and name every column that cannot be put on it."""
    X, refusals, assumed = X.copy(), [], []
    for name, learnt in columns:
        given = Given(X[learnt.name].to_numpy(), table.unit(name), name in table.percent_format)
        try:
            X[learnt.name], doubt = reconcile(learnt, given)
        except ValueError as error:
            refusals.append(str(error))
            continue
        if doubt:
            table.notes.append(f"Check: {doubt}.")
        elif learnt.unit and not given.unit:
            assumed.append(f"{name} in {learnt.unit}")
    if refusals:
        raise table.error("; ".join(refusals))
    if assumed:
        table.notes.append(f"With no unit given, these were taken as learnt: {', '.join(assumed)}.")
    return X


def _read(table: Table, name: str, description: Input, faults: Notes) -> pd.Series:
    """Return one input's values, and add to `faults` the rows that it makes unpredictable."""
    reasons: dict = {}
    if description.shares:
        values = pd.Series(table.labels(name), dtype=object)
        choices = ", ".join([label for label, _ in description.shares if label][:20])
        for row in np.flatnonzero(description.outside(values) & values.notna()):
            reasons[row] = f"{name} is {values[row]!r}, and training had only {choices}"
    else:
        numbers, reasons = table.parse(name)
        reasons |= dict.fromkeys(np.flatnonzero(abs(numbers) > LARGEST), f"{name} is too large")
        values = pd.Series(numbers)
    if not description.had_gaps:  # so the model has not learnt to do without it
        reasons = dict.fromkeys(np.flatnonzero(values.isna()), f"{name} is missing") | reasons
    for row, why in reasons.items():
        faults[row].append(why)
    return values


def _remarks(inputs: list[Input], X: pd.DataFrame, marks: pd.DataFrame) -> tuple[pd.Series, Notes]:
    """Return which rows are unlike the training rows, and what there is to say about each row."""
    notes: Notes = defaultdict(list)
    in_range = np.ones(len(X), dtype=bool)
    for description in inputs:
        outside = description.outside(X[description.name])
        in_range &= ~outside
        span = f"outside {description.minimum:.6g} to {description.maximum:.6g}"
        for row in X.index[outside]:
            notes[row].append(f"{description.name} is {span}")
        for row in X.index[X[description.name].isna()]:
            notes[row].append(f"{description.name} is missing and was filled in")
    flagged = marks.any(axis=1)
    odd = flagged & in_range
    for row, marked in zip(X.index[odd], marks[odd].to_numpy(), strict=True):
        names = ", ".join(marks.columns[marked])
        notes[row].append(f"in range, but unlike the training rows, most of all in {names}")
    return flagged, notes
