"""Measured over predicted, as engineers report it for a design formula."""

import numpy as np
import pandas as pd

from gabp.learn.checks import check_choice
from gabp.yours.study.results import Results

#: Which error is the unsafe one. Too high a strength is, and too low a settlement.
SIDES = ("over", "under")


def unsafe_words(measured: pd.Series, unsafe: str) -> str:
    """Say which predictions count as unsafe."""
    check_choice("unsafe", unsafe, SIDES)
    if measured.max() <= 0:
        return f"{'larger' if unsafe == 'over' else 'smaller'} in size than the measured value"
    return f"{'above' if unsafe == 'over' else 'below'} the measured value"


def ratio_statistics(measured: pd.Series, predicted: pd.Series, unsafe: str) -> dict[str, float]:
    """Return the mean and the CoV of measured / predicted, and the share that is unsafe.

    A row has no ratio if either value is zero or their signs differ. No row has one if the
    measured values have both signs. Negative values, such as settlements, are compared by size.

    >>> ratio_statistics(pd.Series([2.0, 3.0, 8.0]), pd.Series([4.0, 3.0, -1.0]), "over")["mean"]
    0.75
    """
    check_choice("unsafe", unsafe, SIDES)
    both_signs = measured.min() < 0 < measured.max()
    has_ratio = (np.sign(measured) * np.sign(predicted) > 0) & (not both_signs)
    ratios = measured[has_ratio] / predicted[has_ratio]
    excess = measured - predicted if measured.max() <= 0 else predicted - measured
    is_unsafe = excess > 0 if unsafe == "over" else excess < 0
    return {
        "mean": float(ratios.mean()),
        "CoV (%)": float(100 * ratios.std() / ratios.mean()) if len(ratios) > 1 else np.nan,
        "unsafe (%)": float(100 * is_unsafe[predicted.notna()].mean()),
        "no ratio (%)": float(100 * (~has_ratio)[predicted.notna()].mean()),
    }


def ratio_table(results: Results, unsafe: str) -> pd.DataFrame:
    """Return `ratio_statistics` for each model and rival, as means over the repeats."""
    rows = {}
    for name in results.predicted:
        found = [
            ratio_statistics(results.measured[table.index], table[name], unsafe)
            for table in results.repeats
        ]
        rows[name] = pd.DataFrame(found).mean()
    table = pd.DataFrame(rows).T.rename_axis("model")
    table.insert(0, "rows", results.repeats[0].count())
    return table if table["no ratio (%)"].any() else table.drop(columns="no ratio (%)")
