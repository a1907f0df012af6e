"""Fitting a table to a page, in the same way for TeX and for Word.

A table that is too wide keeps the size of its type. Its long text is wrapped, and then its columns
are dealt into blocks, one under another, each of which repeats the rows' labels.
"""

import math
import re
from typing import NamedTuple

import pandas as pd

from gabp.report.rendering import Formats, formatted, has_labels
from gabp.yours.publication.tex_text import SPELT
from gabp.yours.publication.text import printable

TEXT_WIDTH_MM = 180
#: Widths are counted in digits of 9-point type.
DIGIT_MM = 1.65
PAGE_DIGITS = int(TEXT_WIDTH_MM / DIGIT_MM)
GAP_DIGITS = 3  # between two columns
#: The widths at which text is wrapped, from the first choice to the last.
WRAPS = (60, 40, 30, 24)

_NUMBER = re.compile(r"[-+]?\d[\d,]*(\.\d+)?(e[-+]?\d+)?%?")


class Column(NamedTuple):
    heading: str
    cells: list[str]
    width: int
    numeric: bool

    @property
    def wraps(self) -> bool:
        return any(text_width(text) > self.width for text in (self.heading, *self.cells))


class PrintedTable(NamedTuple):
    """``number`` is as in the caption, such as "3" or "A1"."""

    number: str
    caption: str
    blocks: list[list[Column]]


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def text_width(text: str) -> int:
    """A generous estimate of the text's width, in digits."""

    def letter_width(letter: str) -> float:
        if letter in "MWmw%@&" or not (letter.isascii() or letter in SPELT):
            return 2.0
        if letter.isupper() or letter in "_=+<>#−±" or ord(letter) > 0x2100:
            return 1.6
        return 0.7 if letter in " .,:;'()[]fijlrt" else 1.1 if letter.isalpha() else 1.0

    return math.ceil(sum(map(letter_width, text)))


def line_count(block: list[Column]) -> int:
    """About how many lines of type a block takes."""
    heights = [
        [math.ceil(text_width(text) / column.width) for text in (column.heading, *column.cells)]
        for column in block
    ]
    return sum(max(1, *row) for row in zip(*heights, strict=True))


def blocks_of(table: pd.DataFrame, formats: Formats = ".4g") -> list[list[Column]]:
    """Return the table as text, in blocks that each fit across a page."""
    labels = table.index.set_names([None] * table.index.nlevels).to_frame(index=False)
    labels = labels.set_axis([name or "" for name in table.index.names], axis=1)
    label_count = labels.shape[1] if has_labels(table) else 0
    parts = formatted(labels.iloc[:, :label_count], ".6g"), formatted(table, formats)
    texts = [
        (_heading(name), [printable(cell) for cell in cells])
        for part in parts
        for name, cells in part.items()
    ]
    blocks = _fewest_blocks(texts, label_count)
    if len(blocks) > 1 and not label_count:  # the reader must find a row in the next block
        row_numbers = [str(number) for number in range(1, len(table) + 1)]
        return _fewest_blocks([("Row", row_numbers), *texts], 1)
    return blocks


def _fewest_blocks(texts: list[tuple[str, list[str]]], label_count: int) -> list[list[Column]]:
    """Wrap the columns, given as headings and cells, no more than saves a block."""
    choices = []
    for wrap in WRAPS:
        columns = [_column(heading, cells, wrap) for heading, cells in texts]
        choices.append(_dealt(columns[:label_count], columns[label_count:]))
    return min(choices, key=lambda blocks: (max(map(_width, blocks)) > PAGE_DIGITS, len(blocks)))


def _heading(name: object) -> str:
    return printable(" ".join(map(str, name)) if isinstance(name, tuple) else str(name))


def _column(heading: str, cells: list[str], wrap: int) -> Column:
    """A heading may be wrapped to about a third of the width that a cell may have."""
    longest_word = max(map(text_width, heading.split()), default=1)
    heading_width = max(longest_word, min(text_width(heading), wrap // 3))
    width = min(max([heading_width, *map(text_width, cells)]), wrap)
    numeric = any(map(is_number, cells)) and all(is_number(c) or c in ("–", "") for c in cells)
    return Column(heading, cells, width, numeric)


def _width(block: list[Column]) -> int:
    return sum(column.width + GAP_DIGITS for column in block)


def _dealt(labels: list[Column], columns: list[Column]) -> list[list[Column]]:
    """Use the fewest blocks that fit, and make them about equal."""
    for count in range(1, len(columns)):
        size = math.ceil(len(columns) / count)
        blocks = [labels + columns[k : k + size] for k in range(0, len(columns), size)]
        if max(map(_width, blocks)) <= PAGE_DIGITS:
            return blocks
    return [[*labels, column] for column in columns] or [labels]
