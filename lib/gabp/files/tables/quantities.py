"""Parting a column's numbers from the unit that its cells show, typed or as a percent format."""

from collections.abc import Sequence

from gabp.files.tables.cells import Cell, Percent, is_missing, split_unit, to_any_number


def has_percent_format(cells: Sequence[Cell]) -> bool:
    return Percent in map(type, cells)


def without_unit(cells: Sequence[Cell]) -> tuple[Sequence[Cell], str]:
    """The cells without a unit that all of them show, and that unit.

    Mixed units stay, and are faults. Among percentages, a zero needs no sign.

    >>> without_unit(["12 mm", "-"]), without_unit([Percent(0.0178), "2 %", 0.0])
    ((['12', '-'], 'mm'), ([1.78, '2', 0.0], '%'))
    """
    if has_percent_format(cells):
        return _percentages(cells), "%"
    stated = (cell for cell in cells if not is_missing(cell) and cell not in ("0", 0.0))
    unit = split_unit(next(stated, ""))[1]
    if unit and all(_agrees(cell, unit) for cell in cells):
        return [split_unit(cell)[0] for cell in cells], unit
    return cells, ""


def _agrees(cell: Cell, unit: str) -> bool:
    if is_missing(cell) or split_unit(cell)[1] == unit:
        return True
    return unit == "%" and to_any_number(cell) == 0


def _percentages(cells: Sequence[Cell]) -> list[Cell]:
    """A cell that lacks the format counts as one with it, if only that suits its neighbours.

    Any other plain number could be on either scale. It comes back with a question mark, so that
    it is no number.
    """
    sizes = [abs(cell) for cell in cells if isinstance(cell, Percent) and cell]
    low, high = min(sizes, default=0), max(sizes, default=0)

    def percentage(cell: Cell) -> Cell:
        if isinstance(cell, Percent):
            return cell.shown
        if _agrees(cell, "%"):
            return split_unit(cell)[0]
        if not isinstance(cell, str) and low / 5 <= abs(cell) <= min(5 * high, 50 * low):
            return Percent(cell).shown
        return f"{cell}?"

    return list(map(percentage, cells))
