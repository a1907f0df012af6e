"""A network as a paper prints it: a few formulas, and two tables of the numbers in them."""

import math
from decimal import Decimal
from itertools import cycle, islice
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from gabp.arithmetic.compiling import Array
from gabp.auto.encoding import Input
from gabp.report.rendering import format_number
from gabp.yours.publication.explicit import ExplicitNetwork, Target, Term
from gabp.yours.publication.text import with_unit

#: How far rounding may move an output, whose training range is scaled to a width of 1 or 2.
TOLERANCE = 1e-6


class Step(NamedTuple):
    """A sentence, which is plain text, and its formula in TeX, which holds none of a user's."""

    words: str
    formula: str


class Equation(NamedTuple):
    """The steps, a closing remark, and the tables, whose numbers are text with every digit."""

    steps: list[Step]
    remark: str
    scaling: pd.DataFrame
    weights: pd.DataFrame


def equation_of(model: Any) -> Equation:
    """Write out a fitted network, with whatever prepares its inputs and targets."""
    exact = ExplicitNetwork.of(model)
    digits = _digits_needed(exact)
    exact = exact.recentred(digits)
    network = exact.rounded(digits)
    steps = [*_input_steps(network), _hidden_step(network), *_output_steps(network)]
    errors = map(_error_text, exact.targets, _rounding_error(exact, digits))
    remark = (
        f"The next two tables give the numbers to {digits} significant digits. Within the training "
        f"ranges, that rounding moves {' and '.join(errors)}. Do not use the equation outside them."
    )
    if network.components:
        remark += (
            f" The principal components ({network.components} kept) are already multiplied into "
            "the weights w and the biases b."
        )
    return Equation(steps, remark, _scaling_table(network), _weights_table(network))


def _digits_needed(network: ExplicitNetwork) -> int:
    """The fewest that keep within the tolerance. Large weights need more."""
    for digits in range(6, 17):
        error = _rounding_error(network.recentred(digits), digits)
        if (error <= TOLERANCE * network.output_scales).all():
            return digits
    return 17


def _rounding_error(exact: ExplicitNetwork, digits: int) -> Array:
    """Bound the change in each target, or in its logarithm, anywhere in the inputs' ranges.

    Every error is taken to add up, and no activation is steeper than 1 or larger than 1.
    """
    short = exact.rounded(digits)

    def change(name: str) -> Array:
        return np.abs(getattr(short, name) - getattr(exact, name))

    ends = _extreme_rows(exact.inputs)
    z = exact.stages(ends).scaled
    z_size, z_change = np.abs(z).max(axis=0), np.abs(short.stages(ends).scaled - z).max(axis=0)
    hidden = change("hidden_biases") + (
        change("hidden_weights") * z_size + np.abs(short.hidden_weights) * z_change
    ).sum(axis=1)
    output = change("output_biases") + (
        change("output_weights") + np.abs(short.output_weights) * hidden
    ).sum(axis=1)
    size = np.maximum(np.abs(exact.output_biases) + np.abs(exact.output_weights).sum(axis=1), 1)
    return change("output_centres") + change("output_scales") * size + short.output_scales * output


def _extreme_rows(inputs: list[Input]) -> pd.DataFrame:
    """Rows in which each input takes both ends of its range and a gap, or all its categories."""
    columns = []
    for column in inputs:
        values: list = [label for label, _ in column.shares] or [column.minimum, column.maximum]
        if column.had_gaps and not column.shares:
            values.append(np.nan)
        columns.append(values)
    count = max(map(len, columns))
    return pd.DataFrame({k: list(islice(cycle(values), count)) for k, values in enumerate(columns)})


def _error_text(target: Target, error: float) -> str:
    """Round the bound up to a power of ten."""
    size = max(100 * math.expm1(error) if target.sign else error, 1e-15)
    bound = format(Decimal(10) ** math.ceil(math.log10(size)), "f")
    unit = "% of itself" if target.sign else target.unit
    return f"{target.name} by less than {bound} {unit}".strip()


def _number(value: float) -> str:
    """The shortest text that reads back as this number."""
    return repr(float(value) + 0.0).removesuffix(".0")


def _tex_number(value: float) -> str:
    mantissa, _, exponent = _number(value).partition("e")
    return rf"{mantissa} \times 10^{{{int(exponent)}}}" if exponent else mantissa


