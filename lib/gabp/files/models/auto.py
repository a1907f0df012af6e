"""How an `AutoRegressor` is laid out under a file's "model" key."""

import warnings
from dataclasses import dataclass
from typing import Self

from gabp.auto.blend import Blend
from gabp.auto.domain import Domain
from gabp.auto.encoding import Input
from gabp.auto.regressor import AutoRegressor
from gabp.auto.unknowns import Unknowns

ROWS_KEPT = (
    "This model began in a version 1 file, and its centres and leaves still reveal training rows. "
    "Share it as you would share the table, or fit it again."
)


@dataclass
class AutoLayout:
    inputs: list[Input]
    blends: list[Blend]
    domain: Domain | None
    unknowns: Unknowns | None

    @classmethod
    def of(cls, model: AutoRegressor) -> Self:
        if model.domain_ is None:
            warnings.warn(ROWS_KEPT, stacklevel=2)
        return cls(model.inputs_, model.blends_, model.domain_, model.unknowns_)

    def restore(self, model: AutoRegressor) -> None:
        model.inputs_, model.blends_ = self.inputs, self.blends
        model.domain_, model.unknowns_ = self.domain, self.unknowns
        model.n_features_in_ = len(self.inputs)
