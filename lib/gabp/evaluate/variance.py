"""Variance decomposition of a full factorial experiment."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike


def variance_shares(factors: pd.DataFrame, response: ArrayLike) -> pd.DataFrame:
    r"""Return each factor's share of the response's variance, alone and with its interactions.

    .. math::

        S_j = \frac{\mathrm{Var}(\mathrm{E}[y \mid x_j])}{\mathrm{Var}(y)}, \qquad
        T_j = \frac{\mathrm{E}[\mathrm{Var}(y \mid x_{\sim j})]}{\mathrm{Var}(y)}

    These are Sobol's first-order and total indices. On a full factorial they are exact sums, and
    :math:`T_j = 0` if and only if factor :math:`j` never changes the response.

    Parameters
    ----------
    factors
        Every combination of the factors' levels, once each, in any order.
    response
        One value a row, matched by position.

    Returns
    -------
    pandas.DataFrame
        A row a factor, with columns ``main`` (:math:`S_j`) and ``total`` (:math:`T_j`).

    Examples
    --------
    >>> grid = pd.DataFrame({"a": [0, 0, 1, 1], "b": [0, 1, 0, 1]})
    >>> variance_shares(grid, 2 * grid["a"] + grid["b"])["main"].to_dict()
    {'a': 0.8, 'b': 0.2}
    """
    if not is_full_factorial(factors):
        raise ValueError("the rows must hold every combination of the factors' levels once")
    values = np.asarray(response, dtype=float)
    if values.shape != (len(factors),) or not np.isfinite(values).all() or np.ptp(values) == 0:
        raise ValueError("the response must be one finite value a row, and must vary")
    cube = values[np.lexsort(factors.to_numpy().T[::-1])].reshape(factors.nunique().tolist())
    axes = range(cube.ndim)
    shares = {
        "main": [cube.mean(axis=tuple(k for k in axes if k != j)).var() for j in axes],
        "total": [cube.var(axis=j).mean() for j in axes],
    }
    return pd.DataFrame(shares, index=factors.columns) / cube.var()


def is_full_factorial(factors: pd.DataFrame) -> bool:
    """Say whether the rows hold every combination of the columns' levels exactly once."""
    combinations = factors.nunique().astype(float).prod()
    return len(factors) == combinations and not factors.duplicated().any()
