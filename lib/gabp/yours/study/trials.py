"""Fitting every model on one split's training rows, and predicting its test rows."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.pipeline import Pipeline

from gabp.evaluate.metrics import metrics_of
from gabp.yours.selection import Study
from gabp.yours.study.networks import inside
from gabp.yours.study.splits import Split
from gabp.yours.training import fitted_copy, training_rows


@dataclass(frozen=True, eq=False)
class Trial:
    """What came of one split.

    ``predicted`` has a row for each test row and a column for each model. ``training`` has each
    fitted network's evaluations, and its RMSE on its own training rows.
    """

    split: Split
    predicted: pd.DataFrame
    networks: dict[str, Pipeline]
    training: pd.DataFrame


def run_trial(
    study: Study, split: Split, networks: Mapping[str, Pipeline], others: Mapping[str, Any]
) -> Trial:
    """Fit copies of the networks, which have their steps around them, and of the other models."""
    if twice := networks.keys() & others.keys():
        raise ValueError(f"Two models are called {min(twice)!r}.")
    train, test = training_rows(study, split.held), study.X[split.held]
    target = train.y.iloc[:, 0]
    fitted = {name: clone(model).fit(train.X, target) for name, model in networks.items()}
    predicted = {name: model.predict(test) for name, model in fitted.items()}
    for name, model in others.items():
        predicted[name] = np.ravel(fitted_copy(model, train, target).predict(test))
    training = {
        name: {
            "evaluations": inside(model).n_evaluations_,
            "training RMSE": metrics_of(target, model.predict(train.X))["RMSE"],
        }
        for name, model in fitted.items()
    }
    return Trial(split, pd.DataFrame(predicted, test.index), fitted, pd.DataFrame(training).T)
