"""The rows and columns of a user's table that a model will see, and an account of the rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from gabp.auto.encoding import category, describe, feature_count
from gabp.auto.folds import related_rows
from gabp.files.tables.cells import fold
from gabp.files.tables.table import Table
from gabp.wording import first_few
from gabp.yours.inputs import Choice, choose_inputs
from gabp.yours.series import accompanies, find_series, series_from_inputs, series_labels, shortage

MIN_ROWS, MAX_ROWS, MAX_FEATURES, MAX_TARGETS = 15, 20_000, 100, 10
LEFT_OUT = "left out"

Grouping = Literal["named", "inferred", "none found", "off"]


@dataclass(frozen=True)
class Study:
    """The inputs, targets and groups, indexed by each row's number in the file.

    ``columns`` gives every column's role and the reason for it. ``notes`` are about the rows.
    ``rivals`` has other models' predictions of each target, and ``cautions`` are about the inputs.
    ``groups`` are the series to hold out, and ``grouping`` says where they came from.
    """

    X: pd.DataFrame
    y: pd.DataFrame
    groups: pd.Series | None
    columns: pd.DataFrame
    notes: list[str]
    rivals: dict[str, pd.DataFrame]
    cautions: list[str]
    grouping: Grouping = "named"

    @property
    def auto_groups(self) -> pd.Series | None:
        """The groups to give `AutoRegressor`, which infers series itself if given none."""
        if self.grouping == "off":
            return pd.Series(np.arange(len(self.y)), self.y.index)
        return self.groups if self.grouping == "named" else None


def select(
    table: Table,
    targets: Sequence[str],
    inputs: Sequence[str] = (),
    ignore: Sequence[str] = (),
    keep: Sequence[str] = (),
    group: str = "",
    find_groups: bool = True,
    rivals: Sequence[str] = (),
) -> Study:
    """Choose rows, columns and groups.

    With ``inputs``, exactly those columns are used. Otherwise all are, but for those in ``ignore``
    and those that `choose_inputs` finds fault with and ``keep`` does not name. With no ``group``,
    ``find_groups`` takes a column that names the series, or failing that infers them.
    ``rivals`` are other models' predictions of the target, besides those that their names reveal.
    """
    if len(table) > MAX_ROWS:
        raise table.error(f"its {len(table):,} rows are past the limit of {MAX_ROWS:,} for a fit")
    _check_direction(table, targets)
    wanted = {"target": targets, "input": [*inputs, *keep], "ignored": ignore, "rival": rivals}
    roles = _roles(table, wanted | {"group": [group] if group else []})
    y, notes = _targets(table, [name for name in roles if roles[name] == "target"])
    asked = [name for name in roles if roles[name] == "input"]
    given = [name for name in roles if roles[name] == "rival"]
    free = [name for name in table.names if name not in roles]
    series = find_series(table, free, y.index)
    offered = asked if inputs else asked + free

    def choose(group: str, groups: pd.Series | None) -> Choice:
        """Choose the inputs, from which a group bars whatever else tells the series."""
        barred = {}
        if groups is not None:
            details = [name for name in free if name in series or accompanies(table, name, groups)]
            barred = dict.fromkeys(details, f"it tells the series, as {group} does")
        names = [name for name in table.names if name in offered and name not in barred]
        choice = choose_inputs(table, names, asked, y, given)
        choice.reasons |= barred
        return choice

    group, groups = next((name for name in roles if roles[name] == "group"), ""), None
    if group:
        groups = series_labels(table, group).loc[y.index]
        choice = choose(group, groups)
    else:
        for name, labels in series.items() if find_groups else ():
            choice = choose(name, labels)
            fault = "no input would be left" if choice.X.empty else shortage(choice.X, y, labels)
            if not fault:
                group, groups = name, labels
                break
            notes.append(f"{name} seems to name the series, but cannot be the group: {fault}.")
        else:
            choice = choose("", None)
    X, columns = choice.X, _account(table, choice, y, group, groups)
    _check(table, X, y, groups, columns)
    grouping: Grouping = "named" if group else "off"
    if find_groups and not group:
        groups = series_from_inputs(X, y)
        grouping = "none found" if groups is None else "inferred"
    repeats = len(y) - 1 - related_rows(X, y).max()
    if repeats:
        notes.append(f"Rows that repeat another's inputs, and share its fold: {repeats}.")
    gaps = X.isna().any(axis=1).sum()
    if gaps:
        notes.append(f"Rows with a missing input, which is filled in and marked: {gaps}.")
    notes.append(_grouping_note(grouping, group, groups, found=group not in roles))
    table.state_units(X)
    table.state_units(y)
    notes = table.notes + notes
    return Study(X, y, groups, columns, notes, choice.rivals, choice.cautions, grouping)


def _check_direction(table: Table, targets: Sequence[str]) -> None:
    """Refuse a table that has a row for each variable and a column for each test."""
    first = table.names[0]
    if len(table.names) <= len(table) or table.is_numeric(first):
        return
    labels = {fold(label) for label in table.labels(first) if label}
    lost = {fold(target) for target in targets} - {fold(name) for name in table.names}
    if lost & labels or (len(table) < MIN_ROWS < len(table.names) and len(labels) == len(table)):
        raise table.error(
            f"the variables seem to run along the rows, with their names in the column {first!r}. "
            "Transpose the table, so that each test is a row"
        )


def _account(
    table: Table, choice: Choice, y: pd.DataFrame, group: str, groups: pd.Series | None
) -> pd.DataFrame:
    """Every column's role, the reason for it, and its unit."""
    account = {}
    for name in table.names:
        if name in y:
            role, detail = "target", _describe(y[name])
        elif name in choice.X:
            role, detail = "input", _describe(choice.X[name])
        elif name == group and groups is not None:
            role, detail = "group", f"{groups.nunique(dropna=False)} groups, each held out whole"
        else:
            role, detail = LEFT_OUT, choice.reasons.get(name, "as asked")
        account[name] = role, detail, table.unit(name)
    columns = pd.DataFrame.from_dict(account, orient="index", columns=["role", "detail", "unit"])
    shown = (columns != "").any()
    return columns.loc[:, shown].rename_axis("column")


