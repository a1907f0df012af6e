"""A network as a spreadsheet of live formulas.

A user's text goes only into cells of text, and never into a formula. Each formula is stored with
its value for the opening example, for the viewers that do not calculate.
"""

import io
import math
from datetime import datetime
from pathlib import Path
from typing import Any

import pandas as pd
from xlsxwriter import Workbook
from xlsxwriter.utility import xl_range_abs, xl_rowcol_to_cell

from gabp.auto.encoding import LARGEST, Input
from gabp.files.writing import write_file
from gabp.learn.columns.matching import is_percent
from gabp.yours.publication.explicit import ExplicitNetwork, Term, significant
from gabp.yours.publication.layout import text_width
from gabp.yours.publication.text import printable, with_unit

FRONT, NETWORK, CATEGORIES = "Calculator", "Network", "Categories"
# The columns of the front sheet, and those of the network's, where the weights come last.
NAME, VALUE, UNIT, LOWEST, HIGHEST, CHECK = range(6)
LABEL, MEDIAN, FLOOR, TERM, CENTRE, SCALE, SCALED, WEIGHTS = range(8)
FRONT_WIDTHS = 34, 20, 12, 14, 14, 52
FIRST_TARGET_ROW = 3
LINE_POINTS = 15
SPREADSHEET_DIGITS = 15

# Every check that stops the prediction begins with this word, and no other does.
STOP = "Type"
OUTSIDE = "Outside the training range"
FILLED = "Taken as missing, as in training"
NO_PREDICTION = "No prediction"
FAULT_STATUS = "Correct the inputs that are marked below."
EMPTY_STATUS = "Every input is missing."
OUTSIDE_STATUS = "Warning: an input is outside the training range. Do not rely on the prediction."
INSIDE_STATUS = "Each input is within its training range."
CAUTIONS = (
    "Values that are each in range may still be a combination that was never tested. "
    "The prediction has no safety factor."
)

_FORMATS: dict[str, dict[str, Any]] = {
    "title": {"bold": True, "font_size": 14},
    "heading": {"bold": True, "bottom": 1},
    "number heading": {"bold": True, "bottom": 1, "align": "right"},
    "text": {"text_wrap": True, "valign": "top", "num_format": "@"},
    "unit": {"text_wrap": True, "valign": "top", "align": "left", "indent": 1},
    "unit heading": {"bold": True, "bottom": 1, "align": "left", "indent": 1},
    "check": {"valign": "top", "align": "left", "indent": 1},
    "end": {"valign": "top"},
    "number": {"locked": False, "bg_color": "#FFF8DC", "border": 1, "align": "right"},
    "alert": {"bold": True, "font_color": "#B00020"},
}
_RESULT = {"bold": True, "align": "right", "valign": "top"}
# As text, so that a label such as 1-2 or =A does not become a date or a formula when it is typed.
_FORMATS["label"] = _FORMATS["number"] | {"num_format": "@", "shrink": True}


def write_calculator(model: Any, path: str | Path, note: str = "") -> None:
    """Save a fitted network as an xlsx file that predicts from typed inputs, with no macros.

    ``note`` is shown under the inputs. Use it to say how well the network did on held-out rows.
    """
    network = ExplicitNetwork.of(model).recentred(SPREADSHEET_DIGITS)
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})  # so that equal runs give one file
        _Calculator(book, network).write(note)
    write_file(path, file.getvalue())


def _example(column: Input) -> float | str:
    """An opening value from the column's summary: its commonest label, or a round middle value."""
    if column.shares:
        return max(column.shares, key=lambda pair: (pair[0] != "", pair[1]))[0]
    has_median = column.minimum <= column.median <= column.maximum
    middle = column.median if has_median else (column.minimum + column.maximum) / 2
    shorter = (significant(middle, digits) for digits in range(3, SPREADSHEET_DIGITS))
    return next((value for value in shorter if column.minimum <= value <= column.maximum), middle)


def _result_format(network: ExplicitNetwork, k: int) -> str:
    """Show about four significant digits of a target. The cell holds them all."""
    centre, scale = network.output_centres[k], network.output_scales[k]
    magnitude = (
        (centre - scale) / math.log(10) if network.targets[k].sign else math.log10(scale or 1)
    )
    decimals = max(3 - math.floor(magnitude), 0)
    return "0.000E+00" if decimals > 7 else f"{0:.{decimals}f}"


def _at(row: int, column: int, sheet: str = "") -> str:
    cell = xl_rowcol_to_cell(row, column, row_abs=True, col_abs=True)
    return f"{sheet}!{cell}" if sheet else cell


def _logistic(argument: str) -> str:
    return f"(0.5+0.5*TANH(({argument})/2))"  # which, unlike EXP, cannot overflow


