"""How a single network is laid out under a file's "model" key."""

from dataclasses import asdict, dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from gabp.learn.bp import OUTPUTS, BPRegressor
from gabp.learn.checks import check_choice, check_count
from gabp.learn.ga_bp import GABPRegressor
from gabp.learn.network.architecture import ACTIVATIONS
from gabp.learn.network.scaling import ScaledNetwork


@dataclass
class NetworkLayout:
    scaled_network: ScaledNetwork
    output: str
    # JSON has no infinity, so the errors of a run that diverged are null.
    history: dict[str, list[float | None]]
    ga_history: list[float] | None
    best_epoch: int
    stop_reason: str
    evaluations: int

    @classmethod
    def of(cls, model: BPRegressor) -> Self:
        output = "logistic" if model.model_.network.squashed else "linear"
        history = {
            str(name): [error if np.isfinite(error) else None for error in errors]
            for name, errors in model.history_.items()
        }
        ga_history = list(model.ga_history_) if isinstance(model, GABPRegressor) else None
        ending = model.best_epoch_, model.stop_reason_, model.n_evaluations_
        return cls(model.model_, output, history, ga_history, *ending)

    def restore(self, model: BPRegressor) -> None:
        shape = self.scaled_network.network
        check_choice("activation", shape.activation, ACTIVATIONS)
        check_choice("output", self.output, OUTPUTS)
        for name in "inputs", "hidden", "outputs":
            check_count(name, getattr(shape, name), 1)
        model.model_ = replace(self.scaled_network, network=OUTPUTS[self.output](**asdict(shape)))
        model.n_features_in_ = shape.inputs
        model.history_ = pd.DataFrame(self.history, dtype=float).rename_axis("epoch")
        model.n_iter_, model.best_epoch_ = max(len(model.history_) - 1, 0), self.best_epoch
        model.stop_reason_, model.n_evaluations_ = self.stop_reason, self.evaluations
        if isinstance(model, GABPRegressor):
            model.ga_history_ = np.array(self.ga_history)
