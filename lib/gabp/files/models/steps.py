"""How the steps that prepare a network's inputs are laid out under their "model" key."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from gabp.arithmetic.compiling import Array
from gabp.auto.encoding import Encoder, Input
from gabp.learn.logarithms import LogInputs
from gabp.learn.pca import PrincipalComponents


@dataclass
class EncoderLayout:
    inputs: list[Input]

    @classmethod
    def of(cls, step: Encoder) -> Self:
        return cls(step.inputs_)

    def restore(self, step: Encoder) -> None:
        step.inputs_, step.n_features_in_ = self.inputs, len(self.inputs)


@dataclass
class LogInputsLayout:
    floors: Array
    minimum: Array
    maximum: Array

    @classmethod
    def of(cls, step: LogInputs) -> Self:
        return cls(floors=step.floors_, minimum=step.minimum_, maximum=step.maximum_)

    def restore(self, step: LogInputs) -> None:
        step.floors_, step.minimum_, step.maximum_ = self.floors, self.minimum, self.maximum
        step.n_features_in_ = _common_length(self.floors, self.minimum, self.maximum)


@dataclass
class ComponentsLayout:
    mean: Array
    scale: Array
    components: Array
    variance_shares: Array
    minimum: Array
    maximum: Array

    @classmethod
    def of(cls, step: PrincipalComponents) -> Self:
        components = step.components_, step.explained_variance_ratio_
        return cls(step.mean_, step.scale_, *components, step.minimum_, step.maximum_)

    def restore(self, step: PrincipalComponents) -> None:
        step.mean_, step.scale_, step.components_ = self.mean, self.scale, self.components
        step.explained_variance_ratio_ = self.variance_shares
        step.minimum_, step.maximum_ = self.minimum, self.maximum
        vectors = self.mean, self.scale, self.minimum, self.maximum, *self.components
        step.n_features_in_ = _common_length(*vectors)


def _common_length(*vectors: Array) -> int:
    if {np.shape(vector) for vector in vectors} != {(len(vectors[0]),)}:
        raise ValueError("a step needs one number of each kind for each input")
    return len(vectors[0])
