"""The simulated runs that check a network's optimum."""

from collections.abc import Mapping

import pandas as pd
from scipy.stats import qmc

from gabp.cases.embankment import paper
from gabp.cases.embankment.paper import INPUTS, OUTPUTS
from gabp.cases.embankment.simulation import simulate
from gabp.files.shipped import read_shipped

#: Designs are rounded to what a drawing would state before they are simulated.
DECIMALS = dict(zip(INPUTS, (2, 2, 1, 2, 0, 1), strict=True))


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

    def run(self, design: Mapping[str, float]) -> pd.Series:
        """Return the outputs of one design, as `search_design` needs them."""
        return self.simulate(pd.DataFrame([design]))[OUTPUTS].iloc[0]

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
