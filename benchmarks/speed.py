"""Time gabp beside its peers: the same data, budget and epochs, on one thread, in CPU seconds."""

import sys
import time
import warnings
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from multiprocessing import get_context
from typing import Any

import numpy as np
import pandas as pd
import psutil
from peers import SEARCHES, NumpyNetwork, scipy_training
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPRegressor
from threadpoolctl import threadpool_info, threadpool_limits

from gabp import BPRegressor, GABPRegressor
from gabp.learn.network.scaling import Scaling

# Inputs, hidden units, outputs, rows, population and generations, as in three of the papers.
SHAPES = {"A": (6, 8, 1, 648, 100, 50), "B": (6, 10, 5, 48, 100, 100), "C": (7, 10, 1, 170, 10, 50)}
SEEDS, EPOCHS = range(9), 100


def table(inputs: int, outputs: int, rows: int, seed: int, noise: float = 0.02) -> list[np.ndarray]:
    """Return a random smooth function's rows, scaled to [-1, 1] so that all errors compare."""
    rng = np.random.default_rng(seed)
    x = rng.uniform(-1, 1, (rows, inputs))
    waves = np.sin(x @ rng.normal(0, 1.5 / inputs**0.5, (inputs, 6)) + rng.uniform(0, 6, 6))
    y = waves @ rng.normal(size=(6, outputs))
    y += noise * y.std(axis=0) * rng.normal(size=y.shape)
    return [Scaling.of(columns).apply(columns) for columns in (x, y)]


