"""The steps around a study's networks, and the choice of their size."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline, make_pipeline

from gabp.auto.encoding import Encoder
from gabp.evaluate.metrics import metrics_of
from gabp.learn.logarithms import LogInputs, LogTarget
from gabp.learn.pca import PrincipalComponents
from gabp.yours.selection import Study
from gabp.yours.study.splits import repeated_splits
from gabp.yours.training import training_rows

SIZES = (1, 2, 3, 4, 6, 8, 12, 16, 20)
MOST_WEIGHTS = 300  # an epoch's time grows with the square of this
INNER_FOLDS, STARTS = 5, 3


@dataclass(frozen=True)
class Preparation:
    """What is done to the columns for a network. Each step is fitted with it, on its own rows."""

    log_inputs: bool = False
    log_target: bool = False
    pca: bool = False

    def steps(self) -> Pipeline:
        steps: list[Any] = [Encoder()]
        if self.log_inputs:
            steps.append(LogInputs())
        if self.pca:
            steps.append(PrincipalComponents())
        return make_pipeline(*steps)

    def on_target(self, network: Any) -> Any:
        return LogTarget(network) if self.log_target else network

    def around(self, network: Any) -> Pipeline:
        """Return a model that takes the table's own columns, and predicts in its own units."""
        return Pipeline([*self.steps().steps, ("network", self.on_target(network))])


def inside(model: Pipeline) -> Any:
    """Return the network that `Preparation.around` was given, fitted if the model is."""
    last = model[-1]
    return getattr(last, "estimator_", last.estimator) if isinstance(last, LogTarget) else last


def usual_sizes(rows: int, features: int) -> list[int]:
    """Return the sizes with no more weights than there are rows, and always the first two.

    >>> usual_sizes(126, 12), usual_sizes(12, 5)
    ([1, 2, 3, 4, 6, 8], [1, 2])
    """
    most = min(rows, MOST_WEIGHTS)
    return [units for units in SIZES if units <= 2 or units * (features + 2) + 1 <= most]


def size_errors(
    network_of: Callable[[int, int], Any],
    preparation: Preparation,
    train: Study,
    sizes: Sequence[int],
    seed: int,
) -> pd.Series:
    """Return each size's mean RMSE in a cross-validation within ``train``.

    On each fold it is the median over a few starts, since one start's luck outweighs the size.
    ``network_of(units, seed)`` makes a network. With no ``sizes``, `usual_sizes` are tried.
    """
    if not sizes:
        sizes = usual_sizes(*preparation.steps().fit_transform(train.X).shape)
    target, errors = train.y.iloc[:, 0].to_numpy(), []
    for split in repeated_splits(train, INNER_FOLDS, 1, seed):
        steps = preparation.steps()
        x = steps.fit_transform(training_rows(train, split.held).X)
        x_held, fold_errors = steps.transform(train.X[split.held]), {}
        for units in sorted(set(sizes)):
            found = []
            for start in range(STARTS):
                network = preparation.on_target(network_of(units, split.seed + start))
                predicted = network.fit(x, target[~split.held]).predict(x_held)
                found.append(metrics_of(target[split.held], predicted)["RMSE"])
            fold_errors[units] = np.median(found)
        errors.append(fold_errors)
    return pd.DataFrame(errors).mean().rename("RMSE").rename_axis("hidden units")
