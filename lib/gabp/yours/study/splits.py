"""Repeated cross-validation, in which related rows always stay together."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gabp.auto.folds import assign_folds, related_rows
from gabp.learn.checks import check_count
from gabp.yours.selection import Study

LEAST_TRAINING_ROWS = 10


@dataclass(frozen=True, eq=False)
class Split:
    """One fold of one repeat. ``held`` marks its test rows, and ``seed`` is for its models."""

    repeat: int
    held: NDArray[np.bool_]
    seed: int


def repeated_splits(study: Study, folds: int, repeats: int, seed: int) -> list[Split]:
    """Deal the rows into folds ``repeats`` times. The first deal is the one of ``gabp fit``."""
    check_count("repeats", repeats, 1)
    related, rng = related_rows(study.X, study.y, study.groups), np.random.default_rng(seed)
    splits = []
    for repeat in range(repeats):
        fold_of = _deal_anew(related, folds, rng) if repeat else assign_folds(related, folds, rng)
        for fold in range(fold_of.max() + 1):
            splits.append(Split(repeat, fold_of == fold, int(rng.integers(2**31))))
    return splits


def _deal_anew(related: NDArray[np.intp], folds: int, rng: np.random.Generator) -> NDArray[np.intp]:
    """Deal equal numbers of sets. Balanced by their rows, large series would always fall alike."""
    fold_of = assign_folds(np.arange(related.max() + 1), folds, rng)[related]
    if len(related) - np.bincount(fold_of).max() < LEAST_TRAINING_ROWS:
        return assign_folds(related, folds, rng)
    return fold_of
