"""Which of a table's remaining columns become inputs, and why the others do not."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import pandas as pd

from gabp.files.tables.table import Table
from gabp.yours.leaks import find_derived, is_rival
from gabp.yours.names import mentions, names_a_label, names_a_prediction, names_a_year
from gabp.yours.screening import gaps_matter, is_sparse, objection, restates
from gabp.yours.series import cites_years, series_labels


@dataclass
class Choice:
    """The inputs, the reason against each other column, and what is worth a second look.

    ``rivals`` holds, for each target, the columns that are other models' predictions of it.
    """

    X: pd.DataFrame
    reasons: dict[str, str] = field(default_factory=dict)
    rivals: dict[str, pd.DataFrame] = field(default_factory=dict)
    cautions: list[str] = field(default_factory=list)

    def leave_out(self, name: str, reason: str) -> None:
        self.reasons.setdefault(name, reason)
        self.X = self.X.drop(columns=name, errors="ignore")


def choose_inputs(
    table: Table,
    names: Sequence[str],
    asked: Collection[str],
    y: pd.DataFrame,
    rivals: Sequence[str] = (),
) -> Choice:
    """Check the named columns on the rows of ``y``. Those ``asked`` for need only vary.

    ``rivals`` are other columns, which the user says are predictions of the target.
    """
    columns, reasons = {}, {}
    for name in names:
        values, fault = _read(table, name, y, name in asked)
        if fault:
            reasons[name] = fault
        else:
            columns[name] = values
    choice = Choice(pd.DataFrame(columns, y.index), reasons)
    given = pd.DataFrame({name: _read_rival(table, name, y) for name in rivals}, y.index)
    for target in y:
        _set_rivals_aside(choice, y[target], asked, given)
    for name in choice.X.columns.difference(list(asked)):
        if reason := objection(name, choice.X[name], table.columns[name].unit):
            choice.leave_out(name, reason)
    for target in y:
        _leave_out_derived(choice, y[target], asked)
    sparse = [name for name in choice.X if name not in asked and is_sparse(choice.X[name])]
    others = choice.X.drop(columns=sparse).select_dtypes("number")
    for name in sparse:
        values = choice.X[name]
        if not gaps_matter(values, others, y):
            choice.leave_out(name, f"{values.isna().sum()} of its {len(y)} values are missing")
    return choice


def _read(table: Table, name: str, y: pd.DataFrame, asked: bool) -> tuple[pd.Series, str | None]:
    """Return a column's values on the rows in use, and why nothing can be learnt from them."""
    try:
        values = table.values(name).set_axis(table.row_numbers).loc[y.index]
    except ValueError as error:
        labels = names_a_label(name) or names_a_year(name)  # such as 1, 2, 2a
        if not asked and (labels or cites_years(series_labels(table, name))):
            return pd.Series(), "it labels the rows"
        raise ValueError(f"{error}. Correct it, or ignore the column.") from error
    if values.nunique(dropna=False) == 1:
        return values, "it is empty" if values.isna().all() else "it never changes"
    return values, None


def _read_rival(table: Table, name: str, y: pd.DataFrame) -> pd.Series:
    values = pd.Series(table.numbers(name), table.row_numbers).loc[y.index]
    if values.count() < 2:
        raise table.error(f"the rival {name!r} needs a number on two rows that have a target")
    return values


def _suspects(choice: Choice, asked: Collection[str]) -> list[str]:
    return [name for name in choice.X.select_dtypes("number") if name not in asked]


def _set_rivals_aside(
    choice: Choice, target: pd.Series, asked: Collection[str], given: pd.DataFrame
) -> None:
    predicts = str(target.name)
    rivals = [name for name in _suspects(choice, asked) if is_rival(choice.X[name], target)]
    choice.rivals[predicts] = given.join(choice.X[rivals])
    for name in [*given, *_suspects(choice, asked)]:
        if name in choice.rivals[predicts]:
            choice.leave_out(name, f"it is another model's {predicts}, and is scored as a rival")
        elif names_a_prediction(name, predicts) and mentions(name, predicts):
            choice.leave_out(name, f"by its name, it comes from another model's {predicts}")
    for rival, predicted in choice.rivals[predicts].items():
        errors = (target - predicted).dropna(), (target / predicted[predicted != 0]).dropna()
        for name in _suspects(choice, asked):
            if any(restates(choice.X[name].loc[error.index], error) for error in errors):
                choice.leave_out(name, f"it compares {predicts} with {rival}")


def _leave_out_derived(choice: Choice, target: pd.Series, asked: Collection[str]) -> None:
    name, suspects = str(target.name), _suspects(choice, asked)
    reasons, undecided = find_derived(choice.X.select_dtypes("number"), target, suspects)
    for suspect in suspects:
        # The main cause in a formula of several follows the target as closely as a copy would.
        if suspect not in undecided and restates(choice.X[suspect], target):
            choice.leave_out(suspect, f"it restates {name}")
        elif suspect in reasons:
            choice.leave_out(suspect, reasons[suspect])
    if set(undecided) & set(suspects):
        choice.cautions.append(
            f"{name} is an exact formula of {', '.join(undecided)}. That is right for a calculated "
            f"table. But if one of them was worked out from {name}, these scores mean nothing: "
            "leave it out with --ignore."
        )
