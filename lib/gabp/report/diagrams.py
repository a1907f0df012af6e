"""Schematics: a layered network, and flow charts."""

from collections.abc import Mapping, Sequence
from itertools import pairwise, product
from typing import Any

import numpy as np
from matplotlib.collections import LineCollection

from gabp.report.style import BLUE, GREEN, GREY, INK, ORANGE, Plot, panels


def network_diagram(
    inputs: Sequence[str], hidden: int, outputs: Sequence[str], activation: str = "tanh"
) -> Plot:
    """Draw a fully connected network with one hidden layer."""
    counts = (len(inputs), hidden, len(outputs))
    rows = max(counts)
    height = min(1.2 + 0.36 * rows, 6.0)
    figure, (ax,) = panels(size=(7.6, height))
    nodes = [[(x, (n - 1) / 2 - k) for k in range(n)] for x, n in enumerate(counts)]
    links = [*product(nodes[0], nodes[1]), *product(nodes[1], nodes[2])]
    ax.add_collection(LineCollection(links, colors=GREY, linewidths=0.5, zorder=1))
    titles = (
        f"Inputs: {counts[0]}",
        f"Hidden: {hidden}, {activation}",
        f"Outputs: {counts[2]}, linear",
    )
    diameter = min(17.0, 45 * height / rows)
    for x, (layer, colour) in enumerate(zip(nodes, (BLUE, ORANGE, GREEN), strict=True)):
        ax.plot(*np.transpose(layer), "o", color=colour, markersize=diameter, mec="white")
        ax.text(x, 1, titles[x], ha="center", va="top", transform=ax.get_xaxis_transform())
    for name, (x, y) in zip(inputs, nodes[0], strict=True):
        ax.text(x - 0.12, y, name, ha="right", va="center")
    for name, (x, y) in zip(outputs, nodes[2], strict=True):
        ax.text(x + 0.12, y, name, ha="left", va="center")
    ax.set(xlim=(-1.1, 3.1), ylim=(-rows / 2, rows / 2 + 0.35 * rows / (height - 0.5)))
    ax.set_axis_off()
    return Plot(figure)


def flow_chart(steps: Mapping[str, tuple[float, float, str]], arrows: Sequence[str]) -> Plot:
    """Draw boxes on a grid, joined by straight arrows.

    Parameters
    ----------
    steps
        For each key, the box's column, its row from the top, and its text, in lines of up to about
        28 characters. A question is drawn as a decision.
    arrows
        Chains of keys such as ``"a > b > c"``, with an optional label: ``"b > a: no"``.
    """
    columns = max(step[0] for step in steps.values()) + 1
    rows = max(step[1] for step in steps.values()) + 1
    figure, (ax,) = panels(size=(2.55 * columns, 0.78 * rows))
    ax.set(xlim=(-0.5, columns - 0.5), ylim=(rows - 0.5, -0.5))
    ax.set_axis_off()
    boxes = {}
    for key, (x, y, text) in steps.items():
        face, edge = ("#FCEFD4", ORANGE) if text.endswith("?") else ("#E3F0F8", BLUE)
        frame = {"boxstyle": "round,pad=0.5", "facecolor": face, "edgecolor": edge}
        boxes[key] = ax.text(x, y, text, ha="center", va="center", bbox=frame)
    for arrow in arrows:
        chain, _, label = arrow.partition(": ")
        keys = chain.split(" > ")
        for source, target in pairwise(keys):
            start, end = steps[source][:2], steps[target][:2]
            ends = {
                "patchA": boxes[source].get_bbox_patch(),
                "patchB": boxes[target].get_bbox_patch(),
            }
            ax.annotate("", end, start, arrowprops={"arrowstyle": "-|>", "color": INK, **ends})
            if label and source == keys[0]:
                offset = (0, 7) if start[1] == end[1] else (12, 0)
                centred: dict[str, Any] = {"ha": "center", "va": "center", "style": "italic"}
                ax.annotate(
                    label,
                    tuple(np.add(start, end) / 2),
                    offset,
                    textcoords="offset points",
                    **centred,
                )
    return Plot(figure)


def ga_bp_chart(
    first_weights: str,
    fitness: str,
    result: str = "Predict the test rows",
    preparation: str = "Split and scale the data",
) -> Plot:
    """Draw the GA-BP loop, with a paper's own words for its start, its fitness and its end."""
    steps = {
        "scale": (0, 0, preparation),
        "first": (1, 0, first_weights),
        "fitness": (1, 1, fitness),
        "last": (1, 2, "Last generation?"),
        "select": (2, 2, "Select parents,\nkeeping the best"),
        "vary": (2, 1, "Cross and mutate"),
        "start": (1, 3, "Start the network from\nthe fittest weights"),
        "run": (1, 4, "Run the network and\nmeasure its error"),
        "stop": (1, 5, "Stopping rule met?"),
        "back": (2, 5, "Back-propagate the error"),
        "update": (2, 4, "Update the weights"),
        "result": (0, 5, result),
    }
    arrows = [
        "scale > first > fitness > last",
        "last > select > vary > fitness: no",
        "last > start > run > stop: yes",
        "stop > back > update > run: no",
        "stop > result: yes",
    ]
    return flow_chart(steps, arrows)
