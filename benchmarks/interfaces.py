"""Time each command as a user meets it, on a small input and one ten times larger."""

import argparse
import os
import subprocess
import sys
import time
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from gabp.batch.notebooks import notebook_paths
from gabp.files.shipped import read_shipped

FIT_SIZES = (200, 8), (2000, 8), (20_000, 8), (300, 100)  # rows and inputs


def seconds(folder: Path, *arguments: object, python: Path | None = None) -> float:
    """Return the wall time of this Python, or of another, with these arguments."""
    environment = dict(os.environ)
    if python is not None:
        environment.pop("PYTHONPATH", None)  # it could lead the other to this version
    command = [python or sys.executable, *map(str, arguments)]
    began = time.perf_counter()
    subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
    return time.perf_counter() - began


def saved(folder: Path, table: pd.DataFrame) -> str:
    table.to_csv(folder / "input.csv", index=False)
    return "input.csv"


def tests_table(rows: int, inputs: int = 8) -> pd.DataFrame:
    rng = np.random.default_rng(rows)
    names = [*"abcdefgh", *(f"x{k}" for k in range(8, inputs))]
    table = pd.DataFrame(rng.uniform(1, 5, (rows, inputs)), columns=names)
    return table.assign(y=table.eval("a * b ** 0.5 + sin(c) + 3") * rng.lognormal(0, 0.05, rows))


def series_table(rows: int) -> pd.DataFrame:
    """Return tests from laboratories that made ten each."""
    return tests_table(rows).assign(laboratory=[f"lab {row // 10}" for row in range(rows)])


def designs(case: str, name: str, rows: int) -> pd.DataFrame:
    """Return new designs, each between two shipped ones."""
    known = read_shipped(case, name)[import_module(f"gabp.cases.{case}.simulation").INPUTS]
    a, b = (known.sample(rows, replace=True, random_state=k).reset_index(drop=True) for k in (0, 1))
    return (a + b) / 2


def fit_times(folder: Path, other: Path | None) -> pd.DataFrame:
    """Time ``gabp fit`` at each size, and straight after it the other Python's, if there is one."""
    pythons = {"seconds": None} | ({} if other is None else {"the other's": other})

    def fit(table: pd.DataFrame, *options: str) -> dict[str, float]:
        arguments = ["-m", "gabp", "fit", saved(folder, table), "--target", "y", *options]
        return {
            name: seconds(folder, *arguments, "--out", f"fit{number}", python=python)
            for number, (name, python) in enumerate(pythons.items())
        }

    fit(tests_table(100))  # so that neither is timed while it compiles
    times = {
        f"fit, {rows} rows of {inputs} inputs": fit(tests_table(rows, inputs))
        for rows, inputs in FIT_SIZES
    }
    times["fit, 200 rows in series"] = fit(series_table(200), "--group", "laboratory")
    table = pd.DataFrame(times).T
    if other is not None:
        table["times faster"] = table["the other's"] / table["seconds"]
    return table


def other_times(folder: Path) -> pd.DataFrame:
    """Time everything else."""
    times = {}

    def gabp(*arguments: object) -> float:
        return seconds(folder, "-m", "gabp", *arguments)

    floor = min(seconds(folder, "-c", "import pandas, sklearn.neural_network") for _ in range(3))
    times["import pandas and scikit-learn's MLP"] = floor
    for program in ("import gabp", "from gabp import GABPRegressor"):
        times[program] = seconds(folder, "-c", program)
    times["gabp --help"] = gabp("--help")
    for case in notebook_paths():
        times[f"reproduce {case}"] = gabp("reproduce", case)
    times["reproduce, all"] = gabp("reproduce")
    for case, table, sizes in (("embankment", "runs", (4, 40)), ("pit", "factorial", (20, 200))):
        for rows in sizes:
            options = ["--designs", saved(folder, designs(case, table, rows)), "--out", "out.csv"]
            times[f"simulate {case}, {rows} designs"] = gabp("simulate", case, *options)
    times["simulate pit, all 729"] = gabp("simulate", "pit", "--out", "out.csv")
    gabp("fit", saved(folder, tests_table(200)), "--target", "y", "--out", "fitted")
    for rows in (10_000, 100_000):
        file = saved(folder, tests_table(rows))
        times[f"predict, {rows} rows"] = gabp("predict", "fitted/model.json", file)
    return pd.DataFrame({"seconds": times}).eval(f"ratio_to_first = seconds / {floor}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--beside",
        type=lambda text: Path(text).absolute(),
        metavar="PYTHON",
        help="also time gabp fit in this Python, which has another version installed",
    )
    parser.add_argument("--only-fit", action="store_true", help="time no other command")
    options = parser.parse_args()
    with TemporaryDirectory() as name:
        print(fit_times(Path(name), options.beside).round(2).to_string(), flush=True)
        if not options.only_fit:
            print(other_times(Path(name)).round(2).to_string())


if __name__ == "__main__":
    main()
