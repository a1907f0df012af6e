"""Fitting a model on one split, and the results of repeating that over many."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

from gabp.cases.embankment.data import Split
from gabp.cases.embankment.paper import INPUTS, OUTPUTS
from gabp.cases.embankment.scoring import mean_relative_error, total_ranks
from gabp.design.fitted import training_range
from gabp.design.optimize import Optimum
from gabp.learn.bp import BPRegressor


def training_rule(trainer: str, learning_rate: float) -> dict[str, Any]:
    """Return the options of `BPRegressor` that go with a trainer.

    "online" is the paper's section 2: a step after each sample, with no momentum, one activation on
    both layers, and no validation stop. Any other trainer keeps its own step, and gets MATLAB's
    network: tanh, a linear output and a validation stop.
    """
    if trainer != "online":
        return {"trainer": trainer}
    return {
        "trainer": trainer,
        "learning_rate": learning_rate,
        "momentum": 0.0,
        "activation": "logistic",
        "output": "logistic",
        "validation_fraction": 0.0,
    }


def fit(model: Any, rows: Split, use_validation: bool = False) -> Any:
    """Fit a model to the training rows.

    A network with a validation stop stops on the validation rows. Any other model trains on them
    too if ``use_validation`` is set, and otherwise never sees them.
    """
    if isinstance(model, BPRegressor) and model.validation_fraction:
        stop_on = rows.validation[INPUTS], rows.validation[OUTPUTS]
        return model.fit(rows.train[INPUTS], rows.train[OUTPUTS], validation_data=stop_on)
    training = pd.concat([rows.train, rows.validation]) if use_validation else rows.train
    return model.fit(training[INPUTS], training[OUTPUTS])


def predict(model: Any, designs: pd.DataFrame) -> pd.DataFrame:
    """Return a model's predictions with the designs' index and the outputs' names."""
    return pd.DataFrame(np.asarray(model.predict(designs[INPUTS])), designs.index, OUTPUTS)


def trained_bounds(network: BPRegressor) -> dict[str, tuple[float, float]]:
    """Return the range of each input over the rows that a network was trained on."""
    ends = np.asarray(training_range(network)).tolist()
    return {name: (low, high) for name, (low, high) in zip(INPUTS, ends, strict=True)}


class Repeats(NamedTuple):
    """The results over seeds. Each table has the seed as the first level of its index."""

    metrics: pd.DataFrame
    #: Total rank scores among the paper's six models.
    ranks: pd.DataFrame
    #: Each model's MARE in %, averaged over the five outputs.
    relative_error: pd.DataFrame
    #: `error_summary` on five test rows.
    shown_errors: pd.DataFrame
    #: The design found on the GA-BP network, its cost, and whether it was feasible.
    optima: pd.DataFrame

    @classmethod
    def of(
        cls,
        metrics: Mapping[int, pd.DataFrame],
        shown_errors: Mapping[int, pd.DataFrame],
        optima: Mapping[int, Optimum],
    ) -> Self:
        """Stack the results of each seed."""
        if not metrics:
            raise ValueError("repeats must be at least 1.")
        seeds = pd.Index(list(metrics), name="seed")
        designs = [
            {**best.design, "cost": best.cost, "feasible": best.feasible}
            for best in optima.values()
        ]
        return cls(
            pd.concat(metrics, names=["seed"]),
            pd.DataFrame([total_ranks(table) for table in metrics.values()], seeds),
            pd.DataFrame([mean_relative_error(table) for table in metrics.values()], seeds),
            pd.concat(shown_errors, names=["seed"]),
            pd.DataFrame(designs, seeds),
        )
