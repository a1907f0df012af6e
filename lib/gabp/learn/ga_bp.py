"""GA-BP: a genetic algorithm chooses the weights from which back-propagation starts."""

from dataclasses import fields
from typing import Any

import numpy as np

from gabp.arithmetic.compiling import Array
from gabp.learn.bp import BPRegressor
from gabp.learn.checks import check_choice, check_number
from gabp.learn.genetic import GeneticAlgorithm
from gabp.learn.network.objective import Objective


class GABPRegressor(BPRegressor):
    """A `BPRegressor` that starts from the fittest weights that a genetic algorithm finds.

    Fitness is the untrained network's error on the training rows; validation rows take no part.

    Parameters
    ----------
    population, generations, crossover, mutation, selection, selection_q, coding
        See `GeneticAlgorithm`.
    fitness : {"rmse", "sae"}
        Root mean squared error, or summed absolute error.
    gene_range : float
        How far the search reaches on each side of its centre.
    init : {"uniform", "nguyen-widrow"} or array
        With "uniform" the search is centred on zero. Otherwise it is centred on that start, which
        also joins the first generation.

    The other parameters and attributes are `BPRegressor`'s.

    Attributes
    ----------
    ga_history_ : array
        The best fitness in each generation.
    """

    def __init__(
        self,
        hidden: int = 8,
        trainer: str = "lm",
        activation: str = "tanh",
        max_epochs: int = 1000,
        goal: float = 0.0,
        validation_fraction: float = 0.15,
        random_state: Any = None,
        *,
        patience: int = 6,
        learning_rate: float = 0.01,
        momentum: float = 0.9,
        scale_range: tuple[float, float] = (-1, 1),
        init: Any = "uniform",
        output: str = "linear",
        on_divergence: str = "raise",
        population: int = 100,
        generations: int = 50,
        crossover: float = 0.75,
        mutation: float = 0.2,
        selection: str = "geometric",
        selection_q: float = 0.09,
        coding: str = "real",
        fitness: str = "rmse",
        gene_range: float = 1.0,
    ) -> None:
        super().__init__(
            hidden,
            trainer,
            activation,
            max_epochs,
            goal,
            validation_fraction,
            random_state,
            patience=patience,
            learning_rate=learning_rate,
            momentum=momentum,
            scale_range=scale_range,
            init=init,
            output=output,
            on_divergence=on_divergence,
        )
        self.population = population
        self.generations = generations
        self.crossover = crossover
        self.mutation = mutation
        self.selection = selection
        self.selection_q = selection_q
        self.coding = coding
        self.fitness = fitness
        self.gene_range = gene_range

    def _start(self, objective: Objective, rng: np.random.Generator) -> Array:
        check_choice("fitness", self.fitness, ("rmse", "sae"))
        check_number("gene_range", self.gene_range, "(0, inf)")
        search = GeneticAlgorithm(
            **{f.name: getattr(self, f.name) for f in fields(GeneticAlgorithm)}
        )

        def cost(population: Array) -> Array:
            if self.fitness == "sae":
                return objective.summed_errors(population, absolute=True)
            return objective.rmse(population)

        if isinstance(self.init, str) and self.init == "uniform":
            start, centre = None, np.zeros(objective.network.size)
        else:
            start = centre = super()._start(objective, rng)
        low, high = centre - self.gene_range, centre + self.gene_range
        evolution = search.minimise(cost, low, high, rng, start)
        self.ga_history_ = evolution.history
        return evolution.best
