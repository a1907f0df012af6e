"""Count the runs that each optimiser needs to pass every limit within 1 % of the best known cost.

python benchmarks/design.py           search_design and SciPy, on every problem
python benchmarks/design.py --slow    GA-BP as the surrogate, and a Bayesian optimiser, on a few
"""

import argparse
import math
import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from design_peers import SCIPY, Finished, Trial, bayesian
from design_problems import DEVELOPMENT, HELD_OUT, Case
from threadpoolctl import threadpool_limits

from gabp import GABPRegressor
from gabp.design.asking import next_designs
from gabp.design.problem import Problem

SEEDS, BUDGET = 5, 100
FEW_SEEDS, SMALL_BUDGET = 3, 40
FEW = ["waves", "Himmelblau", "spring", "pressure vessel", "welded beam", "speed reducer"]
CHOOSING_SECONDS: list[float] = []

Method = Callable[[Trial, int], None]


def ours(trial: Trial, seed: int, surrogate: Any = None) -> None:
    """Ask for one run at a time, as `search_design` does, and time each choice."""
    problem, rows = Problem(**trial.case.arguments()), []
    while True:
        began = time.process_time()
        designs = next_designs(problem, pd.DataFrame(rows), surrogate=surrogate, random_state=seed)
        CHOOSING_SECONDS.append(time.process_time() - began)
        if designs.empty:
            return
        outputs = trial.run(designs.to_numpy(float)[0])
        values = [math.nan] * len(problem.outputs) if outputs is None else outputs
        rows.append({**designs.iloc[0], **dict(zip(problem.outputs, values, strict=True))})


def median_runs(method: Method, case: Case, seeds: int, budget: int) -> float:
    """Return the median over seeds. A search that stops short, or uses its budget, is infinite."""
    needed = [math.inf] * seeds
    for seed in range(seeds):
        if needed[:seed].count(math.inf) > seeds // 2:
            break
        trial = Trial(case, budget)
        with suppress(Finished):
            method(trial, 100 + seed)  # development used the seeds from 0
        needed[seed] = trial.needed
    return float(np.median(needed))


def race(cases: dict[str, Case], methods: dict[str, Method]) -> pd.DataFrame:
    rows = {}
    for name, case in cases.items():
        effort = (FEW_SEEDS, SMALL_BUDGET) if name == "embankment" else (SEEDS, BUDGET)
        rows[name] = {label: median_runs(each, case, *effort) for label, each in methods.items()}
        print(name, rows[name], flush=True)
    return pd.DataFrame(rows).T


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--slow", action="store_true")
    if parser.parse_args().slow:
        network = GABPRegressor(10, max_epochs=300, validation_fraction=0)
        for label, method, seeds in (
            ("GA-BP", partial(ours, surrogate=network), FEW_SEEDS),
            ("Bayesian", bayesian, 1),
        ):
            for name in FEW:
                runs = median_runs(method, DEVELOPMENT[name], seeds, SMALL_BUDGET)
                print(f"{label}, {name}: {runs:g}", flush=True)
    else:
        for title, cases in (("Held out", HELD_OUT), ("Development", DEVELOPMENT)):
            table = race(cases, {"gabp": ours, **SCIPY})
            best = table[list(SCIPY)].min(axis=1)
            table["ratio"] = (table["gabp"] / best).where(best < math.inf)
            mean = np.exp(np.log(table["ratio"]).mean())
            print(f"\n{title}\n{table.round(2).to_string()}\nGeometric mean ratio: {mean:.2f}\n")
    median, longest = np.median(CHOOSING_SECONDS), max(CHOOSING_SECONDS)
    print(f"CPU seconds to choose a run: median {median:.2f}, longest {longest:.2f}")


if __name__ == "__main__":
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        main()
