"""The designs of the paper's 68 runs: printed, inferred, or chosen here."""

import pandas as pd

from gabp.cases.embankment.paper import INPUTS, OUTPUTS, numbered_runs, schemes

#: Samples 26-58 change one input of sample 25 at a time. These levels are our choice.
SWEEPS: dict[str, list[float]] = {
    "thickness_m": [0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0, 1.1],
    "slope_run": [0.75, 1.0, 1.25, 1.5, 2.0, 2.5],
    "fill_modulus_MPa": [20, 25, 30, 35, 40, 45, 55],
    "strip_length_m": [12, 15, 18, 20, 25, 30],
    "strip_modulus_MPa": [1200, 1400, 1600, 1800, 2200, 2600],
}


def orthogonal_array() -> pd.DataFrame:
    """Continue samples 1-10 to the L25 array that they begin.

    Each block of five has one thickness, and shifts every other column's five levels by a fixed
    step. The thicknesses of the last three blocks are assumed to rise in order.
    """
    printed = numbered_runs()[INPUTS]
    first, second = printed.loc[1:5].reset_index(drop=True), printed.loc[6]
    columns = {"thickness_m": [t for t in (0.4, 0.6, 0.8, 1.0, 1.2) for _ in range(5)]}
    for name in INPUTS[1:]:
        levels = first[name].to_list()
        step = levels.index(second[name])
        columns[name] = [levels[(j + step * block) % 5] for block in range(5) for j in range(5)]
    return pd.DataFrame(columns, index=pd.RangeIndex(1, 26, name="sample"))


def planned_runs() -> pd.DataFrame:
    """Return all 68 samples, with the outputs that are printed and where the inputs come from."""
    array = orthogonal_array()
    swept = [array.loc[25].to_dict() | {name: v} for name in SWEEPS for v in SWEEPS[name]]
    runs = pd.concat(
        [
            array.loc[11:].assign(inputs_from="inferred"),
            pd.DataFrame(swept, index=range(26, 59)).assign(inputs_from="chosen"),
            numbered_runs().assign(inputs_from="printed"),
        ]
    )
    comparison = schemes().loc["comparison", INPUTS + OUTPUTS]
    is_comparison = (runs[INPUTS] == comparison[INPUTS]).all(axis=1)
    runs.loc[is_comparison, [*OUTPUTS, "inputs_from"]] = [*comparison[OUTPUTS], "printed"]
    return runs.sort_index().rename_axis("sample")[[*INPUTS, *OUTPUTS, "inputs_from"]]
