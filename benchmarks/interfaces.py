"""Time each command as a user meets it, on small, long and wide inputs, warm and cold."""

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

from gabp.files.shipped import DATA, read_shipped

FIT_SIZES = (200, 8), (2000, 8), (20_000, 8), (300, 100)  # rows and inputs
OURS, OTHER = "seconds", "the other's"


class Stopwatch:
    """Times a command in this Python and, straight after, in another. Each has its own folder."""

    def __init__(self, folder: Path, other: Path | None) -> None:
        self.folder = folder
        self.pythons = {OURS: Path(sys.executable)} | ({OTHER: other} if other else {})
        self.times: dict[str, pd.Series] = {}
        for name in self.pythons:
            (folder / name).mkdir()

    def saved(self, table: pd.DataFrame) -> Path:
        table.to_csv(self.folder / "input.csv", index=False)
        return self.folder / "input.csv"

    def seconds(self, python: str, arguments: list[object], cold: bool = False) -> float:
        """Return the wall time. A ``cold`` run has no compiled code, as after installing."""
        environment = dict(os.environ)
        if python == OTHER:
            environment.pop("PYTHONPATH", None)  # it could lead the other to this version
        command = [self.pythons[python], *map(str, arguments)]
        with TemporaryDirectory() as empty:
            if cold:
                environment["NUMBA_CACHE_DIR"] = empty
            began = time.perf_counter()
            subprocess.run(
                command, cwd=self.folder / python, env=environment, check=True, capture_output=True
            )
            return time.perf_counter() - began

    def python(
        self, label: str, *arguments: object, runs: int = 1, both: bool = True, cold: bool = False
    ) -> None:
        """Record the median of some runs. Without ``both``, the other Python is left out."""
        pythons = list(self.pythons) if both else [OURS]
        found = [
            {python: self.seconds(python, list(arguments), cold) for python in pythons}
            for _ in range(runs)
        ]
        self.times[label] = pd.DataFrame(found).median()
        print(label, self.times[label].round(2).to_dict(), flush=True)

    def gabp(self, label: str, *arguments: object, **options: int) -> None:
        self.python(label, "-m", "gabp", *arguments, **options)

    def table(self) -> pd.DataFrame:
        table = pd.DataFrame(self.times).T[list(self.pythons)]
        if OTHER in table:
            table["times faster"] = table[OTHER] / table[OURS]
        return table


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


def time_fit(watch: Stopwatch) -> None:
    def fit(table: pd.DataFrame) -> list[object]:
        return ["fit", watch.saved(table), "--target", "y"]

    for python in watch.pythons:  # so that neither is timed while it compiles
        watch.seconds(python, ["-m", "gabp", *fit(tests_table(100))])
    for rows, inputs in FIT_SIZES:
        label, runs = f"fit, {rows} rows of {inputs} inputs", 3 if rows == 200 else 1
        watch.gabp(label, *fit(tests_table(rows, inputs)), runs=runs)
    watch.gabp("fit, 200 rows in series", *fit(series_table(200)), "--group", "laboratory", runs=3)
    watch.gabp("fit, 200 rows, cold", *fit(tests_table(200)), cold=True)


def time_predict(watch: Stopwatch) -> None:
    """Each Python predicts with the model that it fitted last."""
    for rows in 10_000, 100_000:
        file = watch.saved(tests_table(rows))
        watch.gabp(f"predict, {rows} rows", "predict", "results/model.json", file, runs=3)


def time_start(watch: Stopwatch) -> None:
    imports = "import pandas, sklearn.neural_network", "import gabp", "from gabp import BPRegressor"
    for program in imports:
        watch.python(program, "-c", program, runs=3)
    watch.gabp("--help", "--help", runs=3)
    program = "from gabp import GABPRegressor; GABPRegressor().fit([[0], [1], [2]], [0, 1, 4])"
    watch.python("a script that fits GA-BP, cold", "-c", program, cold=True)


def time_papers(watch: Stopwatch) -> None:
    for case, table, sizes in (("embankment", "runs", (4, 40)), ("pit", "factorial", (20, 200))):
        simulate = ["simulate", case, "--out", "out.csv", "--designs"]
        for python in watch.pythons:
            watch.seconds(python, ["-m", "gabp", *simulate, watch.saved(designs(case, table, 1))])
        for rows in sizes:
            file = watch.saved(designs(case, table, rows))
            watch.gabp(f"simulate {case}, {rows} designs", *simulate, file)
    watch.gabp("reproduce", "reproduce")
    watch.gabp("reproduce, main readings only", "reproduce", "-p", "readings=false", both=False)
    sweep = ["sweep", "swelling", "-p", "seed=0,1,2,3"]
    watch.gabp("sweep swelling, 4 seeds", *sweep)


def time_later_commands(watch: Stopwatch) -> None:
    """Release 0.1.0 has none of these."""
    for rows in 200, 2000:
        study = ["study", watch.saved(tests_table(rows)), "--target", "y", "--out", "study"]
        watch.gabp(f"study, {rows} rows", *study, both=False)
    for problem, label in ("footing", "one round"), ("embankment", "the whole search"):
        design = ["design", DATA / "design" / f"{problem}.toml", "--out", problem]
        watch.gabp(f"design {problem}, {label}", *design, both=False)
    watch.gabp("audit, 390 scores", "audit", DATA / "embankment" / "table_10.csv", both=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--beside",
        type=lambda text: Path(text).absolute(),
        metavar="PYTHON",
        help="also time the commands in this Python, which has another version installed",
    )
    parser.add_argument("--only-fit", action="store_true", help="time no other command")
    options = parser.parse_args()
    with TemporaryDirectory() as name:
        watch = Stopwatch(Path(name), options.beside)
        time_fit(watch)
        if not options.only_fit:
            for measure in time_predict, time_start, time_papers, time_later_commands:
                measure(watch)
    print(f"\n{watch.table().round(2).to_string(na_rep='')}")


if __name__ == "__main__":
    main()
