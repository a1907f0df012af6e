"""Random restarts: the plain alternative to any cleverer choice of starting weights."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, MultiOutputMixin, RegressorMixin, clone
from sklearn.utils.validation import check_is_fitted, validate_data

from gabp.arithmetic.compiling import Array
from gabp.learn.bp import BPRegressor
from gabp.learn.columns.record import record_columns


class RandomRestarts(MultiOutputMixin, RegressorMixin, BaseEstimator):
    """Train from one Nguyen-Widrow start after another, and keep the best network.

    Every run has the same validation rows, which pick the winner. Without a validation stop, the
    training error picks it.

    Parameters
    ----------
    estimator : BPRegressor
    evaluations : int
        New runs start until the network has been evaluated this many times.
    random_state : int or None

    Attributes
    ----------
    estimator_ : the best network.
    n_starts_, n_evaluations_ : int
    """

    def __init__(
        self, estimator: BPRegressor, evaluations: int = 5000, random_state: Any = None
    ) -> None:
        self.estimator = estimator
        self.evaluations = evaluations
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        validate_data(self, X, y, skip_check_array=True)  # each network checks the values
        rng = np.random.default_rng(self.random_state)
        template = clone(self.estimator)
        if template.random_state is None:
            template.set_params(random_state=int(rng.integers(2**31)))
        runs = [clone(template).fit(X, y)]
        spent, network = runs[0].n_evaluations_, runs[0].model_.network
        while spent < self.evaluations:
            start = network.nguyen_widrow(rng, template.scale_range)
            runs.append(clone(template).set_params(init=start).fit(X, y))
            spent += runs[-1].n_evaluations_
        self.estimator_ = min(runs, key=lambda run: run.history_.iat[run.best_epoch_, -1])
        self.n_starts_, self.n_evaluations_ = len(runs), spent
        record_columns(self, X, y)
        return self

    def predict(self, X: ArrayLike) -> Array:
        check_is_fitted(self, "estimator_")
        return self.estimator_.predict(X)
