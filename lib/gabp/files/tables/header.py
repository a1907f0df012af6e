"""The rows above a table's data: its names, the headings over them, and its units."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice, pairwise, zip_longest

from gabp.files.tables.cells import (
    Cell,
    fold,
    is_missing,
    is_number,
    is_quantity,
    tidy,
    to_any_number,
)
from gabp.files.tables.grid import HEAD_ROWS, MAX_COLUMNS, Grid

# Only what can be nothing else: under a heading, N, ft, lb or Year is more likely a name.
_UNIT = re.compile(
    r"[(\[].*[)\]]|[-%‰]|°.?|(?:[cmµμ]m|m(?=[23²³/^])|[kKMG][Pp]a|[kK]N|N(?=/|mm)|kg|g(?=/)|ksi"
    r"|kips?|lbf|deg)(?:[.·]?m{1,2})?\^?[23²³]?(?:/.+)?"
).fullmatch


@dataclass(frozen=True)
class Header:
    """Each column's name and unit, the row of the names, and the last row before the data."""

    names: list[str]
    units: list[str]
    row: int
    end: int
    notes: list[str]


def find_header(grid: Grid, as_printed: bool = False) -> Header:
    """Find the names. With `as_printed` they must be there, and on one row."""
    head = dict(islice(grid.rows.items(), HEAD_ROWS))
    row, first_data, measured = _fullest_row(head)
    if row is None:
        if as_printed or _could_be_names(head):
            raise ValueError(f"row {first_data} holds numbers; the columns need a row of names")
        note = "No row holds names, so the columns are named by letter: 'column A' and so on."
        return Header([], [], 0, 0, [note])
    top = row
    if not as_printed:
        while row + 1 < first_data and _has_names_below(grid, row, measured):
            row += 1
        while _is_headings(grid, top - 1, top):
            top -= 1
    names, units, top = _join(grid, top, row)
    notes = []
    if top > min(head):
        notes.append(f"The names are on row {row}; what is above them was taken for a title.")
    if top < row:
        notes.append(f"Rows {top} to {row} were taken for the names and their headings.")
    end = row
    below = [n for n in head if row < n < first_data and not repeats(head[n], head[row])]
    for n in below[:2]:
        cells = [c for i, c in enumerate(head[n]) if i in measured]
        if not _are_units(cells, alone=len(cells) == sum(c != "" for c in head[n])):
            break
        end, units = n, ["" if is_missing(cell) else tidy(cell) for cell in head[n]]
        notes.append(f"Row {n} was taken for units.")
    return Header(names, units, row, end, notes)


def repeats(row: list[Cell], names: list[Cell]) -> bool:
    """Whether a row only gives the names again, as where two files were joined."""
    if str(row[0])[:1].lower() not in ("", str(names[0])[:1].lower()):  # rules out most at once
        return False
    pairs = zip_longest(row, names, fillvalue="")
    return all(fold(tidy(cell)) == fold(tidy(name)) for cell, name in pairs if cell != "")


def _fullest_row(head: dict[int, list[Cell]]) -> tuple[int | None, int, set[int]]:
    """The fullest row above the numbers, the first row of numbers, and the columns of numbers."""
    numeric = {n: {i for i, c in enumerate(row) if is_quantity(c)} for n, row in head.items()}
    most_numbers = max(map(len, numeric.values()))
    first_data = next((n for n in head if 2 * len(numeric[n]) > most_numbers), max(head) + 1)
    names = {n: len({c for c in row if not is_missing(c)}) for n, row in head.items()}
    above = [n for n in head if n < first_data]
    measured = set().union(*(numeric[n] for n in head if n > first_data))
    if first_data in head and all(2 * names[n] <= names[first_data] for n in above):
        # Nothing above will do, but names can be numbers too, as in "cement, 7, 28".
        row = head[first_data]
        if any(not is_missing(row[i]) for i in measured - numeric[first_data] if i < len(row)):
            return first_data, first_data, measured
    # Of equally full rows of text, take the first after the last gap: a title comes before it.
    gaps = {n: n - position for position, n in enumerate(head)}
    fullest = max(above, key=lambda n: (names[n], -len(numeric[n]), gaps[n], -n), default=None)
    return fullest, first_data, measured | numeric.get(first_data, set())