def _input_steps(network: ExplicitNetwork) -> list[Step]:
    steps = [
        Step(
            "Each term u is made from an input x as the table of inputs says, and is scaled:",
            rf"z_{{i}} = \frac{{u_{{i}} - c_{{i}}}}{{s_{{i}}}}, \quad "
            rf"i = 1, \ldots, {len(network.terms)}",
        )
    ]
    if network.floors.any():
        words = "In that table, L(x) is ln x down to the floor f, and a straight line below it:"
        steps.append(Step(words, r"L(x) = \ln(\max(x, f)) + \min(x / f - 1, 0)"))
    return steps


def _logistic(argument: str) -> str:
    return rf"\frac{{1}}{{1 + \exp\left(-\left({argument}\right)\right)}}"


def _hidden_step(network: ExplicitNetwork) -> Step:
    total = rf"b_{{j}} + \sum_{{i=1}}^{{{len(network.terms)}}} {{w_{{ij}} z_{{i}}}}"
    unit = _logistic(total) if network.logistic_hidden else rf"\tanh\left({total}\right)"
    count = len(network.hidden_biases)
    return Step("The hidden units are:", rf"h_{{j}} = {unit}, \quad j = 1, \ldots, {count}")


def _output_steps(network: ExplicitNetwork) -> list[Step]:
    steps = []
    for k, target in enumerate(network.targets):
        number = str(k + 1) if len(network.targets) > 1 else ""
        total = (
            rf"{_tex_number(network.output_biases[k])} + "
            rf"\sum_{{j=1}}^{{{len(network.hidden_biases)}}} {{v_{{j{number}}} h_{{j}}}}"
        )
        output = _logistic(total) if network.logistic_output else rf"\left({total}\right)"
        centre, scale = map(_tex_number, (network.output_centres[k], network.output_scales[k]))
        value = rf"{centre} + {scale} \times {output}"
        if target.sign:
            value = rf"{'-' if target.sign < 0 else ''}\exp\left({value}\right)"
        symbol = f"y_{{{number}}}" if number else "y"
        words = f"The prediction of {with_unit(target.name, target.unit)} is:"
        steps.append(Step(words, f"{symbol} = {value}"))
    return steps


def _definition(term: Term, column: Input, floor: float) -> str:
    if term.kind != "value":
        case = f"“{term.category}”" if term.category else "missing"
        return f"1 if x is {case}, else 0"
    text = "L(x)" if floor else "x"
    return f"{text}, with x = {_number(column.median)} if missing" if column.had_gaps else text


def _training_range(term: Term, column: Input) -> str:
    if term.kind == "value":
        return " to ".join(format_number(end, ".6g") for end in (column.minimum, column.maximum))
    if len(column.shares) == 2:  # the second has no term of its own to name it
        return " or ".join(f"“{label}”" if label else "missing" for label, _ in column.shares)
    return "–"


def _scaling_table(network: ExplicitNetwork) -> pd.DataFrame:
    rows = []
    for i, term in enumerate(network.terms):
        column, floor = network.inputs[term.source], network.floors[i]
        rows.append(
            {
                "Input x": with_unit(column.name, network.units[term.source]),
                "Training range": _training_range(term, column),
                "Term u": _definition(term, column, floor),
                "Floor f": _number(floor) if floor else "–",
                "Centre c": _number(network.centres[i]),
                "Scale s": _number(network.scales[i]),
            }
        )
    table = pd.DataFrame(rows, index=pd.RangeIndex(1, len(rows) + 1, name="i"))
    return table if network.floors.any() else table.drop(columns="Floor f")


def _weights_table(network: ExplicitNetwork) -> pd.DataFrame:
    rows = {f"w({i}, j)": row for i, row in enumerate(network.hidden_weights.T, start=1)}
    rows["b(j)"] = network.hidden_biases
    for k, row in enumerate(network.output_weights, start=1):
        rows[f"v(j, {k})" if len(network.targets) > 1 else "v(j)"] = row
    units = [f"j = {j}" for j in range(1, len(network.hidden_biases) + 1)]
    table = pd.DataFrame.from_dict(rows, orient="index", columns=units)
    return table.map(_number).rename_axis("Weight")
