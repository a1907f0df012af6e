"""Noting the names and units of the columns that an estimator is fitted on.

A pandas frame states its units in ``attrs["units"]``, by column name, as `read_table`'s do.
"""

from collections.abc import Sequence
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd

from gabp.learn.columns.steps import last_step


def record_columns(estimator: Any, X: Any, y: Any) -> None:
    """Set what `record_inputs` does, and the estimator's attributes about its targets.

    These are ``target_names_``, which are y or y1, y2, ... for targets with no labels;
    ``targets_named_``, which is true only if the labels were strings; and ``target_units_``.
    """
    record_inputs(estimator, X)
    labels = labels_of(y)
    count = column_count(y)
    estimator.target_names_ = [str(label) for label in labels] or unnamed_targets(count)
    estimator.targets_named_ = bool(labels) and all(isinstance(label, str) for label in labels)
    estimator.target_units_ = stated_units(y, labels) or [""] * count


def record_inputs(estimator: Any, X: Any) -> None:
    """Set ``input_units_``, which has "" for a column that states none."""
    estimator.input_units_ = stated_units(X, labels_of(X)) or [""] * column_count(X)


def given_target_names(model: Any) -> list[str] | None:
    """Return the names of a fitted model's targets, or None if it was given none.

    Any regressor may be asked, and a Pipeline answers for its last step.

    >>> from gabp.learn.bp import BPRegressor
    >>> X, model = [[0.0], [1.0]], BPRegressor(hidden=1, max_epochs=1)
    >>> given_target_names(model.fit(X, pd.Series([2.0, 3.0], name="V")))
    ['V']
    >>> given_target_names(model.fit(X, [2.0, 3.0])), model.target_names_
    (None, ['y'])
    """
    model = last_step(model)
    return list(model.target_names_) if getattr(model, "targets_named_", False) else None


def unnamed_targets(outputs: int) -> list[str]:
    """The names of outputs that were given none."""
    return ["y"] if outputs == 1 else [f"y{k + 1}" for k in range(outputs)]


def labels_of(values: Any) -> list:
    """The labels of any library's frame or series. An array has none."""
    if isinstance(values, np.ndarray):
        return []
    if isinstance(values, pd.DataFrame):
        return list(values.columns)
    if isinstance(values, pd.Series):
        return [] if values.name is None else [values.name]
    found = nw.from_native(values, eager_only=True, allow_series=True, pass_through=True)
    if isinstance(found, nw.DataFrame):
        return found.columns
    return [found.name] if isinstance(found, nw.Series) and found.name else []


def stated_units(values: Any, labels: Sequence) -> list[str]:
    """The unit that a frame or series states for each of these columns, or ""."""
    is_pandas = isinstance(values, pd.DataFrame | pd.Series)
    units = values.attrs.get("units") if is_pandas else None
    if not isinstance(units, dict):  # attrs are anyone's to use
        units = {}
    return [str(units.get(label) or "") for label in labels]


def column_count(values: Any) -> int:
    shape = values.shape if hasattr(values, "shape") else np.asarray(values, dtype=object).shape
    return shape[1] if len(shape) > 1 else 1
