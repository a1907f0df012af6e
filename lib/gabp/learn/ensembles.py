"""scikit-learn's default random forest and gradient boosting, without their cost for each tree.

On a table of fifty rows, scikit-learn's ensembles spend most of their time on copying and checking
each tree's settings. These grow the same scikit-learn trees from the same random numbers, and the
tests hold their predictions equal to scikit-learn's in every digit.
"""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn import config_context
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.tree import DecisionTreeRegressor
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from gabp.arithmetic.compiling import Array
from gabp.learn.checks import check_count

BOOSTING_RATE, BOOSTING_DEPTH = 0.1, 3


class _Ensemble(RegressorMixin, BaseEstimator):
    """Checks a table once for all its trees, which compare inputs in single precision."""

    def __init__(self, n_estimators: int = 100, random_state: Any = None) -> None:
        self.n_estimators = n_estimators
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit to one output."""
        check_count("n_estimators", self.n_estimators, 1)
        inputs, target = validate_data(self, X, y, dtype=np.float32, y_numeric=True)
        rng = check_random_state(self.random_state)
        with config_context(skip_parameter_validation=True, assume_finite=True):
            self.trees_ = self._grow(inputs, target.astype(float), rng)
        return self

    def _grow(self, inputs: NDArray, target: Array, rng: np.random.RandomState) -> list:
        raise NotImplementedError

    def _read(self, X: ArrayLike) -> NDArray:
        check_is_fitted(self, "trees_")
        return validate_data(self, X, reset=False, dtype=np.float32)


class Forest(_Ensemble):
    """The mean of full trees, each grown on a bootstrap sample: ``RandomForestRegressor``."""

    def _grow(self, inputs: NDArray, target: Array, rng: np.random.RandomState) -> list:
        rows, trees = len(inputs), []
        stream = np.random.RandomState()  # seeding it again is far quicker than making another
        for seed in rng.randint(np.iinfo(np.int32).max, size=self.n_estimators):
            stream.seed(seed)
            counts = np.bincount(stream.randint(0, rows, rows), minlength=rows).astype(float)
            stream.seed(seed)
            tree = DecisionTreeRegressor(random_state=stream)
            trees.append(tree.fit(inputs, target, counts, check_input=False).tree_)
        return trees

    def predict(self, X: ArrayLike) -> Array:
        """Predict the output."""
        inputs = self._read(X)
        total = np.zeros(len(inputs))
        for tree in self.trees_:
            total += tree.predict(inputs)[:, 0]
        return total / len(self.trees_)


class Boosting(_Ensemble):
    """Shallow trees, each fitted to what those before it miss: ``GradientBoostingRegressor``."""

    def _grow(self, inputs: NDArray, target: Array, rng: np.random.RandomState) -> list:
        self.mean_ = target.mean()
        fitted, trees = np.full(len(target), self.mean_), []
        for _ in range(self.n_estimators):
            tree = DecisionTreeRegressor(max_depth=BOOSTING_DEPTH, random_state=rng)
            trees.append(tree.fit(inputs, target - fitted, check_input=False).tree_)
            fitted += BOOSTING_RATE * trees[-1].predict(inputs)[:, 0]
        return trees

    def predict(self, X: ArrayLike) -> Array:
        """Predict the output."""
        inputs = self._read(X)
        predicted = np.full(len(inputs), self.mean_)
        for tree in self.trees_:
            predicted += BOOSTING_RATE * tree.predict(inputs)[:, 0]
        return predicted
