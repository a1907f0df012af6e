"""Which rows of a table are no tests, but a mean, a total or the like of the rows above."""

from collections import defaultdict

import numpy as np

from gabp.files.tables.cells import Cell
from gabp.files.tables.statistic_labels import EXTREMES, WORD, labelled_rows
from gabp.files.tables.statistics import Numbers
from gabp.wording import first_few

# So many closing rows are compared with the whole table, even if no label is known.
_CLOSING = 12
# So many labelled rows are compared with their own block. Later ones follow their label's verdict.
_COMPARED = 500
# What may follow a closing statistic under any label, such as "25%" or "n".
_FOLLOWERS = ("deviation", "variation", "quartile", "range", "count")


def find_summaries(rows: dict[int, list[Cell]]) -> tuple[set[int], list[str]]:
    """The numbers of the rows of statistics, and notes on them and on look-alikes that stay."""
    cells, numbers = list(rows.values()), list(rows)
    labels = labelled_rows(cells)
    with np.errstate(all="ignore"):
        is_summary, verdicts = _compare(cells, labels)
    shares = {label: sum(votes) / len(votes) for label, votes in verdicts.items()}
    doubtful = []
    for row, (label, statistic) in labels.items():
        # A label that mostly fails is a category, such as "max" for a load case.
        share = shares.get(label, 0)
        is_summary[row] = share > 0.5 or (
            is_summary[row] and share == 0.5 and statistic not in EXTREMES
        )
        if verdicts[label] == [False] and WORD.fullmatch(label):
            if is_summary[row - 1] and statistic not in EXTREMES:
                is_summary[row] = True  # statistics come in groups
            else:
                doubtful.append(
                    f"Row {numbers[row]} was kept: it says {label!r}, but its numbers are not "
                    f"the {statistic} of the rows above."
                )
    found = [numbers[row] for row in np.flatnonzero(is_summary)]
    if len(found) < 2:
        notes = [f"Row {n} was left out as a statistic of the rows above it." for n in found]
    else:
        listed = first_few(found, 30)
        notes = [f"Rows {listed} were left out as statistics of the rows above them."]
    return set(found), notes + doubtful


def _compare(
    cells: list[list[Cell]], labels: dict[int, tuple[str, str]]
) -> tuple[np.ndarray, dict[str, list[bool]]]:
    """Which rows agree with a statistic of the rows above, and how each label's rows fared."""
    values = Numbers(cells)
    is_summary = np.zeros(len(cells), dtype=bool)
    verdicts: dict[str, list[bool]] = defaultdict(list)
    closing = range(max(1, len(cells) - _CLOSING), len(cells))
    followers = []
    block, after_label = np.arange(0), 0
    for row in sorted({*list(labels)[:_COMPARED], *closing}):
        blocks = [np.flatnonzero(~is_summary[:row])] if row in closing else []
        if row not in labels:
            statistics = ["mean", "total", "deviation", "variation"]
            is_summary[row] = any(values.betray(row, s, blocks[0]) for s in statistics)
            if is_summary[row - 1] and not is_summary[row] and len(blocks[0]) > 4:
                is_summary[row] = any(values.bear_out(row, s, blocks[0]) for s in _FOLLOWERS)
                followers.append(row)
            continue
        label, statistic = labels[row]
        if row > after_label:  # or else this row and the last sum up the same block
            block = np.arange(after_label, row)
        after_label = row + 1
        blocks = [b for b in (block, *blocks) if len(b) > 1]
        if not blocks:
            continue
        if not values.on_row(row):  # such as formulas that were never computed, or 3.2 ± 0.4
            is_summary[row] = bool(WORD.match(label) and values.on_row(blocks[0][-1]))
            if not is_summary[row]:
                continue
        elif statistic not in EXTREMES or WORD.fullmatch(label) or len(values.on_row(row)) > 1:
            is_summary[row] = any(values.bear_out(row, statistic, b) for b in blocks)
        verdicts[label].append(bool(is_summary[row]))
    for row in followers:  # or else the tests go on, and this was the first of the next block
        is_summary[row] = is_summary[row:].all()
    return is_summary, verdicts
