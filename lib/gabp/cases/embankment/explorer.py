"""The notebook's closing view: one design against the five limits."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from gabp.cases.embankment import paper
from gabp.cases.embankment.checks import governing, margins
from gabp.cases.embankment.experiments import predict
from gabp.cases.embankment.model import section
from gabp.cases.embankment.pictures import design_check
from gabp.design.limits import Limits
from gabp.evaluate.likeness import TrainingRows
from gabp.report.explorer import Slider, likeness_note
from gabp.report.style import Plot

STEPS = dict(zip(paper.INPUTS, (0.05, 0.05, 0.5, 0.5, 50, 0.5), strict=True))


def design_explorer(
    model: Any, cost: Callable[[Mapping], float], limits: Limits, runs: pd.DataFrame
) -> tuple[Callable[..., Plot], dict[str, Slider]]:
    """Return the view and its sliders, which span Table 3 and start near the paper's optimum.

    ``runs`` are the rows that ``model`` was fitted to.
    """
    known, ends = TrainingRows(runs[paper.INPUTS]), governing(limits)

    def view(**design: float) -> Plot:
        row = pd.DataFrame([design])
        outputs = predict(model, row)
        # Each limit has the sign of its output: movement is out and down, which is negative.
        outputs = outputs.where(np.isfinite(outputs) & (outputs / ends > 0))
        spare = margins(outputs, limits).iloc[0]
        plot = design_check(section(design, np.inf), cost(design), outputs.iloc[0], ends, spare)
        return plot._replace(note=likeness_note(known, row, paper.LABELS))

    start = paper.schemes().loc["optimum"]
    sliders = {}
    for name, (low, high) in paper.bounds().items():
        value = round(round(start[name] / STEPS[name]) * STEPS[name], 2)
        sliders[name] = Slider(low, high, value, STEPS[name], paper.LABELS[name])
    return view, sliders
