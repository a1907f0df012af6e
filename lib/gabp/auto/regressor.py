"""A regressor for tables of tests that needs no tuning."""

from typing import Any, Self

import numpy as np
import pandas as pd
from joblib import Parallel
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, MultiOutputMixin, RegressorMixin
from sklearn.utils import Tags, check_array, check_consistent_length
from sklearn.utils.validation import check_is_fitted, validate_data

from gabp.arithmetic.compiling import Array
from gabp.auto.blend import fit_blend
from gabp.auto.contest import Contest
from gabp.auto.domain import Domain, fit_domain
from gabp.auto.encoding import (
    LARGEST,
    describe,
    encode,
    feature_count,
    find_gaps,
    owners,
    ranges_of,
)
from gabp.auto.frames import as_pandas
from gabp.auto.levels import between_levels
from gabp.auto.spread import Forecast
from gabp.auto.trials import plan_schemes
from gabp.auto.unknowns import Unknowns
from gabp.learn.checks import check_number
from gabp.learn.columns.matching import in_learnt_units
from gabp.learn.columns.record import record_columns

MIN_ROWS, MAX_ROWS, MAX_FEATURES = 5, 100_000, 200


class AutoRegressor(MultiOutputMixin, RegressorMixin, BaseEstimator):
    """A blend of network committees, a power law, Gaussian processes and trees.

    The candidates are cross-validated on the training rows: on random rows, and on whole series of
    tests if the inputs show any. Near the training rows, the prediction is the weighted mean of
    members that had the least error on random rows. Far from them, it is a trimmed mean that
    leans on the members that did best on new series. Each output has its own blend.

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
        The target, kind, view and weight of each member, and its trust in the trimmed mean.
    target_names_ : list of str

    Examples
    --------
    >>> sides = np.random.default_rng(0).uniform(1, 4, (30, 2))
    >>> model = AutoRegressor(random_state=0).fit(sides, sides[:, 0] * sides[:, 1] ** 3 / 12)
    >>> model.predict([[2.0, 3.0]]).round(2).tolist()
    [4.5]
    """

    target_names_: list[str]
    # A model from a version 1 file has neither of these.
    domain_: Domain | None
    unknowns_: Unknowns | None

    def __init__(self, random_state: Any = None, n_jobs: int | None = None) -> None:
        self.random_state = random_state
        self.n_jobs = n_jobs

    def fit(self, X: ArrayLike, y: ArrayLike, groups: ArrayLike | None = None) -> Self:
        """Fit the blend.

        ``groups``, such as each row's laboratory, take the place of the series that are inferred.
        Whole groups are then held out, so every interval is one for a row from a new group.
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
        x, gaps = encode(inputs, table), find_gaps(inputs, table)
        outputs = targets.reshape(len(x), -1)
        rng = np.random.default_rng(self.random_state)
        schemes = plan_schemes(x, targets, groups, rng)
        seed = int(rng.integers(2**32))
        with Parallel(n_jobs=self.n_jobs) as parallel:
            contests = (
                Contest(x, y, gaps.sum(axis=1) > 0, seed, parallel) for y in outputs.T.copy()
            )
            self.blends_ = [fit_blend(contest, schemes) for contest in contests]
        distances = np.concatenate([trial.distances for trial in schemes[0].trials])
        self.domain_ = fit_domain(x, schemes[-1].levels).reaching(x, distances)
        self.unknowns_ = Unknowns.of(gaps, outputs)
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

        About ``level`` of new rows fall inside. An interval widens with the row's distance from the
        training rows, with the members' disagreement, and with each value that is unknown.
        """
        _, low, high = self.predict_with_interval(X, level)
        return low, high

    def predict_with_interval(self, X: ArrayLike, level: float = 0.9) -> tuple[Array, Array, Array]:
        """Return the results of `predict` and `predict_interval`, in the time of one."""
        check_number("level", level, "(0, 1)")
        table = self._table(X)
        forecasts = self._forecasts(table)
        predicted = np.column_stack([forecast.predicted for forecast in forecasts])
        doubt = np.zeros(predicted.shape)
        if self.unknowns_ is not None:
            doubt = self.unknowns_.doubt(self.inputs_, table, self._predictions, predicted, level)
        low, high = np.empty((2, *predicted.shape))
        for k, (blend, forecast) in enumerate(zip(self.blends_, forecasts, strict=True)):
            reach = blend.reach(forecast, level) + doubt[:, k]
            low[:, k], high[:, k] = blend.calibration.interval(forecast.predicted, reach)
        return self._shaped(predicted), self._shaped(low), self._shaped(high)

    def outside_range(self, X: ArrayLike) -> pd.DataFrame:
        """Mark the values that are out of range, new categories, or gaps new to their column.

        In a complete row with none of these, it marks usual values in an unusual combination.
        """
        table = self._table(X)
        pairs = zip(self.inputs_, table.items(), strict=True)
        marks = np.column_stack([description.outside(column) for description, (_, column) in pairs])
        if self.domain_ is not None:
            usual = ~(marks | find_gaps(self.inputs_, table)).any(axis=1)
            unlike = self.domain_.unlike(encode(self.inputs_, table)) & usual[:, None]
            rows, features = unlike.nonzero()
            marks[rows, owners(self.inputs_)[features]] = True
        return pd.DataFrame(marks, table.index, [description.name for description in self.inputs_])

    @property
    def members_(self) -> pd.DataFrame:
        rows = []
        for target, blend in zip(self.target_names_, self.blends_, strict=True):
            trusts = blend.weights if blend.jury is None else blend.jury.trust
            for member, weight, trust in zip(blend.members, blend.weights, trusts, strict=True):
                rows.append((target, member.kind, member.view_name, weight, trust))
        return pd.DataFrame(rows, columns=["target", "kind", "view", "weight", "trust"])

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

    def _forecasts(self, table: pd.DataFrame) -> list[Forecast]:
        x, gaps = encode(self.inputs_, table), find_gaps(self.inputs_, table).sum(axis=1) > 0
        distances = between = np.zeros(len(x))
        if self.domain_ is not None:
            distances, between = self.domain_.nearest(x)[0], between_levels(self.domain_.levels, x)
        return [blend.forecast(x, gaps, distances, between) for blend in self.blends_]

    def _predictions(self, table: pd.DataFrame) -> Array:
        return np.column_stack([forecast.predicted for forecast in self._forecasts(table)])

    def _shaped(self, columns: Array) -> Array:
        return columns[:, 0] if self.flat_target_ else columns

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags
