"""The table itself: what a paper reports before any model."""

import pandas as pd

from gabp.yours.selection import Study

STATISTICS = {"min": "minimum", "max": "maximum", "mean": "mean", "median": "median", "std": "SD"}


def _numbers(study: Study) -> pd.DataFrame:
    return study.X.select_dtypes("number").join(study.y)


def statistics(study: Study) -> pd.DataFrame:
    """Return the usual statistics of each numeric input and of the target, without the gaps."""
    numbers = _numbers(study)
    table = numbers.agg(list(STATISTICS)).T.rename(columns=STATISTICS)
    table.insert(0, "n", numbers.count())
    units = study.X.attrs.get("units", {}) | study.y.attrs.get("units", {})
    if units:
        table.insert(0, "unit", [units.get(name, "") for name in numbers])
    return table.rename_axis("variable")


def correlations(study: Study) -> pd.DataFrame:
    """Return Pearson's correlation of each pair of those columns, on the rows that have both."""
    return _numbers(study).corr().rename_axis("variable")
