"""Making a figure's series differ by more than their colours."""

from collections.abc import Iterator
from itertools import cycle
from typing import Any

from matplotlib.container import BarContainer
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from gabp.report.style import MARKERS, shared_legend

DASHES = ("-", "--", ":", "-.", (0, (6, 1.5, 1, 1.5, 1, 1.5)), (0, (8, 2)), (0, (1, 3)))
HATCHES = ("", "////", "....", "xxxx", "\\\\\\\\", "||||", "oo", "++")


def distinguish_series(figure: Figure) -> None:
    """Give named lines their own dashes, points their own markers, and bars their own hatching.

    A name has one look in every panel. Dashes and markers that already differ are kept.
    """
    curves: dict[str, list[Line2D]] = {}
    points: dict[str, list[Line2D]] = {}
    bars: dict[str, list[BarContainer]] = {}
    for axes in figure.axes:
        for handle, label in zip(*axes.get_legend_handles_labels(), strict=True):
            if isinstance(handle, BarContainer):
                bars.setdefault(label, []).append(handle)
            elif isinstance(handle, Line2D):
                kind = points if handle.get_linestyle() == "None" else curves
                kind.setdefault(label, []).append(handle)

    changed = False
    for series, setting, choices in (curves, "linestyle", DASHES), (points, "marker", MARKERS):
        looks = {(line.get_linestyle(), line.get_marker()) for line, *_ in series.values()}
        if len(looks) < len(series):
            changed = True
            for line, choice in _with_choices(series, choices):
                line.set(**{setting: choice})
    for lines in list(points.values())[1::2]:  # at this size, a square is much like a circle
        changed = True
        for line in lines:
            line.set(markerfacecolor="none", markeredgewidth=0.7)
    if len(bars) > 1:
        changed = True
        for container, hatch in _with_choices(bars, HATCHES):
            for bar in container:
                bar.set(hatch=hatch, edgecolor="white", linewidth=0.4)
    if changed:
        _renew_legends(figure)


def _with_choices(series: dict[str, list], choices: Any) -> Iterator[tuple[Any, Any]]:
    for handles, choice in zip(series.values(), cycle(choices), strict=False):
        for handle in handles:
            yield handle, choice


def _renew_legends(figure: Figure) -> None:
    """A legend holds copies of its series' looks."""
    for axes in figure.axes:
        if legend := axes.get_legend():
            axes.legend(title=legend.get_title().get_text())
    if figure.legends:
        figure.legends.clear()
        shared_legend(figure)
