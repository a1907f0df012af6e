"""Logarithms of a network's inputs and of its target, under which a power law is a plane."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import (
    BaseEstimator,
    MultiOutputMixin,
    OneToOneFeatureMixin,
    RegressorMixin,
    TransformerMixin,
    clone,
)
from sklearn.utils import check_array
from sklearn.utils.validation import check_is_fitted, validate_data

from gabp.arithmetic.compiling import Array
from gabp.arithmetic.elementary import exp, log
from gabp.learn.columns.matching import in_learnt_units
from gabp.learn.columns.record import record_columns, record_inputs


def common_sign(y: Array) -> int:
    """1 or -1 if every value has that sign, and otherwise 0."""
    if y.min() > 0:
        return 1
    if y.max() < 0:
        return -1
    return 0


def log_floor(column: Array) -> float:
    """Return the floor for a column's logarithm, or 0 if a logarithm does not suit it.

    It suits a positive column with more than two values. A column with zeros, such as an age or
    a load, qualifies only if most of its other values crowd into the lowest tenth of its range.
    """
    positive = column[column > 0]
    if column.min() < 0 or len(np.unique(positive)) <= 2:
        return 0.0
    if len(positive) == len(column):
        return positive.min() / 10
    return np.quantile(positive, 0.1) if np.median(positive) < positive.max() / 10 else 0.0


def with_logarithms(x: Array, floors: Array) -> Array:
    """Take the logarithm of each column that has a floor, and follow its tangent below that."""
    logged = floors > 0
    result = np.array(x, dtype=float, order="C")
    values, floor = result[:, logged], floors[logged]
    result[:, logged] = log(np.maximum(values, floor)) + np.minimum(values / floor - 1, 0)
    return result


class LogInputs(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    """Take the logarithm of each input that suits one, as `log_floor` judges it.

    Attributes
    ----------
    floors_ : array
        For each input, 0 if it is passed on as it is. Otherwise x becomes ln x down to this
        floor f, and ln f + x / f - 1 below it, so that a new row may hold a zero.
    minimum_, maximum_ : array
        Each input's training range.
    """

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        rows = validate_data(self, X, dtype=float)
        record_inputs(self, X)
        self.floors_ = np.array([log_floor(column) for column in rows.T])
        self.minimum_, self.maximum_ = rows.min(axis=0), rows.max(axis=0)
        return self

    def transform(self, X: ArrayLike) -> Array:
        check_is_fitted(self, "floors_")
        X = in_learnt_units(self, X, zip(self.minimum_, self.maximum_, strict=True))
        return with_logarithms(validate_data(self, X, dtype=float, reset=False), self.floors_)


class LogTarget(MultiOutputMixin, RegressorMixin, BaseEstimator):
    """Fit a regressor to ln(s y), and predict s exp(its output), where s is the target's sign.

    Unlike scikit-learn's ``TransformedTargetRegressor``, it keeps the targets' names, gives the
    same digits on every processor, and can be saved.

    Attributes
    ----------
    estimator_ : the fitted regressor.
    signs_ : array
        1 or -1 for each target.
    """

    target_names_: list[str]

    def __init__(self, estimator: Any) -> None:
        self.estimator = estimator

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        validate_data(self, X, y, skip_check_array=True)  # the regressor checks the inputs
        targets = check_array(y, ensure_2d=False, dtype=float, input_name="y")
        record_columns(self, X, y)
        signs = [common_sign(column) for column in targets.reshape(len(targets), -1).T]
        if 0 in signs:
            name = self.target_names_[signs.index(0)]
            raise ValueError(f"The target {name!r} has a zero or both signs, and so no logarithm.")
        self.signs_ = np.array(signs)
        self.estimator_ = clone(self.estimator).fit(X, log(self.signs_ * targets))
        return self

    def predict(self, X: ArrayLike) -> Array:
        check_is_fitted(self, "estimator_")
        return self.signs_ * exp(self.estimator_.predict(X))
