"""What a model file says: the estimator, its settings, its columns and its fitted state."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from gabp.files.models.parts import Part, build, describe
from gabp.learn.columns.steps import first_step, last_step


@dataclass
class Contents:
    """A file's entries. Units are None for a model from version 1, which recorded none."""

    estimator: str
    settings: dict[str, Any]
    input_names: list[str] | None
    input_units: list[str] | None
    target_names: list[str]
    targets_named: bool
    target_units: list[str] | None
    flat_target: bool
    model: Any
    parts: dict[str, Part] | None = None

    @classmethod
    def of(cls, model: Any) -> Self:
        part = describe(model)
        first, last = first_step(model), last_step(model)
        inputs = getattr(first, "feature_names_in_", None), first.input_units_
        targets = last.target_names_, last.targets_named_, last.target_units_, _is_flat(model)
        return cls(part.estimator, part.settings, *inputs, *targets, part.model, part.parts)

    def restore(self) -> Any:
        model = build(Part(self.estimator, self.settings, self.model, self.parts))
        self._label(model, has_inputs=True)
        self._try(model)
        return model

    def _label(self, model: Any, has_inputs: bool) -> None:
        """Tell every part of the columns that it is given. Only a first step gets the inputs."""
        if isinstance(model, Pipeline):
            for position, (_, step) in enumerate(model.steps):
                self._label(step, has_inputs and position == 0)
            return
        if hasattr(model, "estimator_"):
            self._label(model.estimator_, has_inputs)
            model.n_features_in_ = model.estimator_.n_features_in_
        model.input_units_ = self.input_units if has_inputs else [""] * model.n_features_in_
        if has_inputs and self.input_names is not None:
            model.feature_names_in_ = np.array(self.input_names, dtype=object)
        if hasattr(model, "predict"):
            model.target_names_, model.targets_named_ = self.target_names, self.targets_named
            model.target_units_, model.flat_target_ = self.target_units, self.flat_target

    def _try(self, model: Any) -> None:
        """Parts that do not fit together should fail here, not at the first use."""
        inputs, targets = model.n_features_in_, len(self.target_names)
        for units, count in (self.input_units, inputs), (self.target_units, targets):
            if units is not None and len(units) != count:
                raise ValueError("each column needs one unit")
        trial = pd.DataFrame(np.zeros((2, inputs)), columns=self.input_names)
        with np.errstate(all="ignore"):
            predicted = model.predict(trial)
        shape = (2,) if self.flat_target and targets == 1 else (2, targets)
        if predicted.shape != shape or not np.isfinite(predicted).all():
            raise ValueError("its parts do not make a working model")


def _is_flat(model: Any) -> bool:
    last = last_step(model)
    return _is_flat(last.estimator_) if hasattr(last, "estimator_") else last.flat_target_