def timed(function: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
    began = time.process_time()
    result = function(*arguments)
    return time.process_time() - began, result


def error_of(model: Any, x: np.ndarray, y: np.ndarray) -> float:
    return float(np.mean((model.predict(x).reshape(y.shape) - y) ** 2))


def ga_bp(shape: tuple[int, ...], seed: int) -> list[dict[str, Any]]:
    """Race GA-BP against each pairing of a peer GA with a SciPy method."""
    inputs, hidden, outputs, rows, population, generations = shape
    x, y = table(inputs, outputs, rows, seed)
    settings = {"population": population, "generations": generations, "random_state": seed}
    ours = GABPRegressor(hidden, max_epochs=EPOCHS, validation_fraction=0, **settings)
    seconds, _ = timed(ours.fit, x, y)
    error, epochs = error_of(ours, x, y), ours.n_iter_
    network, results = NumpyNetwork(x, y, hidden), []
    for (name, search), method in product(SEARCHES.items(), ("lm", "trf")):
        searching, start = timed(search, network, population, generations, seed)
        trace = scipy_training(network, start, epochs, method)
        goal = max(error, trace[-1, 1]) * 1.001  # an error that both reach
        to_goal, _ = timed(ours.set_params(goal=goal).fit, x, y)
        results.append(
            {
                "peer": f"{name} + {method}",
                "gabp ms": 1000 * seconds,
                "same epochs": (searching + trace[-1, 0]) / seconds,
                "same error": (searching + trace[trace[:, 1] <= goal][0, 0]) / to_goal,
                "epochs": epochs,
                "peer epochs": len(trace) - 1,
                "gabp MSE": error,
                "peer MSE": trace[-1, 1],
            }
        )
    return results


def momentum(seed: int) -> dict[str, float]:
    x, y = table(4, 1, 81, seed)
    ours = BPRegressor(5, "gdm", learning_rate=0.05, validation_fraction=0, random_state=seed)
    # scikit-learn's step lacks MATLAB's 1 - momentum, and its loss is half the mean squared error.
    rule = {"solver": "sgd", "learning_rate_init": 0.01, "nesterovs_momentum": False, "alpha": 0}
    full_batch = {"batch_size": 81, "shuffle": False, "max_iter": 1000, "n_iter_no_change": 1000}
    peer = MLPRegressor(
        hidden_layer_sizes=[5], activation="tanh", random_state=seed, **rule, **full_batch
    )
    (seconds, _), (peer_seconds, _) = timed(ours.fit, x, y), timed(peer.fit, x, y.ravel())
    errors = {"gabp MSE": error_of(ours, x, y), "peer MSE": error_of(peer, x, y)}
    return {"gabp ms": 1000 * seconds, "ratio": peer_seconds / seconds, **errors}


def large_epoch(seed: int) -> dict[str, float]:
    x, y = table(10, 1, 20_000, seed)
    start = BPRegressor(20, max_epochs=0, random_state=seed).fit(x, y).weights_
    ours = BPRegressor(20, max_epochs=8, validation_fraction=0, init=start)
    seconds, _ = timed(ours.fit, x, y)
    row = {"gabp ms an epoch": 1000 * seconds / 8, "gabp MSE": error_of(ours, x, y)}
    for method in ("lm", "trf"):
        peer_seconds, error = scipy_training(NumpyNetwork(x, y, 20), start, 8, method)[-1]
        row |= {f"ratio to {method}": peer_seconds / seconds, f"{method} MSE": error}
    return row


def scikit_learn_to_goal(
    solver: str, x: np.ndarray, y: np.ndarray, goal: float, seed: int
) -> float:
    """Return the time of the shortest fit that meets the goal, found to within 30 %."""
    endless = {
        "tol": 0,
        "n_iter_no_change": 10**6,
        "max_fun": 10**6,
        "alpha": 0,
        "random_state": seed,
    }
    epochs, seconds = 5, 0.0
    while seconds < 6:
        peer = MLPRegressor(
            hidden_layer_sizes=[20], activation="tanh", solver=solver, max_iter=epochs
        )
        shorter, (seconds, _) = seconds, timed(peer.set_params(**endless).fit, x, y.ravel())
        if error_of(peer, x, y) <= goal:
            return shorter or seconds  # the peer gets the benefit of the doubt
        epochs = int(1.3 * epochs)
    return np.inf


def large_goals(seed: int) -> dict[str, float]:
    x, y = table(10, 1, 20_000, seed, noise=0)
    row = {}
    for goal in (1e-3, 1e-4):
        ours = BPRegressor(20, goal=goal, validation_fraction=0, random_state=seed)
        seconds, _ = timed(ours.fit, x, y)
        row[f"{goal:g}: gabp s"] = seconds if ours.stop_reason_ == "goal" else np.inf
        for solver in ("adam", "lbfgs"):
            row[f"{goal:g}: {solver} s"] = scikit_learn_to_goal(solver, x, y, goal, seed)
        row[f"{goal:g}: lbfgs / gabp"] = row[f"{goal:g}: lbfgs s"] / row[f"{goal:g}: gabp s"]
    return row


def peak_bytes() -> int:
    """Return the most memory that this process has held."""
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset
    import resource  # which Windows lacks

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else 1024 * peak


def growth(rows: int) -> dict[str, float]:
    """Run in a process of its own, so that the peak memory is this fit's."""
    x, y = table(10, 1, rows, 0)
    model = GABPRegressor(20, max_epochs=30, validation_fraction=0, random_state=0)
    model.fit(x[:50], y[:50])
    seconds, _ = timed(model.fit, x, y)
    return {"rows": rows, "seconds": seconds, "peak MB": peak_bytes() / 2**20}


def show(title: str, results: pd.DataFrame | pd.Series) -> None:
    print(f"\n{title}\n{results.to_string(float_format='{:.3g}'.format)}", flush=True)


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    threadpool_limits(1)
    print("BLAS kernels:", {pool.get("architecture") for pool in threadpool_info()} - {None})
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        sizes = pd.DataFrame(pool.map(growth, (10_000, 100_000))).set_index("rows")
    show(
        "GA and 30 epochs, 10-20-1",
        sizes.assign(growth=sizes["seconds"] / sizes["seconds"].iloc[0]),
    )

    # Load the compiled code before the clock starts.
    ga_bp(SHAPES["C"], 0)
    momentum(0)
    for name, shape in SHAPES.items():
        results = pd.DataFrame([row for seed in SEEDS for row in ga_bp(shape, seed)])
        title = f"Shape {name} {shape}: peer time / gabp time, medians of {len(SEEDS)} seeds"
        show(title, results.groupby("peer").median())
    show("Momentum, 4-5-1, 81 rows, 1000 epochs", pd.DataFrame(map(momentum, SEEDS)).median())
    show(
        "Levenberg-Marquardt, 10-20-1, 20,000 rows",
        pd.DataFrame(map(large_epoch, range(3))).median(),
    )
    show(
        "The same, to a training MSE (inf: over 6 s)",
        pd.DataFrame(map(large_goals, range(3))).median(),
    )


if __name__ == "__main__":
    main()
