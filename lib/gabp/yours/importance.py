"""How much a model relies on each input, from its held-out error with that input shuffled."""

from functools import partial

import numpy as np
import pandas as pd

from gabp.auto.regressor import AutoRegressor
from gabp.steps import run_step
from gabp.yours.checking import HeldOut

# In each fold: the rows for one input, and on a wide table the most for all inputs together.
SHUFFLED_ROWS, MOST_SHUFFLED_ROWS = 600, 20_000
SHUFFLES_AT_ONCE = 20  # a call of predict has a cost of its own, and a long one needs memory


def shuffled_importance(held: HeldOut, seed: int, n_jobs: int | None = None) -> pd.DataFrame:
    """Auto's held-out RMSE with each input shuffled, over its RMSE with none shuffled."""
    X, y, rng = held.study.X, held.study.y, np.random.default_rng(seed)
    count, tasks = min(SHUFFLED_ROWS, MOST_SHUFFLED_ROWS // X.shape[1]), []
    for fold, auto in enumerate(held.autos):
        rows = np.resize(rng.permutation(np.flatnonzero(held.folds == fold)), count)
        # From the whole table, since within a held-out group an input may not vary at all.
        donors = X.iloc[rng.integers(len(X), size=len(rows))]
        tasks.append(partial(_shuffled_squares, auto, X.iloc[rows], y.iloc[rows], donors))
    squares = np.zeros((1 + X.shape[1], y.shape[1]))
    for fold, found in enumerate(run_step("shuffles", tasks, n_jobs)):
        squares += np.mean(held.folds == fold) * found
    ratios = np.sqrt(squares[1:] / np.maximum(squares[0], 1e-200))
    return pd.DataFrame(ratios, pd.Index(X.columns, name="input"), y.columns)


def _shuffled_squares(
    auto: AutoRegressor, X: pd.DataFrame, y: pd.DataFrame, donors: pd.DataFrame
) -> np.ndarray:
    """Each target's sum of squared errors as the rows are, then with each input the donors'."""
    names, squares = [None, *X], []
    for start in range(0, len(names), SHUFFLES_AT_ONCE):
        shuffled = names[start : start + SHUFFLES_AT_ONCE]
        trials = {}
        for column in X:
            own, other = X[column].to_numpy(), donors[column].to_numpy()
            trials[column] = np.concatenate([other if n == column else own for n in shuffled])
        predicted = auto.predict(pd.DataFrame(trials)).reshape(len(shuffled), *y.shape)
        squares += [((values - y.to_numpy()) ** 2).sum(axis=0) for values in predicted]
    return np.array(squares)
