"""Which way each factor moves the outputs in Table 3's one-factor studies."""

import numpy as np
import pandas as pd

from gabp.cases.pit import paper

# Smaller relative changes are within the solver's tolerance.
FLAT = 1e-5


def trends(runs: pd.DataFrame) -> pd.DataFrame:
    """Set the trends of runs on `paper.one_factor_designs` beside those that the paper states.

    Returns
    -------
    pandas.DataFrame
        A row for each output and factor: the ``change_percent`` of the output's magnitude from
        the lowest level to the highest, that as a word (``here``), and the ``paper``'s word.
    """
    stated = paper.findings()
    studies = {}
    for output, column in [
        ("settlement_mm", "settlement_section_2_4"),
        ("wall_displacement_mm", "wall_conclusion_3"),
    ]:
        levels = runs[output].abs().groupby("factor")
        change = (levels.last() / levels.first() - 1)[paper.INPUTS]
        word = np.select([change > FLAT, change < -FLAT], ["rises", "falls"], "flat")
        studies[output] = pd.DataFrame(
            {"change_percent": 100 * change, "here": word, "paper": stated[column][paper.INPUTS]}
        )
    return pd.concat(studies, names=["output", "factor"])
