"""A member of the blend: one kind of model on one view of the table."""

from dataclasses import dataclass

import numpy as np

from gabp.arithmetic.compiling import Array
from gabp.auto.members.forest import Forest, fit_forest
from gabp.auto.members.linear import Line, fit_line
from gabp.auto.members.nets import Committee, fit_bayesian
from gabp.auto.members.process import Process, fit_process, likely_settings
from gabp.auto.members.trees import Trees, fit_trees
from gabp.auto.members.view import View, fit_view
from gabp.learn.checks import check_choice

MEAN, LINE, NETS = "mean", "line", "Bayesian nets"
SMOOTH_PROCESS, ROUGH_PROCESS = "Gaussian process", "rough Gaussian process"
BOOSTED, BOOSTED_ALONE = "boosted trees", "boosted trees, no line"
FOREST, FOREST_ALONE = "extra trees", "extra trees, no line"
KINDS = (
    MEAN,
    LINE,
    NETS,
    SMOOTH_PROCESS,
    ROUGH_PROCESS,
    BOOSTED,
    BOOSTED_ALONE,
    FOREST,
    FOREST_ALONE,
)
ON_THE_LINE = LINE, BOOSTED, FOREST


@dataclass(frozen=True)
class Effort:
    """The size of each kind of member. The copies that are fitted in the folds are smaller."""

    nets: int
    steps: int  # towards a process's settings, each on `batch_rows` rows
    batch_rows: int
    centres: int
    rounds: int  # of boosting
    trees: int  # in a forest


@dataclass(frozen=True, eq=False)
class Member:
    """The sum of the terms that it has, taken back to the target's units."""

    kind: str
    view_name: str
    view: View
    line: Line | None = None
    committee: Committee | None = None
    process: Process | None = None
    trees: Trees | None = None
    forest: Forest | None = None

    def predict(self, x: Array) -> Array:
        scaled, total = self.view.inputs(x), np.zeros(len(x))
        for term in self.line, self.committee, self.process, self.trees, self.forest:
            if term is not None:
                total += term.predict(scaled)
        return self.view.target(total)


class Viewed:
    """The training rows in one view, with what several kinds of member share."""

    def __init__(self, view_name: str, x: Array, y: Array) -> None:
        self.view_name = view_name
        self.view, self.x, self.y = fit_view(view_name, x, y)
        self.line = fit_line(self.x, self.y)
        # A leaf that held a row and its copy would still stand for that one row.
        self.distinct = np.unique(np.column_stack([self.x, self.y]), axis=0, return_index=True)[1]


def fit_member(kind: str, rows: Viewed, rng: np.random.Generator, effort: Effort) -> Member:
    """Fit one of the `KINDS` of member."""
    check_choice("kind", kind, KINDS)
    head, x, y = (kind, rows.view_name, rows.view), rows.x, rows.y
    if kind == MEAN:
        return Member(*head)  # the view puts the mean at zero
    if kind == LINE:
        return Member(*head, line=rows.line)
    if kind == NETS:
        return Member(*head, committee=fit_bayesian(x, y, rng, effort.nets))
    if kind in (SMOOTH_PROCESS, ROUGH_PROCESS):
        rough = kind == ROUGH_PROCESS
        settings = likely_settings(x, y, rough, rng, effort.steps, effort.batch_rows)
        trend, process = fit_process(x, y, settings, rough, rng, effort.centres)
        return Member(*head, line=trend, process=process)
    # Trees cannot follow a slope beyond the data, so most of them only correct the line.
    line = rows.line if kind in ON_THE_LINE else None
    x, y = x[rows.distinct], y[rows.distinct]
    if line is not None:
        y = y - line.predict(x)
    if kind in (BOOSTED, BOOSTED_ALONE):
        return Member(*head, line=line, trees=fit_trees(x, y, rng, effort.rounds))
    return Member(*head, line=line, forest=fit_forest(x, y, rng, effort.trees))
