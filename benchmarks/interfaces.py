"""Time each command as a user meets it, on a small input and one ten times larger."""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from gabp.batch.notebooks import notebook_paths
from gabp.files.shipped import read_shipped


def seconds(folder: Path, *arguments: object) -> float:
    """Return the wall time of Python with these arguments."""
    began = time.perf_counter()
    subprocess.run(
        [sys.executable, *map(str, arguments)], cwd=folder, check=True, capture_output=True
    )
    return time.perf_counter() - began


def tests_table(rows: int) -> pd.DataFrame:
    rng = np.random.default_rng(rows)
    table = pd.DataFrame(rng.uniform(1, 5, (rows, 8)), columns=list("abcdefgh"))
    return table.assign(y=table.eval("a * b ** 0.5 + sin(c) + 3") * rng.lognormal(0, 0.05, rows))


def designs(case: str, name: str, rows: int) -> pd.DataFrame:
    """Return new designs, each between two shipped ones."""
    known = read_shipped(case, name).select_dtypes("number")
    a, b = (known.sample(rows, replace=True, random_state=k).reset_index(drop=True) for k in (0, 1))
    return (a + b) / 2


def main() -> None:
    with TemporaryDirectory() as name:
        folder, times = Path(name), {}

        def gabp(*arguments: object) -> float:
            return seconds(folder, "-m", "gabp", *arguments)

        def saved(table: pd.DataFrame) -> str:
            table.to_csv(folder / "input.csv", index=False)
            return "input.csv"

        floor = min(
            seconds(folder, "-c", "import pandas, sklearn.neural_network") for _ in range(3)
        )
        times["import pandas and scikit-learn's MLP"] = floor
        for program in ("import gabp", "from gabp import GABPRegressor"):
            times[program] = seconds(folder, "-c", program)
        times["gabp --help"] = gabp("--help")
        for case in notebook_paths():
            times[f"reproduce {case}"] = gabp("reproduce", case)
        times["reproduce, all"] = gabp("reproduce")
        for case, table, sizes in (
            ("embankment", "runs", (4, 40)),
            ("pit", "factorial", (20, 200)),
        ):
            for rows in sizes:
                options = ["--designs", saved(designs(case, table, rows)), "--out", "out.csv"]
                times[f"simulate {case}, {rows} designs"] = gabp("simulate", case, *options)
        times["simulate pit, all 729"] = gabp("simulate", "pit", "--out", "out.csv")
        for rows in (200, 2000, 20_000):
            options = ["--target", "y", "--out", f"fit{rows}"]
            times[f"fit, {rows} rows"] = gabp("fit", saved(tests_table(rows)), *options)
        for rows in (10_000, 100_000):
            times[f"predict, {rows} rows"] = gabp(
                "predict", "fit200/model.json", saved(tests_table(rows))
            )
    table = pd.DataFrame({"seconds": times}).eval(f"ratio_to_first = seconds / {floor}")
    print(table.to_string(float_format="{:.2f}".format))


if __name__ == "__main__":
    main()