def _choice(cases: list[tuple[str, str]], otherwise: str) -> str:
    """A formula for the message of the first condition that holds."""
    formula = f'"{otherwise}"'
    for condition, message in reversed(cases):
        formula = f'IF({condition},"{message}",{formula})'
    return formula


class _Calculator:
    """The three sheets, and where each thing is on them."""

    def __init__(self, book: Workbook, network: ExplicitNetwork) -> None:
        self.book, self.network = book, network
        self.formats = {name: book.add_format(look) for name, look in _FORMATS.items()}
        self.front, self.working = book.add_worksheet(FRONT), book.add_worksheet(NETWORK)
        labels = {label for column in network.inputs for label, _ in column.shares}
        self.lists: Any = book.add_worksheet(CATEGORIES) if labels else None
        # A gap must be typed, so that a forgotten cell never gives a number.
        self.gap = "?"
        while self.gap in labels:
            self.gap += "?"

        self.example = [_example(column) for column in network.inputs]
        self.stages = network.stages(pd.DataFrame([self.example]))
        self.status_row = FIRST_TARGET_ROW + len(network.targets)
        self.first_input_row = self.status_row + 3
        last_input_row = self.first_input_row + len(network.inputs) - 1
        self.checks = xl_range_abs(self.first_input_row, CHECK, last_input_row, CHECK)
        self.bias_row = len(network.terms) + 1
        self.hidden_row = self.bias_row + 1
        self.ready_row = self.hidden_row + 1
        self.first_output_row = self.ready_row + 3
        self.ready = _at(self.ready_row, TERM)

    def write(self, note: str) -> None:
        self._write_results()
        self._write_inputs()
        self._write_cautions(note)
        self._write_terms()
        self._write_hidden_units()
        self._write_outputs()
        for sheet in filter(None, (self.front, self.working, self.lists)):
            # With no password: this only keeps a formula from being typed over by accident.
            sheet.protect(options={"format_columns": True, "format_rows": True})
            sheet.set_landscape()
            sheet.fit_to_pages(1, 0)

    def _text(self, sheet: Any, row: int, column: int, text: str, look: str = "text") -> None:
        text = printable(text)
        if text.startswith("<r>"):  # XlsxWriter would take this for its own markup
            text = f" {text}"
        sheet.write_string(row, column, text, self.formats[look])

    def _name(self, sheet: Any, row: int, text: str, width: int = FRONT_WIDTHS[NAME]) -> None:
        """Write in the first column, and make the row tall enough: not every viewer would."""
        self._text(sheet, row, NAME, text)
        sheet.set_row(row, LINE_POINTS * (1 + text_width(text) // width))

    def _headings(self, sheet: Any, row: int, headings: dict[int, str]) -> None:
        looks = {NAME: "heading"}
        if sheet is self.front:
            looks |= {UNIT: "unit heading", CHECK: "unit heading"}
        for column, heading in headings.items():
            self._text(sheet, row, column, heading, looks.get(column, "number heading"))

    def _count(self, start: str) -> str:
        """A formula for how many of the inputs' checks begin with these words."""
        return f'SUMPRODUCT(--(LEFT({FRONT}!{self.checks},{len(start)})="{start}"))'

    def _write_results(self) -> None:
        sheet = self.front
        sheet.hide_gridlines(2)
        for column, width in enumerate(FRONT_WIDTHS):
            sheet.set_column(column, column, width)
        self._text(sheet, 0, NAME, "Neural network calculator", "title")
        sheet.write_string(
            1, NAME, "Type your values in the shaded cells, in the training data's units."
        )
        self._headings(sheet, 2, {NAME: "Prediction", VALUE: "Value", UNIT: "Unit"})
        for k, target in enumerate(self.network.targets):
            row, value = FIRST_TARGET_ROW + k, _at(self.first_output_row + k, SCALED, NETWORK)
            formula = f'=IF({NETWORK}!{self.ready},{value},"{NO_PREDICTION}")'
            predicted = self.stages.predictions[0, k]
            self._name(sheet, row, target.name)
            look = self.book.add_format(_RESULT | {"num_format": _result_format(self.network, k)})
            sheet.write_formula(row, VALUE, formula, look, float(predicted))
            self._text(sheet, row, UNIT, target.unit, "unit")
        cases = [
            (f"{self._count(STOP)}>0", FAULT_STATUS),
            (f"NOT({NETWORK}!{self.ready})", EMPTY_STATUS),
            (f"{self._count(OUTSIDE)}>0", OUTSIDE_STATUS),
        ]
        status = f"={_choice(cases, INSIDE_STATUS)}"
        sheet.write_formula(self.status_row, NAME, status, None, INSIDE_STATUS)
        self._alert(_at(self.status_row, NAME), INSIDE_STATUS)

    def _alert(self, cells: str, unless: str) -> None:
        rule = {"type": "cell", "criteria": "!=", "value": f'"{unless}"'}
        self.front.conditional_format(cells, rule | {"format": self.formats["alert"]})

    def _write_inputs(self) -> None:
        sheet = self.front
        headings = "Input", "Value", "Unit", "Trained from", "to", "Check"
        self._headings(sheet, self.first_input_row - 1, dict(enumerate(headings)))
        for k, column in enumerate(self.network.inputs):
            row = self.first_input_row + k
            self._name(sheet, row, column.name)
            self._text(sheet, row, UNIT, self.network.units[k], "unit")
            cases = self._write_label(k, row) if column.shares else self._write_number(k, row)
            if column.had_gaps:
                cases.insert(0, (self._is_gap(k), FILLED))
            # An error in the cell would spread through every other test of it.
            cases.insert(0, (f"ISERROR({_at(row, VALUE)})", f"{STOP} a value"))
            sheet.write_formula(row, CHECK, f"={_choice(cases, 'OK')}", self.formats["check"], "OK")
        self._alert(self.checks, "OK")
        sheet.set_selection(self.first_input_row, VALUE, self.first_input_row, VALUE)

    def _write_cautions(self, note: str) -> None:
        row, text = self.first_input_row + len(self.network.inputs) + 1, f"{note} {CAUTIONS}"
        self.front.merge_range(row, NAME, row, CHECK, "", self.formats["text"])
        self._name(self.front, row, text, sum(FRONT_WIDTHS))

    def _or_gap(self, k: int) -> str:
        return f", or {self.gap} if it is not known" if self.network.inputs[k].had_gaps else ""

    def _write_number(self, k: int, row: int) -> list[tuple[str, str]]:
        """Write a numeric input, and return its checks."""
        column, cell, value = self.network.inputs[k], _at(row, VALUE), self._number(k)
        self.front.write_number(row, VALUE, self.example[k], self.formats["number"])
        self.front.write_row(row, LOWEST, [column.minimum, column.maximum], self.formats["end"])
        return [
            (f"NOT(ISNUMBER({cell}))", f"{STOP} a number{self._or_gap(k)}"),
            (f"ABS({cell})>{LARGEST:.0E}", f"{STOP} a smaller number"),
            (f"OR({value}<{_at(row, LOWEST)},{value}>{_at(row, HIGHEST)})", OUTSIDE),
        ]

    def _write_label(self, k: int, row: int) -> list[tuple[str, str]]:
        """Write a text input and its list of categories, and return its check."""
        column = self.network.inputs[k]
        place = self._list_column(k)
        self.lists.set_column(place, place, 30)
        self._text(self.lists, 0, place, column.name, "heading")
        for position, (label, _) in enumerate(column.shares, start=1):
            self._text(self.lists, position, place, label or self.gap)
        choices = f"{CATEGORIES}!{xl_range_abs(1, place, len(column.shares), place)}"
        self._text(self.front, row, VALUE, str(self.example[k]), "label")
        menu = {"validate": "list", "source": f"={choices}", "show_error": False}
        self.front.data_validation(row, VALUE, row, VALUE, menu)
        unknown = f"SUMPRODUCT(--{self._matches(k, choices)})=0"
        return [(unknown, f"{STOP} or pick a category from the list{self._or_gap(k)}")]

    def _list_column(self, k: int) -> int:
        return sum(bool(column.shares) for column in self.network.inputs[:k])

    def _input(self, k: int) -> str:
        return _at(self.first_input_row + k, VALUE, FRONT)

    def _number(self, k: int) -> str:
        """A numeric input as it is shown: a spreadsheet stores a typed 5% as 0.05."""
        cell = self._input(k)
        if not is_percent(self.network.units[k]):
            return cell
        return f'({cell}*IF(IFERROR(LEFT(CELL("format",{cell}),1)="P",FALSE),100,1))'

    def _matches(self, k: int, labels: str) -> str:
        """EXACT, because MATCH would read * and ? in a label as wildcards."""
        return f"EXACT(LOWER(TRIM({self._input(k)})),LOWER(TRIM({labels})))"

    def _is_gap(self, k: int) -> str:
        return f'EXACT(TRIM({self._input(k)}),"{self.gap}")'

    def _live(self, row: int, column: int, formula: str, value: float) -> None:
        """Write a step of the calculation, which is empty while an input is at fault."""
        self.working.write_formula(
            row, column, f'=IF({self.ready},{formula},"")', None, float(value)
        )

    def _term(self, term: Term, row: int) -> tuple[str, str]:
        """Write the constants that a term needs, and return its description and its formula."""
        k, column = term.source, self.network.inputs[term.source]
        name = with_unit(column.name, self.network.units[k])
        if term.kind == "gap" or (term.kind == "category" and not term.category):
            return f"{name}: missing", f"IF({self._is_gap(k)},1,0)"
        if term.kind == "category":
            position = [label for label, _ in column.shares].index(term.category) + 1
            label = _at(position, self._list_column(k), CATEGORIES)
            return f"{name}: {term.category}", f"IF({self._matches(k, label)},1,0)"
        value = self._number(k)
        if column.had_gaps:
            self.working.write_number(row, MEDIAN, column.median)
            value = f"IF({self._is_gap(k)},{_at(row, MEDIAN)},{value})"
        if not self.network.floors[row - 1]:
            return name, value
        self.working.write_number(row, FLOOR, self.network.floors[row - 1])
        floor = _at(row, FLOOR)
        return f"{name}: logarithm", f"LN(MAX({value},{floor}))+MIN({value}/{floor}-1,0)"

    def _write_terms(self) -> None:
        sheet, network = self.working, self.network
        units = range(1, len(network.hidden_biases) + 1)
        sheet.set_column(LABEL, LABEL, FRONT_WIDTHS[NAME])
        sheet.set_column(MEDIAN, WEIGHTS + len(units), 13)
        headings = ["Term", "If missing", "Floor f", "Term u", "Centre c", "Scale s", "Scaled z"]
        self._headings(sheet, 0, dict(enumerate([*headings, *(f"w, j = {j}" for j in units)])))
        for i, term in enumerate(network.terms):
            row = i + 1
            description, formula = self._term(term, row)
            self._name(sheet, row, description)
            self._live(row, TERM, formula, self.stages.terms[0, i])
            sheet.write_row(row, CENTRE, [network.centres[i], network.scales[i]])
            scaled = f"({_at(row, TERM)}-{_at(row, CENTRE)})/{_at(row, SCALE)}"
            self._live(row, SCALED, scaled, self.stages.scaled[0, i])
            sheet.write_row(row, WEIGHTS, network.hidden_weights[:, i])
        self._text(sheet, self.ready_row, LABEL, "The inputs can be used")
        ready = f"=AND({self._count(STOP)}=0,{self._count(FILLED)}<{len(network.inputs)})"
        sheet.write_formula(self.ready_row, TERM, ready, None, True)

    def _write_hidden_units(self) -> None:
        sheet, network = self.working, self.network
        self._text(sheet, self.bias_row, LABEL, "Bias b")
        self._text(sheet, self.hidden_row, LABEL, "Hidden unit h")
        sheet.write_row(self.bias_row, WEIGHTS, network.hidden_biases)
        scaled = xl_range_abs(1, SCALED, len(network.terms), SCALED)
        for j, value in enumerate(self.stages.hidden[0]):
            weights = xl_range_abs(1, WEIGHTS + j, len(network.terms), WEIGHTS + j)
            total = f"{_at(self.bias_row, WEIGHTS + j)}+SUMPRODUCT({scaled},{weights})"
            unit = _logistic(total) if network.logistic_hidden else f"TANH({total})"
            self._live(self.hidden_row, WEIGHTS + j, unit, value)

    def _write_outputs(self) -> None:
        sheet, network = self.working, self.network
        units = range(1, len(network.hidden_biases) + 1)
        headings = ["Target", "", "Bias", "Output", "Centre", "Scale", "Prediction"]
        headings += [f"v, j = {j}" for j in units]
        self._headings(sheet, self.first_output_row - 1, dict(enumerate(headings)))
        last, bias = WEIGHTS + len(units) - 1, FLOOR
        hidden = xl_range_abs(self.hidden_row, WEIGHTS, self.hidden_row, last)
        for k, target in enumerate(network.targets):
            row = self.first_output_row + k
            self._name(sheet, row, with_unit(target.name, target.unit))
            sheet.write_number(row, bias, network.output_biases[k])
            sheet.write_row(row, CENTRE, [network.output_centres[k], network.output_scales[k]])
            sheet.write_row(row, WEIGHTS, network.output_weights[k])
            weights = xl_range_abs(row, WEIGHTS, row, last)
            total = f"{_at(row, bias)}+SUMPRODUCT({hidden},{weights})"
            output = _logistic(total) if network.logistic_output else total
            self._live(row, TERM, output, self.stages.outputs[0, k])
            value = f"{_at(row, CENTRE)}+{_at(row, SCALE)}*{_at(row, TERM)}"
            if target.sign:  # with the same limits as the library's exponential
                value = f"{target.sign}*EXP(MAX(-700,MIN(700,{value})))"
            self._live(row, SCALED, value, self.stages.predictions[0, k])
