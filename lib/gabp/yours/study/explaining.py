"""What a study's network has learnt: its effect curves, and its SHAP values."""

from typing import Any

import numpy as np
import pandas as pd
from shap import KernelExplainer

from gabp.yours.companions import some_rows
from gabp.yours.effects import by_span, effect_curves
from gabp.yours.study.results import Results

BACKGROUND_ROWS, EXPLAINED_ROWS = 40, 100
#: With up to nine inputs these are all the subsets, and the values are exact.
SUBSETS = 510


def firm_curves(model: Any, results: Results, name: str, seed: int) -> dict[str, pd.DataFrame]:
    """Return each input's effect, the largest first, and how far it varies with the training rows.

    ``low`` and ``high`` hold the central 80 % of the curves of the splits' networks of that name.
    """
    X = results.study.X
    networks = [model, *(trial.networks[name] for trial in results.trials)]
    final, *others = (effect_curves(network, X, X.columns, seed) for network in networks)
    curves = {}
    for column in by_span({column: final[column][0] for column in X}):
        spread = pd.concat([other[column] for other in others], axis="columns")
        low, high = np.quantile(spread, [0.1, 0.9], axis=1)
        curves[column] = pd.DataFrame({name: final[column][0], "low": low, "high": high})
    return curves


def shap_values(model: Any, X: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Share out, among the inputs, how far some rows' predictions are from the mean prediction."""
    # shap takes numbers only, so it is given each value's number within its column.
    numbered = {name: pd.factorize(column, use_na_sentinel=False) for name, column in X.items()}
    codes = pd.DataFrame({name: pair[0] for name, pair in numbered.items()}, X.index)

    def predict(rows: np.ndarray) -> np.ndarray:
        columns = zip(numbered.items(), rows.T.astype(int), strict=True)
        return model.predict(pd.DataFrame({name: pair[1][at] for (name, pair), at in columns}))

    background = some_rows(codes, BACKGROUND_ROWS, seed).to_numpy(float)
    explained = some_rows(codes, EXPLAINED_ROWS, seed).sort_index()
    # shap draws its subsets from NumPy's global generator, which is left as it was found.
    state = np.random.get_state()  # noqa: NPY002
    try:
        np.random.seed(seed)  # noqa: NPY002
        values = KernelExplainer(predict, background).shap_values(
            explained.to_numpy(float), nsamples=SUBSETS, l1_reg=False, silent=True
        )
    finally:
        np.random.set_state(state)  # noqa: NPY002
    return pd.DataFrame(values, explained.index, X.columns)
