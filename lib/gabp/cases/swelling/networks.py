"""The paper's two printed networks, and what can be inferred from them."""

from itertools import product

import numpy as np
import pandas as pd

from gabp.arithmetic.compiling import Array
from gabp.cases.swelling import paper
from gabp.cases.swelling.paper import INPUTS, TARGET, TRAINERS, grid
from gabp.learn.bp import BPRegressor
from gabp.learn.checks import check_choice

Ranges = dict[str, tuple[float, float]]

#: The range that leaves a network's output as it is.
UNSCALED: Ranges = {TARGET: (-1, 1)}


def ranges_of(rows: pd.DataFrame) -> Ranges:
    """Return each column's least and greatest value.

    The test set has one fissure ratio. Such a column gets a range with its value in the middle.
    """
    ranges = {}
    for name, column in rows.items():
        margin = 1 if column.nunique() == 1 else 0
        ranges[str(name)] = column.min() - margin, column.max() + margin
    return ranges


def printed_layers(name: str) -> tuple[Array, Array, Array, Array]:
    """Return W1, b1, w2 and b2 of one trainer's network, from Table 2 or 3."""
    table = paper.table(2 + list(TRAINERS).index(name))
    w1, b1, w2 = (table.filter(like=part).to_numpy() for part in ("w1", "b1", "w2"))
    return w1, b1, w2.T, table["b2"].to_numpy()[:1]


def printed_network(name: str, inputs: Ranges, output: Ranges = UNSCALED) -> BPRegressor:
    """Return a printed network. The paper gives no range for its output."""
    return BPRegressor.from_weights(*printed_layers(name), inputs, output)


def outputs(networks: dict[str, BPRegressor], rows: pd.DataFrame) -> pd.DataFrame:
    """Return a column of predictions for each network."""
    columns = {name: network.predict(rows[INPUTS]) for name, network in networks.items()}
    return pd.DataFrame(columns, index=rows.index)


def fitted_range(name: str, inputs: Ranges, rows: pd.DataFrame, values: pd.Series) -> Ranges:
    """Return the output range under which a printed network best gives ``values`` on ``rows``."""
    slope, middle = np.polyfit(printed_network(name, inputs).predict(rows[INPUTS]), values, 1)
    return {TARGET: (middle - slope, middle + slope)}


def best_fitted(name: str, inputs: Ranges, rows: pd.DataFrame, values: pd.Series) -> BPRegressor:
    """Return a printed network under its `fitted_range`."""
    return printed_network(name, inputs, fitted_range(name, inputs, rows, values))


def on_test_set(
    networks: dict[str, BPRegressor], test: pd.DataFrame, test_scaling: str = "training"
) -> pd.DataFrame:
    """Predict the test rows, scaled on the "training" range or on their "own".

    Their own range leaks the answers: it tells each network the least and the greatest.
    """
    check_choice("test_scaling", test_scaling, ("training", "own"))
    if test_scaling == "own":
        own = ranges_of(test[INPUTS]), ranges_of(test[[TARGET]])
        networks = {
            name: BPRegressor.from_weights(*model.model_.network.unpack(model.weights_), *own)
            for name, model in networks.items()
        }
    return outputs(networks, test)


def anchored_ranges(
    output_range: str = "both", shifts: tuple[float, float] = (0, 0)
) -> dict[str, Ranges]:
    """Return each printed network's output range in per cent, as Table 1's rows 1-2 imply it.

    Each network implies its own range. With "both" each keeps it, and with "gdm" or "cgf" the two
    take that trainer's. ``shifts`` are added to the two rows' swelling first.
    """
    check_choice("output_range", output_range, ("both", *TRAINERS.values()))
    anchors = paper.table(1).iloc[:2]
    swelling = anchors[TARGET] + np.array(shifts)
    implied = {
        trainer: fitted_range(name, ranges_of(grid()), anchors, swelling)
        for name, trainer in TRAINERS.items()
    }
    return {
        name: implied[trainer if output_range == "both" else output_range]
        for name, trainer in TRAINERS.items()
    }


def anchored_networks(
    output_range: str = "both", shifts: tuple[float, float] = (0, 0)
) -> dict[str, BPRegressor]:
    """Return the printed networks under their `anchored_ranges`."""
    ranges = anchored_ranges(output_range, shifts)
    return {name: printed_network(name, ranges_of(grid()), ranges[name]) for name in TRAINERS}


def reconstruct(output_range: str = "both", shifts: tuple[float, float] = (0, 0)) -> pd.DataFrame:
    """Return the grid, with the mean of the two anchored networks as targets: ``training.csv``."""
    swelling = outputs(anchored_networks(output_range, shifts), grid()).mean(axis=1).round(4)
    return grid().assign(**{TARGET: swelling}, provenance="reconstructed")


def plausible_reconstructions() -> dict[str, pd.DataFrame]:
    """Return the training rows under each output range that Table 1 allows.

    A network that just meets the error goal misses a typical row by the goal's RMSE, so either of
    the two rows that fix the range may be off by that much.
    """
    found = {"each network's own": reconstruct()}
    found |= {f"{name}'s": reconstruct(trainer) for name, trainer in TRAINERS.items()}
    half_range = np.mean([np.ptp(ranges[TARGET]) / 2 for ranges in anchored_ranges().values()])
    miss = round(float(half_range * np.sqrt(paper.GOAL)), 1)
    for first, second in product((-miss, miss), repeat=2):
        found[f"row 1 {first:+}, row 2 {second:+}"] = reconstruct(shifts=(first, second))
    return found
