"""An estimator as a tree of parts, each with its class, its settings and its fitted state."""

from dataclasses import dataclass
from numbers import Real
from typing import Any

import msgspec
import numpy as np
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import check_is_fitted

from gabp.auto.encoding import Encoder
from gabp.auto.regressor import AutoRegressor
from gabp.files.models import steps, wrappers
from gabp.files.models.auto import AutoLayout
from gabp.files.models.network import NetworkLayout
from gabp.learn.bp import BPRegressor
from gabp.learn.checks import check_choice
from gabp.learn.columns.steps import steps_of
from gabp.learn.ga_bp import GABPRegressor
from gabp.learn.kfold_start import KFoldStart
from gabp.learn.logarithms import LogInputs, LogTarget
from gabp.learn.pca import PrincipalComponents
from gabp.learn.restarts import RandomRestarts

_STEPS: dict[type, Any] = {
    Encoder: steps.EncoderLayout,
    LogInputs: steps.LogInputsLayout,
    PrincipalComponents: steps.ComponentsLayout,
}
_WRAPPERS: dict[type, Any] = {
    KFoldStart: wrappers.KFoldStartLayout,
    RandomRestarts: wrappers.RestartsLayout,
    LogTarget: wrappers.LogTargetLayout,
}
_NETWORKS: dict[type, Any] = {BPRegressor: NetworkLayout, GABPRegressor: NetworkLayout}
_LAYOUTS = {AutoRegressor: AutoLayout, **_NETWORKS, **_WRAPPERS, **_STEPS}

# What may stand where.
_AROUND_A_NETWORK = (*_NETWORKS, *_WRAPPERS, Pipeline)
MODELS = (AutoRegressor, *_AROUND_A_NETWORK)

#: Stands in the settings for a function that chose the start. A new fit refuses it by name.
OUTSIDE_START = "an optimiser that was not saved"


@dataclass
class Part:
    """One estimator. Its `model` is None if it is only the pattern in another's settings."""

    estimator: str
    settings: dict[str, Any]
    model: Any
    parts: dict[str, "Part"] | None = None


def describe(model: Any, kinds: tuple[type, ...] = MODELS, fitted: bool = True) -> Part:
    """Return the estimator as a part, if it is one of `kinds`."""
    kind = type(model)
    if kind not in kinds:
        names = ", ".join(allowed.__name__ for allowed in kinds)
        place = "" if kinds == MODELS else " in that place"
        raise ValueError(f"Only {names} can be saved{place}; got {kind.__name__}.")
    if kind is Pipeline:
        named = steps_of(model)
        places = zip(named, _places(len(named)), strict=True)
        parts = {name: describe(step, allowed, fitted) for (name, step), allowed in places}
        # The order is spelt out, since an editor may sort a file's keys.
        return Part("Pipeline", {"steps": list(parts)}, None, parts)
    settings = _settings(model)
    if not fitted:
        return Part(kind.__name__, settings, None)
    check_is_fitted(model)
    part = Part(kind.__name__, settings, _LAYOUTS[kind].of(model))
    if kind in _WRAPPERS:
        part.parts = {"estimator": describe(model.estimator_, _AROUND_A_NETWORK)}
    return part


def build(part: Part, kinds: tuple[type, ...] = MODELS, fitted: bool = True) -> Any:
    """Return the estimator, which as yet knows nothing of its columns' names and units."""
    by_name = {kind.__name__: kind for kind in kinds}
    check_choice("estimator", part.estimator, by_name)
    kind, settings, parts = by_name[part.estimator], dict(part.settings), part.parts or {}
    if kind is Pipeline:
        places = zip(settings["steps"], _places(len(parts)), strict=True)
        return Pipeline([(name, build(parts[name], allowed, fitted)) for name, allowed in places])
    if "scale_range" in settings:
        settings["scale_range"] = tuple(settings["scale_range"])
    if kind in _WRAPPERS:
        pattern = msgspec.convert(settings["estimator"], Part)
        settings["estimator"] = build(pattern, _AROUND_A_NETWORK, fitted=False)
    model = kind(**settings)
    if fitted:
        msgspec.convert(part.model, _LAYOUTS[kind], dec_hook=_array).restore(model)
        if kind in _WRAPPERS:
            model.estimator_ = build(parts["estimator"], _AROUND_A_NETWORK)
    return model


def _places(count: int) -> list[tuple[type, ...]]:
    """What each step of a Pipeline may be."""
    return [*[tuple(_STEPS)] * (count - 1), _AROUND_A_NETWORK]


def _settings(model: Any) -> dict[str, Any]:
    settings = model.get_params(deep=False)
    settings.pop("n_jobs", None)  # it describes the machine, not the model
    if not isinstance(settings.get("random_state", 0), Real):
        settings["random_state"] = None  # a generator has moved on since the fit
    if callable(settings.get("init")):
        settings["init"] = OUTSIDE_START
    if "estimator" in settings:
        settings["estimator"] = describe(settings["estimator"], _AROUND_A_NETWORK, fitted=False)
    return settings


def _array(annotation: Any, value: Any) -> np.ndarray:
    """Turn nested lists into an array. JSON's 1 and 1.0 tell whole numbers from floats."""
    array = np.array(value)
    if array.dtype not in (np.int64, np.float64) or array.ndim == 0:
        raise ValueError("expected a list of numbers")
    return array
