"""Grey relational analysis (Deng's grades)."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray


def grey_coefficients(differences: ArrayLike, rho: float = 0.5) -> NDArray[np.float64]:
    r"""Turn a matrix of absolute differences into grey relational coefficients.

    .. math:: A_{ij} = \frac{\Delta_{min} + \rho \Delta_{max}}{\Delta_{ij} + \rho \Delta_{max}}

    The extremes are those of the whole matrix.

    Examples
    --------
    >>> grey_coefficients([[0.0, 0.5], [1.0, 0.0]]).round(3).tolist()
    [[1.0, 0.5], [0.333, 1.0]]
    """
    if not 0 < rho <= 1:
        raise ValueError(f"rho must be above 0 and at most 1, not {rho}")
    delta = np.asarray(differences, dtype=float)
    if delta.max() == 0:
        return np.ones_like(delta)
    return (delta.min() + rho * delta.max()) / (delta + rho * delta.max())


def grey_differences(factors: ArrayLike, response: ArrayLike) -> pd.DataFrame:
    r"""Scale every column to [0, 1] and return :math:`\Delta_{ij} = |y_i - x_{ij}|`."""
    table = pd.DataFrame(factors).astype(float)
    reference = np.asarray(response, dtype=float)
    if reference.shape != (len(table),):
        raise ValueError(
            f"the response must have one value for each of the {len(table)} rows, "
            f"but has shape {reference.shape}"
        )
    if table.empty:
        raise ValueError("there are no factors or no rows to grade")
    scaled = table.apply(lambda column: _unit_range(column.to_numpy(), f"factor {column.name}"))
    return scaled.sub(_unit_range(reference, "the response"), axis="index").abs()


def grey_relational_grades(factors: ArrayLike, response: ArrayLike, rho: float = 0.5) -> pd.Series:
    r"""Grade how closely each factor follows the response, from 1/3 to 1 at the default ``rho``.

    The grade is the column mean of :func:`grey_coefficients`:
    :math:`R_j = \frac{1}{m} \sum_i A_{ij}`.

    Parameters
    ----------
    factors
        One column a factor. A DataFrame's column names label the result.
    response
        One value a row, matched by position.
    rho
        The resolution coefficient, in (0, 1].

    Notes
    -----
    A grade is not a correlation. It rewards a factor that *rises* with the response, so negating
    the response changes the ranking, and a factor with no effect at all scores about 0.6.

    Examples
    --------
    >>> factors = pd.DataFrame({"rises": [1, 2, 3], "falls": [3, 2, 1]})
    >>> grey_relational_grades(factors, [10, 20, 30]).round(3).to_dict()
    {'rises': 1.0, 'falls': 0.556}
    """
    differences = grey_differences(factors, response)
    grades = grey_coefficients(differences, rho).mean(axis=0)
    return pd.Series(grades, index=differences.columns, name="grade")


def _unit_range(values: NDArray[np.float64], name: str) -> NDArray[np.float64]:
    if not np.isfinite(values).all():
        raise ValueError(f"{name} has a missing or infinite value")
    if np.ptp(values) == 0:
        raise ValueError(f"{name} is constant, so it cannot be scaled to [0, 1]")
    return (values - values.min()) / np.ptp(values)
