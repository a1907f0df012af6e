"""Every model on the same folds, and what the held-out rows say about `AutoRegressor`."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator

from gabp.auto.folds import assign_folds, related_rows
from gabp.auto.regressor import AutoRegressor
from gabp.evaluate.metrics import metrics_of
from gabp.evaluate.ranking import rank_scores
from gabp.steps import run_step
from gabp.yours.selection import Study
from gabp.yours.training import fitted_copy, training_rows

LEVELS = (0.5, 0.8, 0.9)


@dataclass(frozen=True)
class HeldOut:
    """Each row's prediction by each model that did not see it, and each fold's `AutoRegressor`.

    If the folds hold out whole series, ``within`` is Auto's check on folds that do not.
    """

    study: Study
    folds: np.ndarray
    predicted: dict[str, pd.DataFrame]
    autos: list[AutoRegressor]
    within: "HeldOut | None" = None

    def scores(self) -> pd.DataFrame:
        """The 13 metrics and their summed ranks, for each target and model."""
        tables = {}
        for target, actual in self.study.y.items():
            found = {name: metrics_of(actual, p[target]) for name, p in self.predicted.items()}
            table = pd.DataFrame(found).T
            table.insert(0, "rank score", rank_scores(table, ties="average"))
            tables[target] = table
        return pd.concat(tables, names=["target", "model"]).rename_axis(columns="metric")

    def against_guessing(self, target: str) -> tuple[float, float]:
        """Auto's RMSE over that of the training rows' mean, and its MAE over their median's."""
        actual = self.study.y[target]
        mean, median = actual.copy(), actual.copy()
        for fold in np.unique(self.folds):
            held = self.folds == fold
            mean[held], median[held] = actual[~held].mean(), actual[~held].median()
        auto = metrics_of(actual, self.predicted["Auto"][target])
        return (
            auto["RMSE"] / metrics_of(actual, mean)["RMSE"],
            auto["MAE"] / metrics_of(actual, median)["MAE"],
        )

    def worst_rows(self, count: int = 5) -> pd.DataFrame:
        """For each target, the rows that Auto missed by the most."""
        tables = {}
        for target, actual in self.study.y.items():
            predicted = self.predicted["Auto"][target]
            worst = (actual - predicted).abs().nlargest(count).index
            tables[target] = pd.DataFrame({"actual": actual, "predicted": predicted}).loc[worst]
        return pd.concat(tables, names=["target"])

    def coverage(self) -> pd.DataFrame:
        """How many held-out rows fall inside Auto's intervals, and how wide those are."""
        X, y, tables = self.study.X, self.study.y, {}
        for level in LEVELS:
            ends = np.empty((2, *y.shape))
            for fold, auto in enumerate(self.autos):
                ends[:, self.folds == fold] = auto.predict_interval(X[self.folds == fold], level)
            inside = 100 * ((ends[0] <= y) & (y <= ends[1])).mean()
            width = np.median(ends[1] - ends[0], axis=0)
            tables[f"{100 * level:.0f} %"] = pd.DataFrame(
                {"covered (%)": inside, "median width": width}
            )
        return pd.concat(tables, names=["interval", "target"]).swaplevel().loc[list(y)]


def cross_validate(
    models: Mapping[str, BaseEstimator],
    study: Study,
    folds: np.ndarray,
    n_jobs: int | None = None,
    within: np.ndarray | None = None,
) -> HeldOut:
    """Fit every model once for each fold, without that fold.

    The one called "Auto" is also checked on the folds ``within``, from `folds_within_series`.
    """
    deals = [(models, folds)]
    if within is not None:
        deals.append(({"Auto": models["Auto"]}, within))
    fits = [
        _Fit(deal, name, fold)
        for deal, (names, fold_of) in enumerate(deals)
        for name in names
        for fold in range(fold_of.max() + 1)
    ]
    # One fit of each model comes first, to show how long the rest will take. Auto's other fits,
    # the longest, come next, so that no worker is left with one at the end.
    fits.sort(key=lambda fit: (fit.deal > 0 or fit.fold > 0, fit.name != "Auto"))
    tasks = [partial(_one_fold, models[f.name], study, deals[f.deal][1] == f.fold) for f in fits]
    results = dict(zip(fits, run_step("fits", tasks, n_jobs, [f.name for f in fits]), strict=True))

    def gathered(deal: int, within: HeldOut | None = None) -> HeldOut:
        names, fold_of = deals[deal]
        predicted, autos = {name: study.y.copy() for name in names}, []
        for name, fold in product(names, range(fold_of.max() + 1)):
            values, auto = results[_Fit(deal, name, fold)]
            predicted[name].loc[fold_of == fold] = values.reshape(len(values), -1)
            if auto is not None and name == "Auto":
                autos.append(auto)
        return HeldOut(study, fold_of, predicted, autos, within)

    return gathered(0, None if within is None else gathered(1))


def folds_within_series(study: Study, folds: int, seed: int) -> np.ndarray | None:
    """Deal folds that spread each series over them, or return None if there is no series."""
    if study.groups is None:
        return None
    return assign_folds(related_rows(study.X, study.y), folds, np.random.default_rng(seed))


class _Fit(NamedTuple):
    deal: int
    name: str
    fold: int


def _one_fold(
    model: BaseEstimator, study: Study, held: np.ndarray
) -> tuple[np.ndarray, AutoRegressor | None]:
    train = training_rows(study, held)
    fitted = fitted_copy(model, train, train.y)
    return fitted.predict(study.X[held]), fitted if isinstance(fitted, AutoRegressor) else None
