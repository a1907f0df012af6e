"""The ways in which a table's rows are held out, to try the members of a blend."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gabp.arithmetic.compiling import Array
from gabp.auto.domain import fit_domain
from gabp.auto.folds import assign_folds, related_rows
from gabp.auto.levels import Levels, find_levels
from gabp.auto.replicates import find_replicates
from gabp.auto.series import infer_series

SMALL_TABLE = 250  # rows
ENOUGH_ROWS, ENOUGH_SETS = 1000, 30
TUNING_SETS = 2.5
FIRST_HEAT_ROWS = 50
MOST_LEVEL_TRIALS = 12
# Studies differ in more than their inputs, so a cluster is easier to predict than a new study.
INFERRED_ALLOWANCE = 1.2


@dataclass(frozen=True, eq=False)
class Trial:
    """Rows that are held out together, and each one's distance from the rest."""

    rows: NDArray[np.intp]
    distances: Array


@dataclass(frozen=True, eq=False)
class Scheme:
    """The trials of one deal of folds.

    `sets` counts the sets of related rows that they hold out. `allowance` is the factor by which
    their errors may understate those of new rows, and `by_series` says whether the sets are series.
    If it has `levels`, each trial holds out the middle level of one feature.
    """

    trials: list[Trial]
    sets: int
    allowance: float
    by_series: bool
    levels: Levels = ()

    @property
    def first_heat(self) -> int:
        """The number of trials that hold out enough to tell which candidates are hopeless."""
        if self.levels:  # any one feature may decide it
            return len(self.trials)
        rows = np.cumsum([len(trial.rows) for trial in self.trials])
        return 1 + int(np.searchsorted(rows, FIRST_HEAT_ROWS))


def plan_schemes(
    x: Array, y: Array, groups: ArrayLike | None, rng: np.random.Generator
) -> list[Scheme]:
    """Hold out the groups, or else rows. Then hold out any inferred series, or else any levels."""
    # A small table misses a fifth of its rows more, and can afford more folds.
    folds = 10 if len(x) <= SMALL_TABLE else 5
    if groups is None:
        related, series = related_rows(x, y, find_replicates(x)), infer_series(x)
    else:
        related, series = related_rows(x, y, groups), None
    schemes = [_scheme(x, related, folds, rng, by_series=groups is not None)]
    if series is not None:
        scheme = _scheme(x, series, 5, rng, by_series=True)
        schemes.append(replace(scheme, allowance=max(scheme.allowance, INFERRED_ALLOWANCE)))
    elif levels := find_levels(x):
        schemes.append(_level_scheme(x, levels, rng))
    return schemes


def _trial(x: Array, held: NDArray[np.bool_]) -> Trial:
    return Trial(np.flatnonzero(held), fit_domain(x[~held]).nearest(x[held])[0])


def _level_scheme(x: Array, levels: Levels, rng: np.random.Generator) -> Scheme:
    """The steps are twice as long without a level, so these errors need no allowance."""
    graded = rng.permutation([k for k, values in enumerate(levels) if values])[:MOST_LEVEL_TRIALS]
    trials = [_trial(x, x[:, k] == levels[k][len(levels[k]) // 2]) for k in graded]
    return Scheme(trials, len(trials), 1.0, by_series=False, levels=levels)


def _scheme(
    x: Array, related: NDArray[np.intp], folds: int, rng: np.random.Generator, by_series: bool
) -> Scheme:
    """Plan a trial for each fold, or on a large table for as many as give enough errors."""
    fold_of = assign_folds(related, folds, rng)
    if np.bincount(fold_of).max() > len(x) - 2:
        raise ValueError("At least two rows must lie outside the largest group.")
    trials = []
    for fold in range(fold_of.max() + 1):
        trials.append(_trial(x, fold_of == fold))
        sizes = np.unique(related[fold_of <= fold], return_counts=True)[1]
        if sizes.sum() >= ENOUGH_ROWS and len(sizes) >= ENOUGH_SETS:
            break
    # Related rows err together, and the errors of these few sets also tune the blend.
    effective_sets = 1 / float(np.square(sizes / sizes.sum()).sum())
    return Scheme(trials, len(sizes), 1 + TUNING_SETS / effective_sets, by_series)
