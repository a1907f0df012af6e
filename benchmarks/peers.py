"""GA-BP as a careful user would put it together from other libraries."""

import random
import time
from collections.abc import Callable
from contextlib import suppress

import numpy as np
import pygad
from deap import algorithms, base, creator, tools
from scipy.optimize import least_squares

creator.create("Cost", base.Fitness, weights=(-1.0,))
creator.create("Individual", np.ndarray, fitness=creator.Cost)


class NumpyNetwork:
    """A tanh network's errors and analytic Jacobian, with its weights in gabp's order."""

    def __init__(self, x: np.ndarray, y: np.ndarray, hidden: int) -> None:
        self.x, self.y, self.hidden = np.column_stack([x, np.ones(len(x))]), y, hidden
        self.cut = hidden * self.x.shape[1]
        self.size = self.cut + y.shape[1] * (hidden + 1)

    def _layers(self, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        first = weights[: self.cut].reshape(self.hidden, -1)
        return np.tanh(self.x @ first.T), weights[self.cut :].reshape(-1, self.hidden + 1)

    def errors(self, weights: np.ndarray) -> np.ndarray:
        a, second = self._layers(np.asarray(weights))
        return (a @ second[:, :-1].T + second[:, -1] - self.y).ravel()

    def rmse(self, weights: np.ndarray) -> float:
        errors = self.errors(weights)
        return float(np.sqrt(errors @ errors / len(errors)))

    def jacobian(self, weights: np.ndarray) -> np.ndarray:
        a, second = self._layers(weights)
        rows, outputs = self.y.shape
        jacobian = np.zeros((rows, outputs, self.size))
        blame = (1 - a * a)[:, None, :] * second[None, :, :-1]
        jacobian[:, :, : self.cut] = (blame[..., None] * self.x[:, None, None, :]).reshape(
            rows, outputs, -1
        )
        for k in range(outputs):
            start = self.cut + k * (self.hidden + 1)
            jacobian[:, k, start : start + self.hidden] = a
            jacobian[:, k, start + self.hidden] = 1
        return jacobian.reshape(rows * outputs, -1)


def deap_search(network: NumpyNetwork, population: int, generations: int, seed: int) -> np.ndarray:
    """Use whole-array operators: DEAP's own loop over genes in Python, and are slower."""
    random.seed(seed)

    def cross(a: np.ndarray, b: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        shift = random.random() * (b - a)
        a += shift
        b -= shift
        return a, b

    def mutate(a: np.ndarray) -> tuple[np.ndarray]:
        a[random.randrange(len(a))] = random.uniform(-1, 1)
        return (a,)

    toolbox = base.Toolbox()
    toolbox.register("evaluate", lambda individual: (network.rmse(individual),))
    toolbox.register("mate", cross)
    toolbox.register("mutate", mutate)
    toolbox.register("select", tools.selTournament, tournsize=3)
    first = np.random.default_rng(seed).uniform(-1, 1, (population, network.size))
    last, _ = algorithms.eaSimple(
        [creator.Individual(row) for row in first], toolbox, 0.75, 0.2, generations, verbose=False
    )
    return np.array(tools.selBest(last, 1)[0])


def pygad_search(network: NumpyNetwork, population: int, generations: int, seed: int) -> np.ndarray:
    search = pygad.GA(
        num_generations=generations,
        num_parents_mating=population // 2,
        fitness_func=lambda _search, weights, _index: -network.rmse(weights),
        initial_population=np.random.default_rng(seed).uniform(-1, 1, (population, network.size)),
        mutation_num_genes=1,
        random_seed=seed,
        suppress_warnings=True,
    )
    search.run()
    return search.best_solution(search.last_generation_fitness)[0]


SEARCHES: dict[str, Callable[..., np.ndarray]] = {"DEAP": deap_search, "PyGAD": pygad_search}


def scipy_training(
    network: NumpyNetwork, start: np.ndarray, epochs: int, method: str
) -> np.ndarray:
    """Return the CPU seconds used and the mean squared error, from the start, epoch by epoch."""
    began, trace, latest = time.process_time(), [], [np.inf]

    def errors(weights: np.ndarray) -> np.ndarray:
        values = network.errors(weights)
        latest[0] = min(latest[0], values @ values / len(values))
        return values

    def jacobian(weights: np.ndarray) -> np.ndarray:
        if not trace or latest[0] < trace[-1][1]:  # a repeated call at one point is no new epoch
            trace.append((time.process_time() - began, latest[0]))
        if len(trace) > epochs:
            raise InterruptedError
        return network.jacobian(weights)

    with suppress(InterruptedError):
        least_squares(errors, start, jacobian, method=method, ftol=1e-15, xtol=1e-15, gtol=1e-15)
    return np.array(trace)
