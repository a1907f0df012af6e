"""Reading a user's table of designs for one of our simulators."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from gabp.files.tables.cells import fold
from gabp.files.tables.table import Table, read_columns
from gabp.yours.names import names_a_label

# Besides the usual names for a row's number. The pit paper numbers its "conditions".
_ROW_LABELS = {"alternative", "case", "condition", "design", "option", "run", "scheme", "trial"}


def read_designs(
    path: Path, inputs: Sequence[str], outputs: Sequence[str], ignore: Sequence[str] = ()
) -> pd.DataFrame:
    """Return a simulator's inputs from a file that asks for nothing which it would disregard.

    A simulator models one site. Given a column of heights that it does not read, it would answer
    for its own height, so such a column is refused unless ``ignore`` names it. Its own outputs,
    text and row labels pass.
    """
    table = Table(path, wanted=inputs)
    used, ignored = table.find(inputs), table.find(ignore)
    if needed := [name for name in ignored if name in used]:
        raise table.error(f"{needed[0]} is an input of the simulator, and cannot be ignored")
    unused = unused_quantities(table, [*used, *ignored, *outputs])
    if unused:
        options = " ".join(f'--ignore "{name}"' for name in unused)
        raise table.error(
            f"the simulator does not use {', '.join(unused)}. It models the paper's site only, "
            f"and varies nothing but {', '.join(inputs)}. To get results for that site all the "
            f"same, add {options}"
        )
    return read_columns(path, inputs).rename_axis("file row")


def unused_quantities(table: Table, known: Sequence[str]) -> list[str]:
    """Return the columns that hold numbers, and are neither ``known`` nor the rows' labels."""
    passed = set(map(fold, known))
    return [
        name
        for name in table.names
        if fold(name) not in passed
        and table.is_numeric(name)
        and any(label is not None for label in table.labels(name))
        and not _labels_rows(table, name)
    ]


def _labels_rows(table: Table, name: str) -> bool:
    """Judge by the name, since heights of 10, 11 and 12 m count up just as row numbers do."""
    if not (names_a_label(name) or name.casefold() in _ROW_LABELS):
        return False
    values, _ = table.parse(name)
    return not (values[~np.isnan(values)] % 1).any()
