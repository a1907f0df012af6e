"""AutoRegressor beside CatBoost, extra trees, GA-BP and AutoGluon, on the same splits.

    python benchmarks/accuracy.py [DATASETS] [--autogluon PYTHON] [--rounds N] [--jobs N]

DATASETS is a folder with the tables that docs/accuracy.md lists. Without it, only the torsion
beams are used. PYTHON is an interpreter that has AutoGluon.
"""

import json
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import numpy as np
import pandas as pd
import typer
from catboost import CatBoostRegressor
from databases import NEW_STUDY, Split, splits
from joblib import Parallel, delayed
from scipy.stats import gmean
from sklearn.ensemble import ExtraTreesRegressor
from sklearn.metrics import root_mean_squared_error as rmse
from sklearn.pipeline import make_pipeline
from threadpoolctl import threadpool_limits

from gabp import AutoRegressor, GABPRegressor
from gabp.auto.encoding import Encoder

AUTOGLUON_SPLITS = 2  # of each table and kind, since it is slow


def measure(split: Split, autogluon: Path | None) -> dict[str, float]:
    """Return each model's test RMSE and CPU time, and how Auto's 90 % intervals did."""
    X, y, test, seed = split.X, split.y, split.test, split.seed
    catboost = CatBoostRegressor(
        random_seed=seed, thread_count=1, verbose=False, allow_writing_files=False
    )
    auto = AutoRegressor(random_state=seed)
    models = {
        "Auto": auto,
        "CatBoost": make_pipeline(Encoder(), catboost),
        "extra trees": make_pipeline(Encoder(), ExtraTreesRegressor(200, random_state=seed)),
        "GA-BP": make_pipeline(Encoder(), GABPRegressor(random_state=seed)),
    }
    found = {}
    for name, model in models.items():
        start = time.process_time()
        with threadpool_limits(1):
            model.fit(X[~test], y[~test])
        found[f"{name} s"] = time.process_time() - start
        found[name] = rmse(y[test], model.predict(X[test]))
    found["covered %"] = 100 * y[test].between(*auto.predict_interval(X[test])).mean()
    if split.studies is not None:
        told = AutoRegressor(random_state=seed).fit(X[~test], y[~test], split.studies[~test])
        found["Auto with groups"] = rmse(y[test], told.predict(X[test]))
        found["with groups %"] = 100 * y[test].between(*told.predict_interval(X[test])).mean()
    if autogluon is not None and seed < AUTOGLUON_SPLITS:
        answer = ask_autogluon(autogluon, split)
        found["AutoGluon"] = rmse(y[test], answer["predicted"])
        found["AutoGluon s"] = answer["seconds"]
    return found


def ask_autogluon(python: Path, split: Split) -> dict:
    X = split.X.set_axis([f"x{k}" for k in range(split.X.shape[1])], axis="columns")
    with TemporaryDirectory() as folder:
        X.assign(y=split.y)[~split.test].to_csv(Path(folder, "train.csv"), index=False)
        X[split.test].to_csv(Path(folder, "test.csv"), index=False)
        script = Path(__file__).with_name("autogluon_peer.py")
        subprocess.run([python, script, folder], check=True, capture_output=True)
        return json.loads(Path(folder, "answer.json").read_text())


def digest(runs: pd.DataFrame, held_out: str) -> pd.DataFrame:
    """For each table, Auto's RMSE over each peer's, as a geometric mean over shared splits."""
    peers = [name for name in ("CatBoost", "extra trees", "AutoGluon", "GA-BP") if name in runs]
    ratios = pd.DataFrame({f"/ {peer}": runs["Auto"] / runs[peer] for peer in peers})
    if held_out == NEW_STUDY:
        ratios["with groups / without"] = runs["Auto with groups"] / runs["Auto"]
    if "AutoGluon" in runs:
        ratios["times faster than AutoGluon"] = runs["AutoGluon s"] / runs["Auto s"]
    ratios["CPU s"] = runs["Auto s"]
    table = np.exp(np.log(ratios).groupby("table", sort=False).mean())
    table.insert(0, "/ the better", table[["/ CatBoost", "/ extra trees"]].max(axis=1))
    table.loc["all"] = gmean(table)
    shares = runs.filter(like="%").dropna(axis="columns").groupby("table").mean()
    shares.loc["all"] = shares.mean()
    return table.join(shares)


def main(
    datasets: Annotated[Path | None, typer.Argument(exists=True, file_okay=False)] = None,
    autogluon: Annotated[Path | None, typer.Option(exists=True, dir_okay=False)] = None,
    rounds: Annotated[int, typer.Option(min=1)] = 1,
    jobs: int = 1,
) -> None:
    chosen = splits(datasets, rounds)
    AutoRegressor().fit(chosen[0].X, chosen[0].y)  # compiling is not timed
    found = Parallel(jobs)(delayed(measure)(split, autogluon) for split in chosen)
    index = pd.MultiIndex.from_tuples([(s.held_out, s.table) for s in chosen])
    runs = pd.DataFrame(found, index.set_names(["held out", "table"]))
    for held_out, part in runs.groupby("held out", sort=False):
        print(f"\nAuto's test RMSE over each peer's: {held_out}")
        print(digest(part, str(held_out)).to_string(float_format="{:.2f}".format))


if __name__ == "__main__":
    typer.run(main)
