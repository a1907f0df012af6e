"""How an `AutoRegressor` is laid out under a file's "model" key."""

from dataclasses import dataclass
from typing import Self

from gabp.auto.blend import Blend
from gabp.auto.encoding import Input
from gabp.auto.regressor import AutoRegressor


@dataclass
class AutoLayout:
    inputs: list[Input]
    blends: list[Blend]

    @classmethod
    def of(cls, model: AutoRegressor) -> Self:
        return cls(model.inputs_, model.blends_)

    def restore(self, model: AutoRegressor) -> None:
        model.inputs_, model.blends_ = self.inputs, self.blends
        model.n_features_in_ = len(self.inputs)
