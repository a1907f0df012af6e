"""How an estimator that holds another is laid out. The one inside is saved beside this."""

from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from gabp.arithmetic.compiling import Array
from gabp.learn.kfold_start import KFoldStart
from gabp.learn.logarithms import LogTarget
from gabp.learn.restarts import RandomRestarts


@dataclass
class KFoldStartLayout:
    """The folds' scores are left out, because those of a fold of one row give away its target."""

    start: Array
    fold_evaluations: int
    evaluations: int

    @classmethod
    def of(cls, model: KFoldStart) -> Self:
        return cls(model.start_, model.fold_evaluations_, model.n_evaluations_)

    def restore(self, model: KFoldStart) -> None:
        model.start_, model.fold_evaluations_ = self.start, self.fold_evaluations
        model.n_evaluations_ = self.evaluations


@dataclass
class RestartsLayout:
    starts: int
    evaluations: int

    @classmethod
    def of(cls, model: RandomRestarts) -> Self:
        return cls(model.n_starts_, model.n_evaluations_)

    def restore(self, model: RandomRestarts) -> None:
        model.n_starts_, model.n_evaluations_ = self.starts, self.evaluations


@dataclass
class LogTargetLayout:
    signs: list[Literal[1, -1]]

    @classmethod
    def of(cls, model: LogTarget) -> Self:
        return cls(model.signs_.tolist())

    def restore(self, model: LogTarget) -> None:
        model.signs_ = np.array(self.signs)
