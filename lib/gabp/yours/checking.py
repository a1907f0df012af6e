"""Every model on the same folds, and what the held-out rows say about `AutoRegressor`."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from sklearn.base import BaseEstimator, clone
from sklearn.pipeline import make_pipeline

from gabp.auto.encoding import Encoder
from gabp.auto.folds import assign_folds, related_rows
from gabp.auto.regressor import AutoRegressor
from gabp.evaluate.metrics import metrics_of
from gabp.evaluate.ranking import rank_scores
from gabp.yours.selection import Study

LEVELS = (0.5, 0.8, 0.9)
SHUFFLED_ROWS = 600  # in each fold, for each input


@dataclass(frozen=True)
class HeldOut:
    """Each row's prediction by each model that did not see it, and each fold's `AutoRegressor`."""

    study: Study
    folds: np.ndarray
    predicted: dict[str, pd.DataFrame]
    autos: list[AutoRegressor]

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

    def importance(self, seed: int) -> pd.DataFrame:
        """Auto's held-out RMSE with each input shuffled, over its RMSE with none shuffled."""
        X, y, rng = self.study.X, self.study.y.to_numpy(), np.random.default_rng(seed)
        squares = np.zeros((1 + X.shape[1], y.shape[1]))
        for fold, auto in enumerate(self.autos):
            rows = np.resize(rng.permutation(np.flatnonzero(self.folds == fold)), SHUFFLED_ROWS)
            # From the whole table, since within a held-out group an input may not vary at all.
            donors = rng.integers(len(X), size=len(rows))
            for k, name in enumerate([None, *X]):
                trial = X.iloc[rows].copy()
                if name is not None:
                    trial[name] = X[name].to_numpy()[donors]
                errors = auto.predict(trial) - y[rows]
                squares[k] += np.mean(self.folds == fold) * (errors**2).sum(axis=0)
        ratios = np.sqrt(squares[1:] / np.maximum(squares[0], 1e-200))
        return pd.DataFrame(ratios, pd.Index(X.columns, name="input"), self.study.y.columns)


def cross_validate(
    models: Mapping[str, BaseEstimator], study: Study, folds: np.ndarray, n_jobs: int | None = None
) -> HeldOut:
    """Fit every model once for each fold, without that fold. One must be called "Auto"."""
    tasks = [(name, fold) for name in models for fold in range(folds.max() + 1)]
    results = Parallel(n_jobs=n_jobs)(
        delayed(_one_fold)(models[name], study, folds == fold) for name, fold in tasks
    )
    predicted, autos = {name: study.y.copy() for name in models}, []
    for (name, fold), (values, auto) in zip(tasks, results, strict=True):
        predicted[name].loc[folds == fold] = values.reshape(len(values), -1)
        if name == "Auto":
            autos.append(auto)
    return HeldOut(study, folds, predicted, autos)


def within_series(
    auto: AutoRegressor, study: Study, folds: int, seed: int, n_jobs: int | None = None
) -> HeldOut | None:
    """Cross-validate Auto with each series spread over the folds, or return None if none is."""
    if study.groups is None:
        return None
    fold_of = assign_folds(related_rows(study.X, study.y), folds, np.random.default_rng(seed))
    return cross_validate({"Auto": auto}, study, fold_of, n_jobs)


def _one_fold(
    model: BaseEstimator, study: Study, held: np.ndarray
) -> tuple[np.ndarray, AutoRegressor | None]:
    # A text column stays text, even if this fold's training labels all look like numbers.
    text = study.X.select_dtypes(exclude="number")
    X, y = study.X.astype(dict.fromkeys(text, "category"))[~held], study.y[~held]
    if isinstance(model, AutoRegressor):
        groups = study.auto_groups
        auto = clone(model).fit(X, y, None if groups is None else groups[~held])
        return auto.predict(study.X[held]), auto
    # Gaps are filled inside the pipeline, so that held-out rows have no say in how.
    return make_pipeline(Encoder(), clone(model)).fit(X, y).predict(study.X[held]), None
