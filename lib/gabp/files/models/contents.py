"""What a model file says: the estimator, its settings, its columns and its fitted state."""

from dataclasses import dataclass
from numbers import Real
from typing import Any, Self

import msgspec
import numpy as np
import pandas as pd
from sklearn.utils.validation import check_is_fitted

from gabp.auto.regressor import AutoRegressor
from gabp.files.models.auto import AutoLayout
from gabp.files.models.network import NetworkLayout
from gabp.learn.bp import BPRegressor
from gabp.learn.checks import check_choice
from gabp.learn.ga_bp import GABPRegressor

_LAYOUTS: dict[type, Any] = {
    AutoRegressor: AutoLayout,
    BPRegressor: NetworkLayout,
    GABPRegressor: NetworkLayout,
}
_ESTIMATORS = {kind.__name__: kind for kind in _LAYOUTS}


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

    @classmethod
    def of(cls, model: Any) -> Self:
        name = type(model).__name__
        if type(model) not in _LAYOUTS:
            raise ValueError(f"Only {', '.join(_ESTIMATORS)} can be saved; got {name}.")
        check_is_fitted(model)
        settings = model.get_params()
        settings.pop("n_jobs", None)  # it describes the machine, not the model
        if not isinstance(settings["random_state"], Real):
            settings["random_state"] = None  # a generator has moved on since the fit
        inputs = getattr(model, "feature_names_in_", None), model.input_units_
        targets = model.target_names_, model.targets_named_, model.target_units_, model.flat_target_
        return cls(name, settings, *inputs, *targets, _LAYOUTS[type(model)].of(model))

    def restore(self) -> Any:
        check_choice("estimator", self.estimator, _ESTIMATORS)
        kind = _ESTIMATORS[self.estimator]
        model = kind(**{k: tuple(v) if k == "scale_range" else v for k, v in self.settings.items()})
        msgspec.convert(self.model, _LAYOUTS[kind], dec_hook=_array).restore(model)
        if self.input_names is not None:
            model.feature_names_in_ = np.array(self.input_names, dtype=object)
        model.input_units_, model.target_units_ = self.input_units, self.target_units
        model.target_names_, model.targets_named_ = self.target_names, self.targets_named
        model.flat_target_ = self.flat_target
        self._try(model)
        return model

    def _try(self, model: Any) -> None:
        """Parts that do not fit together should fail here, not at the first use."""
        trial = pd.DataFrame(np.zeros((2, model.n_features_in_)), columns=self.input_names)
        with np.errstate(all="ignore"):
            predicted = model.predict(trial)
        shape = (2,) if self.flat_target else (2, len(self.target_names))
        if predicted.shape != shape or not np.isfinite(predicted).all():
            raise ValueError("its parts do not make a working model")


def _array(annotation: Any, value: Any) -> np.ndarray:
    """Turn nested lists into an array. JSON's 1 and 1.0 tell whole numbers from floats."""
    array = np.array(value)
    if array.dtype not in (np.int64, np.float64) or array.ndim == 0:
        raise ValueError("expected a list of numbers")
    return array
