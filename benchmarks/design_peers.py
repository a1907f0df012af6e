"""The rivals of `search_design`. Each is given a `Trial`, which counts runs and ends the race."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from design_problems import Case
from scipy.optimize import NonlinearConstraint, minimize

#: A peer aims this share inside each limit. Without it, most converge from outside and never pass.
AIM = 0.002


class Finished(KeyboardInterrupt):
    """Ends a search that has arrived, or has used its budget. No optimiser catches it."""


class Trial:
    """A simulator that counts distinct runs, until one passes within 1 % of the best known cost."""

    def __init__(self, case: Case, budget: int) -> None:
        self.case, self.budget = case, budget
        self.low, self.high = np.array(case.ranges, dtype=float).T
        self.runs: dict[tuple, Any] = {}
        self.needed = math.inf

    def allowed(self, design: Any) -> tuple[float, ...]:
        """Return the nearest design within the bounds and the lists."""
        numbers = np.clip(np.nan_to_num(design), self.low, self.high).tolist()
        for place, levels in self.case.levels.items():
            numbers[place] = levels[np.abs(np.subtract(levels, numbers[place])).argmin()]
        return tuple(numbers)

    def run(self, design: Any) -> Any:
        design = self.allowed(design)
        if design not in self.runs:
            outputs = self.runs[design] = self.case.respond(*design)
            cheap = self.case.price(*design) <= self.case.best + 0.01 * abs(self.case.best)
            if cheap and min(self.margins(outputs, aim=0)) >= 0:
                self.needed = len(self.runs)
            if self.needed < math.inf or len(self.runs) >= self.budget:
                raise Finished
        return self.runs[design]

    def margins(self, outputs: Any, aim: float = AIM, logs: bool = False) -> list[float]:
        """Return the margin to each limit, as a share of it. A failed run misses them all."""
        margins = []
        for place, ends in enumerate(self.case.allowed):
            for inwards, limit in zip((1, -1), ends, strict=True):
                if limit is None:
                    continue
                if outputs is None:
                    margins.append(-1.0)
                elif logs and limit * outputs[place] > 0:
                    growth = math.log(outputs[place] / limit)
                    margins.append(inwards * math.copysign(1, limit) * growth - aim)
                else:
                    margins.append(inwards * (outputs[place] - limit) / (abs(limit) or 1) - aim)
        return margins

    def at(self, shares: np.ndarray) -> np.ndarray:
        """Return the design at shares of each range, in logarithms where the range is positive."""
        ratios = np.divide(self.high, self.low, out=np.ones(len(shares)), where=self.low > 0)
        plain = self.low + shares * (self.high - self.low)
        return np.where(self.low > 0, self.low * ratios**shares, plain)

    def start(self, seed: int) -> np.ndarray:
        """Return a design near the middle, drawn as `search_design` draws its first."""
        return self.at(np.random.default_rng([seed, 0]).uniform(0.4, 0.6, len(self.low)))


def scipy_peer(method: str, logs: bool) -> Callable[[Trial, int], None]:
    """Return a SciPy method at its defaults, with or without logarithms of all that is positive."""

    def search(trial: Trial, seed: int) -> None:
        logged = (trial.low > 0) & logs

        def forth(design: np.ndarray) -> np.ndarray:
            return np.where(logged, np.log(np.where(logged, design, 1)), design)

        def back(point: np.ndarray) -> np.ndarray:
            return np.where(logged, np.exp(np.where(logged, point, 0)), point)

        def cost(point: np.ndarray) -> float:
            price = trial.case.price(*np.clip(back(point), trial.low, trial.high))
            return math.log(max(price, 1e-300)) if logs and trial.case.best > 0 else price

        def margins(point: np.ndarray) -> list[float]:
            return trial.margins(trial.run(back(point)), logs=logs)

        minimize(
            cost,
            forth(trial.start(seed)),
            method=method,
            bounds=np.column_stack([forth(trial.low), forth(trial.high)]),
            constraints=NonlinearConstraint(margins, 0, np.inf),
        )

    return search


def bayesian(trial: Trial, seed: int) -> None:
    """Run the bayesian-optimization package on the unit cube, in logarithms where it can."""
    from bayes_opt import BayesianOptimization

    names = [f"x{place:02}" for place in range(len(trial.low))]

    def design(point: dict[str, float]) -> tuple[float, ...]:
        return trial.allowed(trial.at(np.array([point[name] for name in names])))

    def margins(**point: float) -> np.ndarray:
        return np.array(trial.margins(trial.run(design(point)), logs=True))

    def saving(**point: float) -> float:
        price = trial.case.price(*design(point))
        return -math.log(max(price, 1e-300)) if trial.case.best > 0 else -price

    count = len(trial.margins(None))
    limits = NonlinearConstraint(margins, np.zeros(count), np.full(count, np.inf))
    optimiser = BayesianOptimization(
        saving, dict.fromkeys(names, (0, 1)), constraint=limits, random_state=seed, verbose=0
    )
    # Its expected improvement needs a design that passes, so it samples until it has one.
    optimiser.maximize(init_points=len(names) + 1, n_iter=0)
    while optimiser.max is None:
        optimiser.maximize(init_points=1, n_iter=0)
    optimiser.maximize(init_points=0, n_iter=trial.budget)


SCIPY = {
    f"{method}{', logs' if logs else ''}": scipy_peer(method, logs)
    for logs in (False, True)
    for method in ("COBYLA", "COBYQA", "SLSQP")
}
