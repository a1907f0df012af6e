"""What a fitted model remembers of its training: its outputs' names and its inputs' ranges."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from sklearn import preprocessing
from sklearn.pipeline import Pipeline

from gabp.arithmetic.compiling import Array
from gabp.design.limits import Limits
from gabp.learn.columns.record import given_target_names
from gabp.learn.columns.steps import steps_of
from gabp.learn.logarithms import LogInputs
from gabp.learn.pca import PrincipalComponents

# Each rescales every column by itself, and keeps its order, so a range can be carried back.
_SCALERS = (
    preprocessing.MaxAbsScaler,
    preprocessing.MinMaxScaler,
    preprocessing.PowerTransformer,
    preprocessing.QuantileTransformer,
    preprocessing.RobustScaler,
    preprocessing.StandardScaler,
)
# Where a search over settings, a choice of start and a transformed target keep their final model.
_WRAPPED = ("best_estimator_", "estimator_", "regressor_")


def _steps(model: Any) -> list[Any]:
    """Return what an input passes through, in order, with pipelines and wrappers opened."""
    if isinstance(model, Pipeline):
        return [inner for _, step in steps_of(model) for inner in _steps(step)]
    if not hasattr(model, "estimators_"):  # an ensemble's estimator_ is only a template
        for attribute in _WRAPPED:
            if hasattr(model, attribute):
                return _steps(getattr(model, attribute))
    return [model]


def _output_names(model: Any, prediction: Any) -> list[str] | None:
    """Return the names that a prediction carries, or else those that the model recorded."""
    if isinstance(prediction, pd.DataFrame) and not isinstance(prediction.columns, pd.RangeIndex):
        return list(prediction.columns)
    return given_target_names(model) or given_target_names(_steps(model)[-1])


def output_labels(
    model: Any, prediction: Any, outputs: Sequence[str] | None, limits: Limits
) -> list[Hashable]:
    """Return the label of each output, in the model's order."""
    count, known = np.size(prediction), _output_names(model, prediction)
    if outputs is not None and len(outputs) != count:
        raise ValueError(f"The model has {count} outputs, but outputs names {len(outputs)}.")
    if known is None:
        return list(range(count) if outputs is None else outputs)
    if outputs is not None and list(outputs) != known:
        if set(outputs) != set(known):
            raise ValueError(
                f"The model's outputs are {known}, but outputs names {list(outputs)}. "
                "Leave outputs out, and use the model's names in limits."
            )
        if any(name in range(count) and name not in known for name in limits):
            raise ValueError(f"outputs is not in the model's order, {known}: give limits by name.")
    return list(known)


def training_range(model: Any) -> Array | None:
    """Return each input's (least, greatest) training value, or None if the model cannot tell."""
    scalers: list[Any] = []
    for step in _steps(model):
        if (ends := _recorded_ends(step)) is not None:
            for scaler in reversed(scalers):
                names = getattr(scaler, "feature_names_in_", None)
                scaled = ends if names is None else pd.DataFrame(ends, columns=names)
                ends = np.asarray(scaler.inverse_transform(scaled))
            return ends.T
        if not isinstance(step, _SCALERS):
            break
        scalers.append(step)
    return None


def _recorded_ends(step: Any) -> Array | None:
    """Return a row of least values and a row of greatest. A column of labels has none, so NaN."""
    if isinstance(step, preprocessing.MinMaxScaler):
        return np.array([step.data_min_, step.data_max_])
    if isinstance(step, LogInputs | PrincipalComponents):
        return np.array([step.minimum_, step.maximum_])
    if scaling := getattr(getattr(step, "model_", None), "x_scaling", None):
        return np.array([scaling.minimum, scaling.maximum])
    if inputs := getattr(step, "inputs_", None):
        return np.array([(np.nan,) * 2 if i.shares else (i.minimum, i.maximum) for i in inputs]).T
    return None
