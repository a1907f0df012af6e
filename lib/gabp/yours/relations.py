"""Linear fits that show how columns are tied to one another."""

from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np
import pandas as pd
from scipy.special import fdtrc

from gabp.arithmetic.digits import last_places

MOST_TERMS = 12
SPARE_ROWS = 10  # beyond the number of terms, so that no fit is exact by chance
SIGNIFICANT = 0.001
CURVED_TERMS, NEARLY_EXACT = 5, 0.1


@dataclass(frozen=True)
class Formula:
    """Columns that give the target to within rounding, as a power law or as a sum.

    ``misfit`` is each row's absolute residual. ``rounding`` has, for the target and each term, the
    most that rounding that column could add to it.
    """

    terms: list[str]
    misfit: pd.Series
    rounding: pd.DataFrame


def _fit(values: pd.Series, others: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    """Return the least-squares slopes and residuals."""
    centred, spread = others - others.mean(), others.std().replace(0, 1)
    slopes = np.linalg.lstsq(centred / spread, values - values.mean(), rcond=None)[0] / spread
    return slopes, values - values.mean() - centred @ slopes


def straightened(columns: pd.DataFrame) -> pd.DataFrame:
    """Positive columns in logarithms, where a power law is a line, and gaps at the median."""
    logged = columns.apply(lambda column: np.log(column) if column.min() > 0 else column)
    return logged.fillna(logged.median()).fillna(0)


def share_explained(values: pd.Series, added: pd.DataFrame, given: pd.DataFrame) -> float:
    """The share of what ``given`` leaves unexplained that ``added`` explains; 0 if chance could."""
    both = pd.concat([given, added], axis=1, ignore_index=True)
    spare = len(values) - both.shape[1] - 1
    before, after = ((_fit(values, columns)[1] ** 2).sum() for columns in (given, both))
    if added.empty or spare < 1 or after >= before or before <= 1e-20 * (values**2).sum():
        return 0.0
    ratio = (before - after) / added.shape[1] / max(after / spare, 1e-30 * before)
    return 1 - after / before if fdtrc(added.shape[1], spare, ratio) < SIGNIFICANT else 0.0


def fixes_ratio(name: str, columns: pd.DataFrame, target: str) -> bool:
    """Whether the target over this column, or times it, is a smooth function of a few others.

    The function is quadratic in their logarithms, which is close to most formulas of a section.
    """
    known = columns[columns[name].notna()]
    if known[[name, target]].min(axis=None) <= 0:
        return False
    lines = straightened(known)
    others = lines.drop(columns=[name, target])
    for ratio in lines[target] - lines[name], lines[target] + lines[name]:
        few = others[_most_useful(others, ratio)[:CURVED_TERMS]]
        few -= few.mean()
        pairs = [few[a] * few[b] for a, b in combinations_with_replacement(few, 2)]
        curved = pd.concat([few, *pairs], axis=1, ignore_index=True)
        if curved.empty or len(curved) < curved.shape[1] + SPARE_ROWS:
            return False
        if _fit(ratio, curved)[1].std() < NEARLY_EXACT * _fit(lines[target], curved)[1].std():
            return True
    return False


def last_place(values: pd.Series) -> pd.Series:
    """The size of each value's last digit, and NaN for a gap."""
    known = values.dropna()
    return pd.Series(last_places(known.to_numpy()), known.index).reindex(values.index)


def find_formula(columns: pd.DataFrame, places: pd.DataFrame, target: str) -> Formula | None:
    """Find a few columns that give the ``target`` column exactly. ``places`` is `last_place`."""
    sizes = columns.abs().where(columns != 0)
    for values, rounding in (np.log(sizes), places / sizes / 2), (columns, places / 2):
        # A column with gaps is tried on the rows that it has.
        patterns = np.unique(
            values.notna().to_numpy().T & values[target].notna().to_numpy(), axis=0
        )
        for rows in sorted(patterns, key=np.count_nonzero, reverse=True):
            known = values[rows].dropna(axis=1)
            if len(known) > SPARE_ROWS and (formula := _shortest(known, rounding, target)):
                return formula
    return None


def _shortest(values: pd.DataFrame, rounding: pd.DataFrame, target: str) -> Formula | None:
    """Take the most useful terms, and if they are exact, drop those that are not needed."""
    terms = _most_useful(values.drop(columns=target), values[target])
    formula = _exact(values, rounding, target, terms)
    if formula is None:
        return None
    for name in reversed(terms):
        fewer = [term for term in formula.terms if term != name]
        shorter = _exact(values, rounding, target, fewer)
        if shorter and shorter.misfit.median() <= 1.5 * formula.misfit.median() + _noise(values):
            formula = shorter
    return formula


def _noise(values: pd.DataFrame) -> float:
    """What floating-point arithmetic alone could leave over."""
    return 1e-13 * float(values.abs().to_numpy().max())


def _most_useful(columns: pd.DataFrame, target: pd.Series) -> list[str]:
    """Forward selection: each column in turn explains the most of what the earlier ones left."""
    columns = columns.loc[:, columns.max() > columns.min()]
    left = ((columns - columns.mean()) / columns.std()).to_numpy()
    wanted, chosen = target.to_numpy() - target.mean(), []
    for _ in range(min(MOST_TERMS, columns.shape[1], len(columns) - SPARE_ROWS)):
        lengths = np.linalg.norm(left, axis=0)
        if lengths.max() < 1e-8:
            break
        best = np.argmax(np.where(lengths < 1e-8, -1, np.abs(wanted @ left) / (lengths + 1e-300)))
        direction = left[:, best] / lengths[best]
        left = left - np.outer(direction, direction @ left)
        chosen.append(columns.columns[best])
    return chosen


def _leverage(columns: pd.DataFrame) -> np.ndarray:
    """How far each row draws a fit towards itself, and so hides its own error."""
    return (np.linalg.qr(columns - columns.mean())[0] ** 2).sum(axis=1)


def _exact(
    values: pd.DataFrame, rounding: pd.DataFrame, target: str, terms: list[str]
) -> Formula | None:
    if not terms:
        return None
    typical = values
    slopes, residuals = _fit(values[target], values[terms])
    for _ in range(3):  # a few mistyped cells do not undo a formula
        errors = residuals.abs() / (1.001 - _leverage(typical[terms]))
        usual = errors <= max(5 * errors.median(), _noise(values))
        if usual.all() or usual.sum() < 0.8 * len(values):
            break
        typical = typical[usual]
        slopes, residuals = _fit(typical[target], typical[terms])
    reach = rounding.loc[typical.index, terms] * slopes.abs()
    reach[target] = rounding[target]
    # A design's few levels are exact, however short they look.
    measured = typical[reach.columns].nunique() >= min(20, len(typical) / 2)
    misfit = residuals.abs()
    within_rounding = (misfit <= reach.loc[:, measured].sum(axis=1) + _noise(values)).mean() >= 0.9
    # Coarse values would excuse any scatter.
    if within_rounding and misfit.mean() < 0.03 * typical[target].std():
        return Formula(terms, misfit, reach)
    return None
