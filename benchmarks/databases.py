"""The tables that `AutoRegressor` is measured on, and their splits. docs/accuracy.md lists them."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from gabp.auto.folds import assign_folds, related_rows
from gabp.cases.torsion.beams import load_beams
from gabp.cases.torsion.paper import TARGET
from gabp.files.tables.table import Table
from gabp.yours.selection import select

# Each table's file, its target's position, and the positions of its other results.
PUBLIC = {
    "concrete": ("Concrete_Data.xls", -1, []),
    "slump": ("slump_test.data", -1, [-3, -2]),
    "energy": ("ENB2012_data.xlsx", -2, [-1]),
    "punching": ("Daten_Siburg.xlsx", -1, []),
}
RANDOM_ROWS, NEW_STUDY = "random rows", "new study"


@dataclass(frozen=True)
class Split:
    """A table, with a quarter of its rows or of its studies marked as the test."""

    table: str
    held_out: str
    seed: int
    X: pd.DataFrame
    y: pd.Series
    studies: pd.Series | None
    test: np.ndarray


def splits(folder: Path | None, rounds: int) -> list[Split]:
    """In each round every row is tested once. Studies vary more, and get twice the rounds."""
    found = []
    for name, X, y, studies in _tables(folder):
        for seed in range(4 * rounds):
            folds = assign_folds(related_rows(X, y), 4, np.random.default_rng(seed // 4))
            found.append(Split(name, RANDOM_ROWS, seed, X, y, None, folds == seed % 4))
        if studies is None:
            continue
        numbers = pd.factorize(studies, use_na_sentinel=False)[0]
        for seed in range(8 * rounds):
            folds = np.random.default_rng(seed // 4).permutation(numbers.max() + 1)[numbers] % 4
            found.append(Split(name, NEW_STUDY, seed, X, y, studies, folds == seed % 4))
    return found


def _tables(folder: Path | None) -> Iterator[tuple[str, pd.DataFrame, pd.Series, pd.Series | None]]:
    beams = load_beams().beams
    yield "torsion", beams.drop(columns=TARGET), beams[TARGET], None
    if folder is None:
        return
    for name, (file, target, others) in PUBLIC.items():
        table = Table(folder / file)
        study = select(table, [table.names[target]], ignore=[table.names[k] for k in others])
        studies = study.groups if study.grouping == "named" else None
        yield name, study.X, study.y.iloc[:, 0], studies
    for path in sorted(folder.glob("civil/*.csv")):
        rows = pd.read_csv(path)
        studies = rows.pop("group") if "group" in rows else None
        yield path.stem, rows.iloc[:, :-1], rows.iloc[:, -1], studies
