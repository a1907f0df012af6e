"""Finding a model's columns in a user's table, in the units that the model learnt."""

from typing import Any

import numpy as np

from gabp.auto.encoding import Input
from gabp.design.fitted import training_range
from gabp.files.tables.cells import fold
from gabp.files.tables.table import Table
from gabp.learn.columns.matching import Learnt, is_percent
from gabp.learn.columns.steps import first_step, last_step
from gabp.learn.columns.units import split_name


def input_names(model: Any) -> list[str]:
    first = first_step(model)
    if not hasattr(first, "feature_names_in_"):
        raise ValueError(
            "This model has no column names to match. Fit it on a DataFrame, or give from_weights "
            "its ranges by name."
        )
    return list(first.feature_names_in_)


def model_inputs(model: Any) -> list[tuple[Input, Learnt]]:
    """What training saw of each input, before any logarithm or rotation."""
    first, names = first_step(model), input_names(model)
    if hasattr(first, "inputs_"):
        inputs = first.inputs_
    else:
        spans = np.asarray(training_range(first))
        inputs = [Input(name, False, *span) for name, span in zip(names, spans, strict=True)]
    pairs = zip(inputs, first.input_units_ or [None] * len(inputs), strict=True)
    return [(i, Learnt(i.name, unit, i.minimum, i.maximum)) for i, unit in pairs]


def model_targets(model: Any) -> list[Learnt]:
    last = last_step(model)
    units = last.target_units_ or [None] * len(last.target_names_)
    return [Learnt(name, unit) for name, unit in zip(last.target_names_, units, strict=True)]


def find_columns(table: Table, columns: list[Learnt]) -> list[str]:
    """The table's name for each column, as `Table.find` gives it or with the unit apart."""
    own = {fold(column.name) for column in columns}
    names = [_with_unit_apart(table, column, own) or column.name for column in columns]
    found = table.find(names)
    for name in found:
        if found.count(name) > 1:
            raise table.error(f"column {name!r} could be more than one of the model's inputs")
    return found


def _with_unit_apart(table: Table, column: Learnt, taken: set[str]) -> str:
    """The only column whose name differs by no more than a unit, if both have one to compare."""
    if fold(column.name) in map(fold, table.names):
        return ""
    bare, named_unit = split_name(column.name)
    alike = [name for name in table.names if fold(name) not in taken]
    alike = [name for name in alike if fold(split_name(name)[0]) == fold(bare) and table.unit(name)]
    # Engineers do have both d and D.
    alike = [name for name in alike if split_name(name)[0] == bare] or alike
    return alike[0] if len(alike) == 1 and (column.unit or named_unit) else ""


def check_targets(table: Table, model: Any) -> list[str]:
    """Refuse measured values in another unit than the predictions beside them will have."""
    notes = []
    inputs = {fold(name) for name in input_names(model)}
    for target in model_targets(model):
        name = _with_unit_apart(table, target, inputs) or target.name
        # A model that was given no names has none to look for.
        present = last_step(model).targets_named_ and fold(name) in map(fold, table.names)
        unit = table.unit(table.find([name])[0]) if present else ""
        try:
            target.check_unit(unit)
        except ValueError as error:
            raise table.error(str(error)) from error
        if target.unit:
            notes.append(f"The predictions of {target.name} are in {target.unit}.")
        elif is_percent(unit):
            notes.append(
                f"The file has {name} in %, but the model recorded no unit for it. If it was "
                "fitted on fractions, so are its predictions."
            )
    return notes
