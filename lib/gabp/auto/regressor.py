"""A regressor for tables of tests that needs no tuning."""

from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, MultiOutputMixin, RegressorMixin
from sklearn.utils import Tags, check_array, check_consistent_length
from sklearn.utils.validation import check_is_fitted, validate_data

from gabp.arithmetic.compiling import Array
from gabp.auto.blend import fit_blend
from gabp.auto.encoding import LARGEST, describe, encode, feature_count, ranges_of, rows_with_gaps
from gabp.auto.folds import assign_folds, related_rows
from gabp.auto.frames import as_pandas
from gabp.learn.columns.matching import in_learnt_units
from gabp.learn.columns.record import record_columns

MIN_ROWS, MAX_ROWS, MAX_FEATURES = 5, 100_000, 200


class AutoRegressor(MultiOutputMixin, RegressorMixin, BaseEstimator):
    """A blend of network committees, a power law, a Gaussian process and boosted trees.

    Each kind of model is cross-validated on the training rows as given, with the inputs in
    logarithms, and with the target in logarithms too. The prediction is Σ w_k f_k(x), with the
    weights w >= 0, Σ w = 1 that had the least out-of-fold error. Each output has its own blend.

    X may be a pandas or Polars frame, or an array. It may hold text categories, and any input may
    be missing. Numbers held as strings are numbers, unless their column's dtype is categorical.
    A seed gives the same digits on every processor and for any `n_jobs`.

    Parameters
    ----------
    random_state : int, numpy.random.Generator or None
    n_jobs : int, optional
        The number of joblib workers.

    Attributes
    ----------
    members_ : DataFrame
        The target, kind, view and weight of each member that was kept.
    target_names_ : list of str

    Examples
    --------
    >>> sides = np.random.default_rng(0).uniform(1, 4, (30, 2))
    >>> model = AutoRegressor(random_state=0).fit(sides, sides[:, 0] * sides[:, 1] ** 3 / 12)
    >>> model.predict([[2.0, 3.0]]).round(2).tolist()
    [4.5]
    """

    target_names_: list[str]

    def __init__(self, random_state: Any = None, n_jobs: int | None = None) -> None:
        self.random_state = random_state
        self.n_jobs = n_jobs

    def fit(self, X: ArrayLike, y: ArrayLike, groups: ArrayLike | None = None) -> Self:
        """Fit the blend.

        With ``groups``, such as each row's laboratory, whole groups are held out together, so the
        weights and intervals are those for a row from a new group.
        """
        if y is None:
            raise ValueError("AutoRegressor requires y to be passed, but the target y is None.")
        table, y, groups = self._table(X, reset=True), as_pandas(y), as_pandas(groups)
        targets = check_array(y, ensure_2d=False, dtype=float, input_name="y")
        check_consistent_length(table, targets)
        if np.abs(targets).max() > LARGEST:
            raise ValueError(f"y holds a value beyond {LARGEST}.")
        if not MIN_ROWS <= len(table) <= MAX_ROWS:
            raise ValueError(f"Need {MIN_ROWS} to {MAX_ROWS:,} rows; got {len(table):,} sample(s).")
        inputs = describe(table)
        if feature_count(inputs) > MAX_FEATURES:
            raise ValueError(f"The limit is {MAX_FEATURES} inputs, counting each text category.")
        x, gaps = encode(inputs, table), rows_with_gaps(inputs, table)
        rng = np.random.default_rng(self.random_state)
        # A small table misses a fifth of its rows more, and can afford more folds.
        folds = assign_folds(related_rows(x, targets, groups), 10 if len(x) <= 500 else 5, rng)
        if np.bincount(folds).max() > len(x) - 2:
            raise ValueError("At least two rows must lie outside the largest group.")
        seed = int(rng.integers(2**32))
        outputs = targets.reshape(len(x), -1).T.copy()
        self.blends_ = [fit_blend(x, output, gaps, folds, seed, self.n_jobs) for output in outputs]
        self.inputs_, self.flat_target_ = inputs, targets.ndim == 1
        record_columns(self, X, y)
        return self

    def predict(self, X: ArrayLike) -> Array:
        """Return predictions, shaped like the ``y`` given to `fit`.

        A DataFrame's columns are matched by name, and others are ignored.
        """
        return self._shaped(self._predictions(self._table(X)))

    def predict_interval(self, X: ArrayLike, level: float = 0.9) -> tuple[Array, Array]:
        """Return the low and high ends of conformal intervals.

        About ``level`` of new rows fall inside, provided that they are like the training rows.
        See `outside_range` for some that are not.
        """
        table = self._table(X)
        pairs = zip(self.blends_, self._predictions(table), strict=True)
        gaps = rows_with_gaps(self.inputs_, table)
        ends = [blend.calibration.interval(centre, gaps, level) for blend, centre in pairs]
        return self._shaped([low for low, _ in ends]), self._shaped([high for _, high in ends])

    def outside_range(self, X: ArrayLike) -> pd.DataFrame:
        """Mark the values that are out of range, new categories, or gaps new to their column."""
        table = self._table(X)
        pairs = zip(self.inputs_, table.items(), strict=True)
        marks = {
            description.name: description.outside(column) for description, (_, column) in pairs
        }
        return pd.DataFrame(marks, index=table.index)

    @property
    def members_(self) -> pd.DataFrame:
        rows = [
            (target, member.kind, member.view_name, weight)
            for target, blend in zip(self.target_names_, self.blends_, strict=True)
            for member, weight in zip(blend.members, blend.weights, strict=True)
        ]
        return pd.DataFrame(rows, columns=["target", "kind", "view", "weight"])

    def _table(self, X: Any, reset: bool = False) -> pd.DataFrame:
        if not reset:
            check_is_fitted(self, "blends_")
        table = self._checked(as_pandas(X), reset)
        return table if reset else in_learnt_units(self, table, ranges_of(self.inputs_))

    def _checked(self, X: Any, reset: bool) -> pd.DataFrame:
        if not isinstance(X, pd.DataFrame):
            # Objects and strings stay as they are, to be read column by column like a frame's.
            dtype = object if np.asarray(X).dtype.kind in "OUT" else float
            checked = validate_data(
                self, X, reset=reset, dtype=dtype, ensure_all_finite="allow-nan"
            )
            return pd.DataFrame(checked)
        if X.empty or not X.columns.is_unique:
            raise ValueError("X needs rows, and columns whose names differ.")
        if not reset and hasattr(self, "feature_names_in_"):
            if missing := [name for name in self.feature_names_in_ if name not in X]:
                raise ValueError(f"X lacks the columns {missing}.")
            X = X[self.feature_names_in_]
        return validate_data(self, X, reset=reset, skip_check_array=True)

    def _predictions(self, table: pd.DataFrame) -> list[Array]:
        x = encode(self.inputs_, table)
        return [blend.predict(x) for blend in self.blends_]

    def _shaped(self, columns: list[Array]) -> Array:
        return columns[0] if self.flat_target_ else np.column_stack(columns)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags
