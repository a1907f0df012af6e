"""Which series of tests each row of a user's table belongs to."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd

from gabp.auto.encoding import Encoder, category
from gabp.auto.folds import related_rows
from gabp.auto.replicates import find_replicates
from gabp.auto.series import infer_series
from gabp.files.tables.cells import is_number, to_number
from gabp.files.tables.table import Table
from gabp.yours.names import names_a_batch, names_a_study, names_a_year, names_provenance

_DITTO = ("", '"', "''", "〃", "″", "”", "ditto", "同上")
_YEAR = re.compile(r"(1[89]|20)\d\d ?(?P<suffix>\(?[a-z]\)?|[-/–]\d+)?")


def series_labels(table: Table, name: str) -> pd.Series:
    """A column's labels by row number. One typed only where its series starts is carried down."""
    labels = pd.Series(table.labels(name), table.row_numbers, object)
    labels = labels.map(category, na_action="ignore")
    as_above = np.array([cell in _DITTO for cell in table.columns[name].cells])
    typed = labels.mask(as_above)
    # Where labels are typed row after row, a blank is a row of unknown source.
    repeated = typed.eq(typed.shift()).any() or typed.nunique() < typed.count() / 2
    if repeated or as_above[0]:
        return labels
    return typed.fillna("").mask(as_above).ffill().where(lambda filled: filled != "")


def cites_years(labels: pd.Series) -> bool:
    """Whether a column holds years as citations give them, with some such as 2004b."""
    years = [_YEAR.fullmatch(label) for label in labels.dropna().unique()]
    return all(years) and any(year["suffix"] for year in years if year)


def find_series(table: Table, names: Iterable[str], rows: pd.Index) -> dict[str, pd.Series]:
    """The labels of each column that names a series, with the widest kind of series first."""
    found, order = {}, {}
    for name in names:
        kinds = [names_a_study(name), names_a_batch(name), names_a_year(name)]
        if not any(kinds) or table.columns[name].unit:
            continue
        labels = series_labels(table, name).loc[rows]
        if not any(kinds[:2]) and not cites_years(labels):
            continue
        shared = 1 < labels.nunique() <= 2 / 3 * labels.count()
        if shared and labels.count() >= len(rows) / 2 and not _measured(labels):
            found[name], order[name] = labels, (kinds.index(True), labels.nunique())
    return {name: found[name] for name in sorted(found, key=order.__getitem__)}


def _measured(labels: pd.Series) -> bool:
    """Whether the labels are all numbers, and some have a fraction."""
    distinct = labels.dropna().unique()
    return all(map(is_number, distinct)) and any(to_number(n, ".") % 1 != 0 for n in distinct)


def accompanies(table: Table, name: str, groups: pd.Series) -> bool:
    """Whether a column is a detail of each series' source, such as its year.

    An author may have published in two years, but a year that runs on within a site is a time.
    """
    if not names_provenance(name):
        return False
    labels = series_labels(table, name).loc[groups.index]
    if names_a_year(name) and not any(map(_YEAR.search, labels.dropna())):
        return False  # an age
    return bool(labels.groupby(groups).nunique().mean() < 2)


def series_from_inputs(X: pd.DataFrame, y: pd.DataFrame) -> pd.Series | None:
    """The series that the inputs show, or failing those the replicates, if there are enough."""
    x = Encoder().fit_transform(X)
    for find in infer_series, find_replicates:
        numbers = find(x)
        if numbers is not None and not shortage(X, y, pd.Series(numbers)):
            return pd.Series(numbers, X.index)
    return None


def shortage(X: pd.DataFrame, y: pd.DataFrame, groups: pd.Series | None) -> str | None:
    """Return why these groups cannot be cross-validated, or None if they can."""
    # Each fold's model holds out groups again, and needs ten rows for a 90 % interval.
    sizes = np.sort(np.bincount(related_rows(X, y, groups)))
    if len(sizes) < 3 or sizes[:-1].sum() < 10:
        return (
            "cross-validation needs three groups, and ten rows outside the largest; with equal "
            f"rows joined there are {len(sizes)}, and the largest has {sizes[-1]} of {len(y)}"
        )
    if sizes[:-2].sum() < 2:
        return "cross-validation needs two rows outside the two largest groups, and there is one"
    return None
