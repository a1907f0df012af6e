"""The models that the networks are compared with, at scikit-learn's default settings."""

import math
from functools import cache
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, ConstantKernel, WhiteKernel
from sklearn.linear_model import GammaRegressor, LinearRegression
from sklearn.multioutput import MultiOutputRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeRegressor
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data
from threadpoolctl import ThreadpoolController

from gabp.learn.ensembles import Boosting, Forest
from gabp.learn.likelihood import likeliest

LONG_TABLE = 5000  # rows
_thread_pools = cache(ThreadpoolController)  # finding them takes longer than a small fit


def gaussian_process_rows(inputs: int) -> int:
    """The most rows that `GaussianProcess` uses: 1,000, or fewer with over 12 inputs.

    A step of its search takes a time that grows with rows³, and more inputs need more steps.
    """
    return min(1000, math.isqrt(12_000_000 // inputs))


class EachOutput(RegressorMixin, BaseEstimator):
    """Fits a single-output `estimator` to each output, and predicts in the shape that `y` had."""

    def __init__(self, estimator: BaseEstimator) -> None:
        self.estimator = estimator

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit to one output or several."""
        inputs, targets = validate_data(self, X, y, multi_output=True, y_numeric=True)
        self.shape_ = (-1, *targets.shape[1:])
        self.models_ = MultiOutputRegressor(self.estimator)
        self.models_.fit(inputs, targets.reshape(len(targets), -1))
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Predict every output."""
        check_is_fitted(self)
        return self.models_.predict(validate_data(self, X, reset=False)).reshape(self.shape_)


class SignedGamma(RegressorMixin, BaseEstimator):
    """Gamma regression, ``y = sign * exp(w . x + b) + shift``, on standardised inputs.

    The gamma distribution is positive. A negative output, such as a settlement, is fitted by its
    magnitude, and one that reaches zero is shifted above it by a tenth of its range.
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit to one output."""
        targets = np.asarray(y, dtype=float)
        self.sign_ = -1.0 if targets.max() <= 0 else 1.0
        targets = self.sign_ * targets
        self.shift_ = 0.0 if targets.min() > 0 else targets.min() - (np.ptp(targets) / 10 or 1.0)
        self.model_ = make_pipeline(StandardScaler(), GammaRegressor())
        # On a busy machine, the loss's threads wait for each other far longer than they work.
        with _thread_pools().limit(limits=1, user_api="openmp"):
            self.model_.fit(X, targets - self.shift_)
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Predict the output."""
        return self.sign_ * (self.model_.predict(X) + self.shift_)


class GaussianProcess(RegressorMixin, BaseEstimator):
    """A Gaussian process with a length scale for each standardised input, for one output.

    ``k(x, x') = c exp(-sum_i (x_i - x'_i)^2 / 2 l_i^2) + noise``, by maximum marginal likelihood.
    It is fitted on a random `max_rows` of the rows, by default `gaussian_process_rows`.
    """

    def __init__(self, max_rows: int | None = None, random_state: int | None = None) -> None:
        self.max_rows = max_rows
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit to one output."""
        inputs, targets = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        width = inputs.shape[1]
        row_limit = self.max_rows or gaussian_process_rows(width)
        rows = check_random_state(self.random_state).permutation(len(inputs))[:row_limit]
        # Standardised rows lie about sqrt(width) apart, so shorter scales would start out blind.
        kernel = ConstantKernel() * RBF(np.full(width, width**0.5), (1e-2, 1e3)) + WhiteKernel(0.1)
        x = StandardScaler().fit_transform(inputs[rows])
        target = StandardScaler().fit_transform(targets[rows, None])[:, 0]
        kernel.theta = likeliest(kernel.theta, kernel.bounds, x, target)
        process = GaussianProcessRegressor(kernel, optimizer=None, normalize_y=True)
        self.model_ = make_pipeline(StandardScaler(), process).fit(inputs[rows], targets[rows])
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Predict the output."""
        return self.model_.predict(np.asarray(X, dtype=float))


def paper_baselines(random_state: int | None = None) -> dict[str, BaseEstimator]:
    """The embankment paper's five baselines under its abbreviations, for any number of outputs.

    They are a random forest, a decision tree, gradient boosting, linear regression and gamma
    regression. The paper prints no settings for them.
    """
    models = {
        "RF": Forest(random_state=random_state),
        "DT": DecisionTreeRegressor(random_state=random_state),
        "GBM": Boosting(random_state=random_state),
        "LR": make_pipeline(StandardScaler(), LinearRegression()),
        "GR": SignedGamma(),
    }
    return {name: EachOutput(model) for name, model in models.items()}


def baselines_for(rows: int, random_state: int | None = None) -> dict[str, BaseEstimator]:
    """The `paper_baselines`, of which the two slow ones do half the work on a long table."""
    models = paper_baselines(random_state)
    if rows > LONG_TABLE:
        models["RF"].set_params(estimator__n_estimators=50)
        on_half = GradientBoostingRegressor(subsample=0.5, random_state=random_state)
        models["GBM"] = EachOutput(on_half)
    return models


def economies(rows: int, inputs: int) -> str:
    """Say how `gaussian_process` and `baselines_for` save time on a table of this size."""
    text = f"GP is fitted on at most {gaussian_process_rows(inputs):,} rows, drawn at random."
    if rows > LONG_TABLE:
        text += " RF has 50 trees and not 100, and each of GBM's trees sees half of the rows."
    return text


def gaussian_process(random_state: int | None = None) -> BaseEstimator:
    """A `GaussianProcess` for any number of outputs."""
    return EachOutput(GaussianProcess(random_state=random_state))
