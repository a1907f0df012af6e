"""What follows from the paper's printed numbers alone."""

import numpy as np
import pandas as pd

from gabp.cases.swelling import paper
from gabp.cases.swelling.networks import fitted_range, printed_network, ranges_of
from gabp.cases.swelling.paper import INPUTS, TARGET, TRAINERS, grid


def table_4_rmse() -> dict[str, float]:
    """Return the RMSE of each column of predictions in Table 4, which the paper does not print."""
    rmse = errors_on_test_set(paper.table(4)[list(TRAINERS)])["test RMSE"]
    return {name: round(float(rmse[name]), 3) for name in TRAINERS}


def errors_on_test_set(predicted: pd.DataFrame) -> pd.DataFrame:
    """Return the RMSE and the median size of error of each column of predictions for Table 4."""
    errors = predicted.sub(paper.table(4)[TARGET], axis=0)
    return pd.DataFrame(
        {"test RMSE": (errors**2).mean() ** 0.5, "median error": errors.abs().median()}
    )


def misses_of_table_4() -> pd.DataFrame:
    """Return how closely the printed weights can give Table 4, with the output range left free."""
    test = paper.table(4)
    scalings = {
        "training range, as stated": ranges_of(grid()),
        "training and test rows together": ranges_of(pd.concat([grid(), test[INPUTS]])),
        "the test set's own range": ranges_of(test[INPUTS]),
    }
    rows = {}
    for name in TRAINERS:
        for label, inputs in scalings.items():
            output = fitted_range(name, inputs, test, test[name])
            miss = printed_network(name, inputs, output).predict(test[INPUTS]) - test[name]
            rows[name, label] = {
                "output minimum": output[TARGET][0],
                "output maximum": output[TARGET][1],
                "RMS miss": np.sqrt(np.mean(miss**2)),
                "largest miss": miss.abs().max(),
            }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis(["network", "inputs scaled on"])
