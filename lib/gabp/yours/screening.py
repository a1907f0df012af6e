"""Columns that would flatter a score or teach a model nothing."""

import numpy as np
import pandas as pd

from gabp.auto.encoding import category
from gabp.yours.names import UNNAMED_FIRST, names_a_quantity, names_an_identifier
from gabp.yours.relations import share_explained, straightened

MAX_CATEGORIES = 20


def counts_rows(name: str, values: pd.Series) -> bool:
    """Whether a column numbers the rows, even if they were since sorted, thinned or repeated.

    Tables are usually in order of series or result, which a row number would give away.
    """
    numbers = values.dropna().to_numpy()
    if len(numbers) < 2 or (numbers % 1).any():
        return False
    steps, distinct = np.diff(numbers), len(np.unique(numbers))
    share, density = distinct / len(numbers), distinct / (np.ptp(numbers) + 1)
    in_order = (steps > 0).all() or (steps < 0).all()
    # A first column with no name may be an input, or a saved index, which starts near zero.
    from_zero = 0 <= numbers.min() < np.ptp(numbers) / 10 and density > 0.2
    return bool(
        (names_an_identifier(name) and share >= 0.3)
        or (name == UNNAMED_FIRST and share == 1 and from_zero)
        or (np.mean(np.abs(steps) == 1) >= 0.8 and share >= 0.3)
        or (share >= 0.9 and density >= 0.9)
        or (in_order and density > 0.5)
    )


def restates(values: pd.Series, target: pd.Series) -> bool:
    """Whether a column only rises, or only falls, with the target, as its logarithm would.

    A measured cause has scatter, so along the sorted target nearly half of its steps go backwards.
    Rounding makes none do so, and a mistyped cell only one.
    """
    known = values.notna()
    if values.nunique() < 8 or target[known].nunique() < 8:
        return False
    if _is_clock(values) or _is_factor(values, target):
        return False
    for signed in values[known].to_numpy(), -values[known].to_numpy():
        steps = np.diff(signed[np.lexsort([signed, target[known]])])
        # Where the target is the coarser of the two, steps within one of its values prove nothing.
        steps = steps[(steps != 0) & (np.diff(np.sort(target[known])) != 0)]
        if len(steps) >= 7 and np.mean(steps < 0) <= 0.05:
            return True
    return False


def _is_clock(values: pd.Series) -> bool:
    """Whether a quantity goes in whole steps, as days do. It was set, and is no result."""
    name = str(values.name)
    return names_a_quantity(name) and counts_rows(name, values)


def _is_factor(values: pd.Series, target: pd.Series) -> bool:
    """Whether the target lies in a narrow clump at each of a column's levels, as in a design.

    The bands of a rounded result would touch.
    """
    levels = target.groupby(values).agg(["min", "max", "median", "nunique", "size"])
    repeated = levels["nunique"] >= 3
    if levels["size"][repeated].sum() < values.count() / 2:
        return False
    widths = (levels["max"] - levels["min"]) / np.abs(np.gradient(levels["median"]))
    return bool(widths[repeated].median() < 0.3)


def is_sparse(values: pd.Series) -> bool:
    return bool(values.isna().mean() > 0.5)


def gaps_matter(values: pd.Series, others: pd.DataFrame, targets: pd.DataFrame) -> bool:
    """Whether a column with many blanks explains a tenth of the scatter that ``others`` leave.

    It does where a blank means "none", as for the flange of a beam that has no flange.
    """
    if values.count() < 4:
        return False
    added = values.isna().to_frame("gap").astype(float)
    if pd.api.types.is_numeric_dtype(values) and values.nunique() > 1:
        added["value"] = straightened(values.to_frame())
    given = straightened(others)
    return any(share_explained(y, added, given) > 0.1 for _, y in straightened(targets).items())


def objection(name: str, values: pd.Series, unit: str = "") -> str | None:
    """Return why a column only tells the rows apart, or None if it does more."""
    if pd.api.types.is_numeric_dtype(values):
        measured = names_a_quantity(f"{name} ({unit})" if unit else name)
        return "it numbers the rows" if counts_rows(name, values) and not measured else None
    count = values.dropna().map(category).nunique()
    if count > min(MAX_CATEGORIES, len(values) / 3):
        return f"its {count} different labels are too many for categories"
    return None