def _could_be_names(head: dict[int, list[Cell]]) -> bool:
    """Whether a first row of numbers may name the columns, as 0, 1, 2 or 7, 28, 90 do."""
    first, *others = head.values()
    if not others or any(map(_has_unit, first)):  # such as "7 days", unless every row has them
        return not any(_has_unit(cell) for row in others for cell in row)
    numbers = {i: to_any_number(cell) for i, cell in enumerate(first) if is_number(cell)}
    steps = {b - a for a, b in pairwise(numbers.values())}
    if any(step <= 0 for step in steps) or not all(x.is_integer() for x in numbers.values()):
        return False
    for i, number in numbers.items():
        below = [to_any_number(row[i]) for row in others if i < len(row) and is_number(row[i])]
        low, high = min(below, default=number), max(below, default=number)
        if not 2 * low - high <= number <= 2 * high - low:
            return True
    return steps == {1} and min(numbers.values()) in (0, 1)


def _has_unit(cell: Cell) -> bool:
    return is_quantity(cell) and not is_number(cell)


def _texts(grid: Grid, n: int) -> dict[int, str]:
    return {i: tidy(cell) for i, cell in enumerate(grid.rows.get(n, ())) if cell != ""}


def _spans(grid: Grid, n: int) -> dict[int, str]:
    """The heading on row `n` of each column that shares one with its neighbour."""
    headings = _texts(grid, n)
    width = max(_texts(grid, n + 1), default=-1) + 1
    merges = [merge for merge in grid.merges if merge.rows[0] == n and len(merge.columns) > 1]
    for merge in merges:
        if heading := headings.get(merge.columns[0]):
            headings |= dict.fromkeys(merge.columns[:width], heading)
    if not merges:  # a text file has lost them, so a heading reaches as far as the next
        for i in range(1, width):
            if i - 1 in headings:
                headings.setdefault(i, headings[i - 1])
    return {i: h for i, h in headings.items() if h in (headings.get(i - 1), headings.get(i + 1))}


def _has_names_below(grid: Grid, n: int, measured: set[int]) -> bool:
    """Whether row `n` has a heading across columns that the next row tells apart."""
    spans, below = _spans(grid, n), _texts(grid, n + 1)
    merged = {i for merge in grid.merges if merge.rows[0] == n for i in merge.columns[:MAX_COLUMNS]}
    if any(is_number(text) and i not in merged & spans.keys() for i, text in below.items()):
        return False
    names = {i: text for i, text in below.items() if i in spans and not _UNIT(text)}
    return any(
        i in measured and spans.get(i - 1) == spans[i] and names.get(i - 1, name) != name
        for i, name in names.items()
    )


def _is_headings(grid: Grid, n: int, below: int) -> bool:
    """Tell a row of headings from a title, which stands alone at the left or holds numbers."""
    texts = _texts(grid, n)
    if any(merge.rows[0] == n and below in merge.rows for merge in grid.merges):
        return True
    if len(texts) == 1:
        return min(texts) > min(_texts(grid, below), default=0)
    return len(texts) > 1 and not any(map(is_number, texts.values()))


def _join(grid: Grid, top: int, row: int) -> tuple[list[str], list[str], int]:
    """The names on `row`, completed from the rows above; units; and the highest row used."""
    names = [tidy(cell) for cell in grid.rows[row]]
    units = [""] * len(names)
    used = row
    for n in range(row - 1, top - 1, -1):
        texts, spans, before = _texts(grid, n), _spans(grid, n), list(names)
        for i, name in enumerate(before):
            if i in texts and (not name or (i not in spans and _UNIT(name))):
                names[i], units[i] = texts[i], "" if is_missing(name) else name
        counts = Counter(names)
        for i, name in enumerate(names):
            heading = spans.get(i) or texts.get(i)
            if name and counts[name] > 1 and heading and heading != name:
                names[i] = f"{name} ({heading})"
        if names != before or (n == row - 1 and len(texts) > 1):
            used = n
    return names, units, used


def _are_units(cells: list[Cell], alone: bool) -> bool:
    """Whether a row's cells over the numeric columns are units, not a spoilt row of data."""
    # A unit may be 1 or hold a power, but no other number stands in it by itself.
    filled = [tidy(c) for c in cells if not is_missing(c)]
    if any(re.search(r"(?:^|[\s<>~≈])[-+]?(?!1(?:$|/|0\^|0[⁻²³⁶]))[0-9]", c) for c in filled):
        return False
    if not filled:
        return alone and set(cells) == {"-"}
    return filled[0] != "1"  # a leading 1 is more likely a row number
