"""A figure laid out again at a journal's width, as PDF and PNG."""

import io
import textwrap
from typing import NamedTuple

import matplotlib as mpl
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.text import Text

MM_PER_INCH = 25.4
COLUMN_MM, PAGE_MM, TALLEST_MM = 90, 180, 225
DPI = 300
LARGEST_TYPE, SMALLEST_TYPE = 8, 7  # in points
#: In one column, a panel narrower than this is crowded out by its labels.
NARROWEST_PANEL_MM = 45


class PrintedFigure(NamedTuple):
    pdf: bytes
    png: bytes


def printed_figure(figure: Figure) -> PrintedFigure:
    """Lay the figure out in one column if it fits there, and otherwise across the page.

    The type keeps its size in points while the panels change theirs. The figure is altered.
    """
    FigureCanvasAgg(figure)
    figure.set_dpi(DPI)  # at a screen's resolution, text is measured only to a whole pixel
    for text in figure.findobj(Text):
        text.set_fontsize(min(max(float(text.get_fontsize()), SMALLEST_TYPE), LARGEST_TYPE))
    _resize(figure, COLUMN_MM if _fits_a_column(figure) else PAGE_MM)
    _fit_legends(figure)
    for _ in range(2):  # a wrapped label takes room from its panel
        figure.draw_without_rendering()
        _wrap_labels(figure)

    pdf, png = io.BytesIO(), io.BytesIO()
    with mpl.rc_context({"pdf.fonttype": _font_type(figure)}):
        figure.savefig(pdf, format="pdf", metadata={"CreationDate": None})
    figure.savefig(png, format="png", dpi=DPI)
    return PrintedFigure(pdf.getvalue(), png.getvalue())


def _font_type(figure: Figure) -> int:
    """Publishers prefer TrueType, 42. But the CJK font is not one, and would be mislabelled."""
    letters = {letter for text in figure.findobj(Text) for letter in text.get_text()} - {"\n"}
    main_font = get_font(findfont(FontProperties(family=["sans-serif"])))
    return 42 if all(main_font.get_char_index(ord(letter)) for letter in letters) else 3


def _fits_a_column(figure: Figure) -> bool:
    """Whether the panels are one above another, and their labels leave them room."""
    figure.draw_without_rendering()
    panels = [axes for axes in figure.axes if axes.get_label() != "<colorbar>"]
    boxes = [axes.get_position(original=True) for axes in panels]
    if len({round(box.x0, 2) for box in boxes}) > 1:
        return False
    width_mm = figure.get_figwidth() * MM_PER_INCH
    if width_mm > PAGE_MM or any(len(axes.get_xticklabels()) > 12 for axes in panels):
        return False
    labels_mm = (1 - boxes[0].width) * width_mm
    return COLUMN_MM - labels_mm >= NARROWEST_PANEL_MM


def _resize(figure: Figure, width_mm: float) -> None:
    """The height shrinks no more than the type did, so that rows of labels keep their room."""
    width, height = figure.get_size_inches() * MM_PER_INCH
    height_mm = min(height * max(min(width_mm / width, 1.25), LARGEST_TYPE / 9), TALLEST_MM)
    figure.set_size_inches(width_mm / MM_PER_INCH, height_mm / MM_PER_INCH)


def _fit_legends(figure: Figure) -> None:
    """Give a legend under the figure as many columns as there is room for."""
    for legend in list(figure.legends):
        handles = [handle for handle in legend.legend_handles if handle is not None]
        labels = [text.get_text() for text in legend.get_texts()]
        columns = len(labels)
        while columns and legend.get_window_extent().width > figure.bbox.width:
            legend.remove()
            legend = figure.legend(
                handles, labels, loc="outside lower center", ncols=columns, fontsize=LARGEST_TYPE
            )
            columns -= 1


def _wrap_labels(figure: Figure) -> None:
    """Break each title and axis label that is longer than its panel."""
    for axes in figure.axes:
        sides = (axes.title, "width"), (axes.xaxis.label, "width"), (axes.yaxis.label, "height")
        for label, side in sides:
            room = getattr(axes.bbox, side)
            words = " ".join(label.get_text().split())
            letters = len(words)
            while letters > 8 and getattr(label.get_window_extent(), side) > room:
                letters = int(0.9 * letters)
                label.set_text(textwrap.fill(words, letters))
