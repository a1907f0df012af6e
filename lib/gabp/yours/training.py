"""Fitting a model on some of a study's rows, so that the others have no say in it."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import clone
from sklearn.pipeline import make_pipeline

from gabp.auto.encoding import Encoder
from gabp.auto.regressor import AutoRegressor
from gabp.yours.selection import Study


def training_rows(study: Study, held: NDArray[np.bool_] | None = None) -> Study:
    """Return the study without the ``held`` rows, which nothing given it can therefore see."""
    kept = np.ones(len(study.y), dtype=bool) if held is None else ~held
    # A text column stays text, even if the labels that are left all look like numbers.
    text = dict.fromkeys(study.X.select_dtypes(exclude="number"), "category")
    return replace(
        study,
        X=study.X[kept].astype(text),
        y=study.y[kept],
        groups=None if study.groups is None else study.groups[kept],
        rivals={target: table[kept] for target, table in study.rivals.items()},
    )


def fitted_copy(model: Any, train: Study, y: pd.DataFrame | pd.Series) -> Any:
    """Fit a copy to ``y``. Auto is told the groups, and any other gets text and gaps encoded."""
    if isinstance(model, AutoRegressor):
        return clone(model).fit(train.X, y, train.auto_groups)
    return make_pipeline(Encoder(), clone(model)).fit(train.X, y)
