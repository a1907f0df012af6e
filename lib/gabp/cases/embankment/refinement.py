"""Checking a network's optimum in the simulator, and retraining until the two agree."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import qmc
from sklearn.base import clone

from gabp.cases.embankment import paper
from gabp.cases.embankment.paper import INPUTS, OUTPUTS
from gabp.cases.embankment.simulation import simulate
from gabp.design.optimize import Limits, optimize_design
from gabp.files.shipped import read_shipped

#: Designs are rounded to what a drawing would state before they are simulated.
DECIMALS = dict(zip(INPUTS, (2, 2, 1, 2, 0, 1), strict=True))
#: The search aims this share inside each limit, or half of its answers would fall just outside.
AIM = 0.001
#: A round settles when the network is this close to the simulator at the tightest limit.
AGREEMENT = 0.003


class RunLog:
    """The simulated runs known so far, starting with the 47 of the training table.

    A design is looked up among the committed runs of the default notebook. If it is not there, the
    mechanics are run, and ``fresh`` counts it. Printed rows take no part.
    """

    def __init__(self) -> None:
        table = read_shipped("embankment", "runs").query("provenance == 'simulated'")
        self._runs = _by_design(table)
        self._first = len(self._runs)
        self._committed = _by_design(read_shipped("embankment", "extra_runs"))
        self.fresh = 0

    def simulate(self, designs: pd.DataFrame) -> pd.DataFrame:
        """Return each design with its simulated outputs, and add it to the log."""
        keys = [tuple(row) for row in designs[INPUTS].to_numpy(float).tolist()]
        known = self._committed | self._runs
        new = [key for key in dict.fromkeys(keys) if key not in known]
        if new:
            known |= _by_design(simulate(pd.DataFrame(new, columns=INPUTS)))
            self.fresh += len(new)
        self._runs |= {key: known[key] for key in keys}
        return pd.DataFrame([known[key] for key in keys], designs.index, INPUTS + OUTPUTS)

    @property
    def table(self) -> pd.DataFrame:
        """Every run, in the order in which it was first asked for."""
        return pd.DataFrame(self._runs.values(), columns=INPUTS + OUTPUTS)

    @property
    def added(self) -> pd.DataFrame:
        """The runs beyond the training table's."""
        return self.table.iloc[self._first :].assign(provenance="simulated")


def _by_design(runs: pd.DataFrame) -> dict[tuple, list[float]]:
    rows = runs[INPUTS + OUTPUTS].to_numpy(float).tolist()
    return {tuple(row[: len(INPUTS)]): row for row in rows}


def space_filling(count: int = 48) -> pd.DataFrame:
    """Return the first points of Halton's sequence in Table 3's ranges."""
    unit = qmc.Halton(len(INPUTS), scramble=False).random(count)
    points = qmc.scale(unit, *pd.DataFrame(paper.bounds()).to_numpy())
    return pd.DataFrame(points, columns=INPUTS).round(DECIMALS)


def governing(limits: Limits) -> pd.Series:
    """Return the end of each limit that is not zero or open."""
    return pd.Series({name: low or high for name, (low, high) in limits.items()}, dtype=float)


def margins(runs: pd.DataFrame, limits: Limits) -> pd.DataFrame:
    """Return how far each output is inside its limit, as a share of it. Negative fails."""
    spare = 1 - runs[OUTPUTS] / governing(limits)
    return spare.assign(safety_factor=-spare["safety_factor"])


def tightened(limits: Limits, shares: float | pd.Series) -> Limits:
    """Return the limits moved inwards by a share of themselves, one for all or one for each."""
    inwards = pd.Series(shares, index=OUTPUTS) * [-1, -1, -1, -1, 1]
    return paper.limits(*(governing(limits).abs() * (1 + inwards))[OUTPUTS])


def refine(
    network: Any,
    log: RunLog,
    cost: Callable[[Mapping], Any],
    limits: Limits,
    *,
    neighbours: int = 2,
    max_rounds: int = 8,
    random_state: int = 0,
    **search: Any,
) -> pd.DataFrame:
    """Alternate between searching a network and simulating its answer.

    Each round fits a copy of ``network`` to every run in ``log``, searches it, and simulates the
    optimum. It stops if the optimum meets every limit and the network foresaw its tightest margin.
    Otherwise the optimum and a few ``neighbours`` join the training rows.

    Returns
    -------
    A row for each round: the design, its simulated outputs and cost, and its least margin as
    predicted and as simulated.
    """
    rng, bounds = np.random.default_rng(random_state), paper.bounds()
    low, high = pd.DataFrame(bounds).to_numpy()
    search |= {"outputs": OUTPUTS, "if_infeasible": "closest", "random_state": rng}
    search["extrapolate"] = True  # the simulator checks each answer
    rounds = []
    for number in range(1, max_rounds + 1):
        known = log.table
        model = clone(network).fit(known[INPUTS], known[OUTPUTS])
        aim = tightened(limits, AIM * number)
        best = optimize_design(model, bounds, cost, aim, **search)
        design = best.design.to_frame().T.round(DECIMALS)
        run = log.simulate(design)
        foreseen = margins(pd.DataFrame(model.predict(design), columns=OUTPUTS), limits).min().min()
        found = margins(run, limits).min().min()
        record = {"predicted margin, %": 100 * foreseen, "simulated margin, %": 100 * found}
        rounds.append(run.assign(runs=len(known), cost=cost(run), **record))
        if abs(found - foreseen) <= AGREEMENT and (found >= 0 or not best.feasible):
            break
        if neighbours:
            near = design.to_numpy() + (high - low) * rng.uniform(-0.1, 0.1, (neighbours, len(low)))
            log.simulate(pd.DataFrame(near.clip(low, high), columns=INPUTS).round(DECIMALS))
    return pd.concat(rounds).set_axis(pd.RangeIndex(1, len(rounds) + 1, name="round"))


def cheapest(runs: pd.DataFrame, cost: Callable[[Mapping], Any], limits: Limits) -> pd.Series:
    """Return the cheapest run within Table 3's ranges that meets every limit, with its cost.

    Of equally cheap runs it takes the one with most to spare. If none passes, every value is NaN.
    """
    low, high = pd.DataFrame(paper.bounds()).to_numpy()
    inside = ((runs[INPUTS] >= low) & (runs[INPUTS] <= high)).all(axis=1)
    spare = margins(runs, limits)
    ranked = runs.assign(cost=cost(runs), used=-spare.sum(axis=1))[
        inside & (spare >= 0).all(axis=1)
    ]
    ranked = ranked.sort_values(["cost", "used"], ignore_index=True).drop(columns="used")
    return ranked.reindex([0]).iloc[0]
