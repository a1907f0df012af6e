"""The figures of a design's report."""

import pandas as pd
from matplotlib.ticker import MaxNLocator

from gabp.design.problem import BestRun, Problem
from gabp.report.plots import log_axis
from gabp.report.style import BLUE, GREY, INK, VERMILION, Plot, panels, shared_legend


def progress(problem: Problem, best: BestRun) -> Plot:
    """Draw each run's cost, and the cheapest that had passed by then."""
    judged = problem.assess(best.runs)
    table = pd.DataFrame({"cost": judged["cost"], "cheapest so far": best.history})
    figure, (axes,) = panels()
    kinds = {
        "met every limit": (judged["feasible"], BLUE, "o"),
        "missed a limit": (~judged["feasible"] & ~judged["failed"], VERMILION, "x"),
        "failed": (judged["failed"], GREY, "s"),
    }
    for label, (rows, colour, marker) in kinds.items():
        costs = table["cost"][rows].dropna()
        if len(costs):
            axes.plot(costs, linestyle="none", color=colour, marker=marker, ms=5, label=label)
    if best.feasible:
        line, label = table["cheapest so far"], "cheapest that passed"
        axes.plot(line, drawstyle="steps-post", color=INK, linewidth=1, zorder=1, label=label)
    axes.set(xlabel="Run", ylabel="Cost")
    axes.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
    if table["cost"].max() > 5 * table["cost"].min() > 0:
        log_axis(axes, "y")
    shared_legend(figure)
    return Plot(figure, table)
