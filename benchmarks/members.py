"""What each of AutoRegressor's candidates earns: the test RMSE without it, over that with it.

python benchmarks/members.py [DATASETS] [--splits N] [--jobs N]
"""

from pathlib import Path
from typing import Annotated
from unittest.mock import patch

import databases
import numpy as np
import pandas as pd
import typer
from joblib import Parallel, delayed
from sklearn.metrics import root_mean_squared_error as rmse

from gabp import AutoRegressor
from gabp.auto import contest


def without_each(split: databases.Split) -> dict[str, float]:
    X, y, test = split.X, split.y, split.test

    def error(left_out: contest.Candidate | None) -> float:
        with patch.object(contest, "CANDIDATES", [c for c in contest.CANDIDATES if c != left_out]):
            model = AutoRegressor(random_state=split.seed).fit(X[~test], y[~test])
        return rmse(y[test], model.predict(X[test]))

    with_all = error(None)
    return {"; ".join(candidate): error(candidate) / with_all for candidate in contest.CANDIDATES}


def main(
    datasets: Annotated[Path | None, typer.Argument(exists=True, file_okay=False)] = None,
    splits: Annotated[int, typer.Option(min=1, max=4)] = 2,
    jobs: int = 1,
) -> None:
    chosen = [split for split in databases.splits(datasets, 1) if split.seed < splits]
    found = Parallel(jobs)(delayed(without_each)(split) for split in chosen)
    logs = np.log(pd.DataFrame(found)).groupby([f"{s.table}, {s.held_out}" for s in chosen]).mean()
    table = np.exp(logs.agg(["mean", "max"]).T).assign(where=logs.idxmax())
    print(table.to_string(float_format="{:.3f}".format))


if __name__ == "__main__":
    typer.run(main)
