"""The k-fold start: train on each fold, then start the final network from the best one."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin, clone
from sklearn.model_selection import KFold
from sklearn.utils.validation import check_is_fitted, validate_data

from gabp.arithmetic.compiling import Array
from gabp.evaluate.metrics import metrics_of
from gabp.learn.bp import BPRegressor
from gabp.learn.columns.record import record_columns
from gabp.learn.network.scaling import Scaling

# Each round names a metric and how many of ten folds outlast it.
ROUNDS: Sequence[tuple[str, int]] = (("MAE", 6), ("MSE", 4), ("RMSE", 3), ("MAPE", 2), ("R2", 1))


def fold_metrics(actual: ArrayLike, predicted: ArrayLike) -> dict[str, float]:
    """Return the five metrics by which folds are judged."""
    metrics = metrics_of(actual, predicted)
    metrics["MAPE"] = 100 * metrics["MARE"]
    return {name: metrics[name] for name, _ in ROUNDS}


def eliminate(folds: pd.DataFrame) -> pd.Series:
    """Return the metric on which each fold drops out, and "chosen" for the one that is left.

    The worst go by MAE, then MSE, RMSE, MAPE and R², leaving 60, 40, 30 and 20 % of the folds and
    then one. A metric that is undefined for any remaining fold gives way to RMSE.
    """
    fate = pd.Series("chosen", index=folds.index, name="eliminated by")
    left = folds
    for metric, tenths in ROUNDS:
        keep = 1 if metric == "R2" else max(1, round(len(folds) * tenths / 10))
        judge = "RMSE" if left[metric].isna().any() else metric
        left = left.sort_values(judge, ascending=judge != "R2", kind="stable")
        fate.loc[left.index[keep:]] = judge
        left = left.iloc[:keep]
    return fate


class KFoldStart(RegressorMixin, BaseEstimator):
    """Fit a network from the weights of the best of k networks, each trained without one fold.

    Parameters
    ----------
    estimator : BPRegressor or GABPRegressor
        The final network, for one output. A `GABPRegressor` centres its search on those weights.
        The folds train plain BP networks with the same settings.
    folds : int
    random_state : int or None
        Seeds the folds and their networks, and the final network if that has no seed of its own.
    fold_init : {"nguyen-widrow", "uniform"}
        The random start of each fold's network.

    Attributes
    ----------
    folds_ : DataFrame
        Each network's metrics on the fold that it did not see, and what eliminated it. A model
        file does not keep them.
    start_ : array
        The chosen network's weights, for columns scaled on all the rows.
    estimator_ : the fitted final network.
    fold_evaluations_, n_evaluations_ : int
        Network evaluations in the folds, and in the folds and the final fit together.
    """

    folds_: pd.DataFrame
    start_: Array
    fold_evaluations_: int

    def __init__(
        self,
        estimator: BPRegressor,
        folds: int = 10,
        random_state: Any = None,
        fold_init: str = "nguyen-widrow",
    ) -> None:
        self.estimator = estimator
        self.folds = folds
        self.random_state = random_state
        self.fold_init = fold_init

    def fit(self, X: ArrayLike, y: ArrayLike, folds_of: "KFoldStart | None" = None) -> Self:
        """Train the folds' networks, and then the final one.

        ``folds_of`` lends its folds instead. It must have been fitted to the same rows, with the
        same settings for back-propagation.
        """
        inputs, target = validate_data(self, X, y, dtype=float, y_numeric=True)
        record_columns(self, X, y)
        if folds_of is None:
            self._train_folds(inputs, target)
        else:
            check_is_fitted(folds_of, "folds_")
            self.folds_, self.start_ = folds_of.folds_, folds_of.start_
            self.fold_evaluations_ = folds_of.fold_evaluations_
        final = clone(self.estimator).set_params(init=self.start_)
        if final.random_state is None:
            final.set_params(random_state=self.random_state)
        self.estimator_ = final.fit(X, y)
        self.n_evaluations_ = self.fold_evaluations_ + self.estimator_.n_evaluations_
        return self

    def predict(self, X: ArrayLike) -> Array:
        check_is_fitted(self, "estimator_")
        return self.estimator_.predict(X)

    def _train_folds(self, inputs: Array, target: Array) -> None:
        rng = np.random.default_rng(self.random_state)
        shared = BPRegressor().get_params().keys() - {"init", "random_state"}
        settings = {name: getattr(self.estimator, name) for name in shared}
        splitter = KFold(self.folds, shuffle=True, random_state=rng.integers(2**31))
        networks, rows = [], []
        for train, held in splitter.split(inputs):
            network = BPRegressor(**settings, init=self.fold_init, random_state=rng)
            networks.append(network.fit(inputs[train], target[train]))
            rows.append(fold_metrics(target[held], network.model_.predict(inputs[held]).ravel()))
        table = pd.DataFrame(rows, index=pd.RangeIndex(1, len(rows) + 1, name="fold"))
        fate = eliminate(table)
        self.folds_ = table.join(fate)

        # The fold was scaled on its own rows, and the final network is scaled on all of them.
        scalings = [Scaling.of(t, *self.estimator.scale_range) for t in (inputs, target[:, None])]
        start = networks[fate.tolist().index("chosen")].model_.weights_under(*scalings)
        # As in Scaling.for_training: no last digit may steer training.
        self.start_ = np.round(start, 6)
        self.fold_evaluations_ = sum(network.n_evaluations_ for network in networks)