def _grouping_note(grouping: Grouping, group: str, groups: pd.Series | None, found: bool) -> str:
    if groups is None:
        why = "No series are held out" if grouping == "off" else "The inputs show no series"
        return (
            f"{why}, so the folds are plain, and the scores are for rows like these. "
            "If a column names the study, give it with --group."
        )
    count = groups.nunique(dropna=False)
    note = f"{group} is the group, and no input: it names {count} series."
    if grouping == "inferred":
        note = f"No column names the series, so {count} were inferred from rows with like inputs."
    return f"{note} To change that, use --group or --no-group." if found else note


def _roles(table: Table, wanted: dict[str, Sequence[str]]) -> dict[str, str]:
    roles: dict[str, str] = {}
    for role, names in wanted.items():
        for name in table.find(names):
            if roles.setdefault(name, role) != role:
                raise table.error(f"{name!r} cannot be both {roles[name]} and {role}")
    return roles


def _targets(table: Table, names: list[str]) -> tuple[pd.DataFrame, list[str]]:
    if not 1 <= len(names) <= MAX_TARGETS:
        raise table.error(f"name 1 to {MAX_TARGETS} target columns among {table.names[:30]}")
    y = pd.DataFrame({name: table.numbers(name) for name in names}, pd.Index(table.row_numbers))
    lacking = y.index[y.isna().any(axis=1)].tolist()
    y = y.drop(lacking).rename_axis("row")
    if len(y) < MIN_ROWS:
        raise table.error(f"a fit needs {MIN_ROWS} rows with a target, and there are {len(y)}")
    constant = y.columns[y.nunique() == 1]
    if len(constant):
        raise table.error(f"the target {constant[0]!r} is the same on every row")
    if not lacking:
        return y, []
    return y, [
        f"Rows left out for lack of a target: {len(lacking)} (row {first_few(lacking, 10)})."
    ]


def _describe(values: pd.Series) -> str:
    gaps = f"; {values.isna().sum()} missing" if values.hasnans else ""
    if pd.api.types.is_numeric_dtype(values):
        return f"{values.min():.6g} to {values.max():.6g}{gaps}"
    return f"{values.dropna().map(category).nunique()} categories{gaps}"


def _check(
    table: Table, X: pd.DataFrame, y: pd.DataFrame, groups: pd.Series | None, columns: pd.DataFrame
) -> None:
    if X.empty:
        reasons = [f"; {n}: {c.detail}" for n, c in columns.iterrows() if c.role == LEFT_OUT]
        raise table.error(f"no input column is left{''.join(reasons[:10])}. Name one as an input.")
    count = feature_count(describe(X))
    if count > MAX_FEATURES:
        raise table.error(
            f"its {count} inputs, counting each text category, are past the limit of {MAX_FEATURES}"
        )
    if fault := shortage(X, y, groups):
        raise table.error(fault)
