"""A fitted network and the steps around it, reduced to numbers that can be written down.

Whatever its steps, a network that can be saved is this chain:

    u = an input, its logarithm, or a 0 or 1 that marks a category or a gap
    z = (u - centre) / scale
    h = f(hidden bias + hidden weights . z)
    t = output centre + output scale * g(output bias + output weights . h)
    y = t, or sign * exp(t)

Principal components are linear in z, and so are multiplied into the hidden weights.
"""

from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, Self

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import check_is_fitted

from gabp.arithmetic.compiling import Array
from gabp.arithmetic.elementary import exp
from gabp.auto.encoding import Encoder, Input, encode
from gabp.learn.bp import BPRegressor
from gabp.learn.columns.steps import steps_of
from gabp.learn.kfold_start import KFoldStart
from gabp.learn.logarithms import LogInputs, LogTarget, with_logarithms
from gabp.learn.network.scaling import ScaledNetwork
from gabp.learn.pca import PrincipalComponents
from gabp.learn.restarts import RandomRestarts
from gabp.yours.model_columns import model_inputs, model_targets

_ORDER = (Encoder, LogInputs, PrincipalComponents, LogTarget, BPRegressor)


class Term(NamedTuple):
    """One u. ``source`` is its input's position, and the category "" is a gap among labels."""

    source: int
    kind: Literal["value", "gap", "category"]
    category: str = ""


class Target(NamedTuple):
    """``sign`` is 1 or -1 if the network learnt a logarithm, and otherwise 0."""

    name: str
    unit: str
    sign: int


class Stages(NamedTuple):
    """Every quantity of the chain, with a row for each row of inputs."""

    terms: Array
    scaled: Array
    hidden: Array
    outputs: Array  # before their scaling is undone
    predictions: Array


@dataclass(frozen=True, eq=False)
class ExplicitNetwork:
    """The chain's numbers. A term has a logarithm if its floor is above 0, as in `LogInputs`."""

    inputs: list[Input]
    units: list[str]
    targets: list[Target]
    terms: list[Term]
    floors: Array
    centres: Array
    scales: Array
    hidden_weights: Array
    hidden_biases: Array
    output_weights: Array
    output_biases: Array
    output_centres: Array
    output_scales: Array
    logistic_hidden: bool
    logistic_output: bool
    components: int  # 0 without principal components

    @classmethod
    def of(cls, model: Any) -> Self:
        parts = _parts_by_kind(model)
        scaled: ScaledNetwork = parts[BPRegressor].model_
        columns = model_inputs(model)
        inputs = [description for description, _ in columns]
        terms = [term for k, column in enumerate(inputs) for term in _terms(k, column)]
        learnt = model_targets(model)
        signs = parts[LogTarget].signs_.tolist() if LogTarget in parts else [0] * len(learnt)
        pca = parts.get(PrincipalComponents)
        _, _, output_weights, output_biases = scaled.network.unpack(scaled.weights)
        return cls(
            inputs,
            [column.unit or "" for _, column in columns],
            [Target(t.name, t.unit or "", sign) for t, sign in zip(learnt, signs, strict=True)],
            terms,
            parts[LogInputs].floors_ if LogInputs in parts else np.zeros(len(terms)),
            *_first_layer(scaled, pca),
            output_weights,
            output_biases,
            output_centres=scaled.y_scaling.undo(np.zeros(len(learnt))),
            output_scales=scaled.y_scaling.step,
            logistic_hidden=scaled.network.logistic,
            logistic_output=scaled.network.squashed,
            components=0 if pca is None else len(pca.components_),
        )

    def stages(self, rows: pd.DataFrame) -> Stages:
        """Follow the chain for a table whose columns are in the order of `inputs`."""
        terms = with_logarithms(encode(self.inputs, rows), self.floors)
        scaled = (terms - self.centres) / self.scales
        sums = self.hidden_biases + _products(scaled, self.hidden_weights)
        hidden = _logistic(sums) if self.logistic_hidden else 2 * _logistic(2 * sums) - 1
        outputs = self.output_biases + _products(hidden, self.output_weights)
        if self.logistic_output:
            outputs = _logistic(outputs)
        values = self.output_centres + self.output_scales * outputs
        signs = np.array([target.sign for target in self.targets])
        predictions = np.where(signs == 0, values, signs * exp(values))
        return Stages(terms, scaled, hidden, outputs, predictions)

    def recentred(self, digits: int) -> Self:
        """Return an equal network whose centres are short numbers. The biases take up the rest.

        Otherwise a narrow range far from zero, such as a map's, would need very many digits.
        """
        centres = _shortened(self.centres, digits)
        shift = (self.hidden_weights * (centres - self.centres) / self.scales).sum(axis=1)
        return replace(self, centres=centres, hidden_biases=self.hidden_biases + shift)

    def rounded(self, digits: int) -> Self:
        """Return the network that a reader gets from so many significant digits."""
        arrays: dict[str, Any] = {
            name: _shortened(value, digits)
            for name, value in vars(self).items()
            if type(value) is np.ndarray
        }
        inputs = [
            replace(column, median=significant(column.median, digits)) for column in self.inputs
        ]
        return replace(self, inputs=inputs, **arrays)


def significant(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")


def _shortened(values: Array, digits: int) -> Array:
    return np.vectorize(significant)(values, digits)


def _parts(model: Any) -> list[Any]:
    """The steps that take part in a prediction, in order. A start takes none."""
    if isinstance(model, Pipeline):
        return [part for _, step in steps_of(model) for part in _parts(step)]
    check_is_fitted(model)
    if isinstance(model, KFoldStart | RandomRestarts):
        return _parts(model.estimator_)
    if isinstance(model, LogTarget):
        return [model, *_parts(model.estimator_)]
    return [model]


def _parts_by_kind(model: Any) -> dict[type, Any]:
    parts = _parts(model)
    found: dict[type, Any] = {
        kind: part for part in parts for kind in _ORDER if isinstance(part, kind)
    }
    steps = [kind for kind in found if kind is not LogTarget]
    if (
        len(found) < len(parts)
        or BPRegressor not in found
        or steps != sorted(steps, key=_ORDER.index)
    ):
        raise ValueError(
            "Only a single network can be written out, after Encoder, LogInputs and "
            "PrincipalComponents at most once each and in that order; got "
            f"{', '.join(type(part).__name__ for part in parts)}."
        )
    return found


def _terms(source: int, column: Input) -> list[Term]:
    """Name the features that `Input.features` makes."""
    if column.shares:
        return [Term(source, "category", label) for label, _ in column.marked]
    if column.had_gaps:
        return [Term(source, "value"), Term(source, "gap")]
    return [Term(source, "value")]


def _first_layer(
    scaled: ScaledNetwork, pca: PrincipalComponents | None
) -> tuple[Array, Array, Array, Array]:
    """Return the terms' centres and scales, and the hidden weights and biases."""
    weights, biases, _, _ = scaled.network.unpack(scaled.weights)
    scaling, zeros = scaled.x_scaling, np.zeros(scaled.network.inputs)
    if pca is not None:
        through_components = _products(weights * scaling.gain, pca.components_.T)
        at_mean = (weights * scaling.apply(zeros)).sum(axis=1)
        return pca.mean_, pca.scale_, through_components, biases + at_mean
    # The network ignores a column that was constant, but for a share in each bias.
    varies = scaling.step > 0
    constant = (weights * ~varies * scaling.apply(zeros)).sum(axis=1)
    scales = np.where(varies, scaling.step, 1.0)
    return scaling.undo(zeros), scales, weights * varies, biases + constant


def _products(rows: Array, weights: Array) -> Array:
    """Return rows @ weights.T, with a last digit that does not depend on the processor."""
    return np.column_stack([(rows * unit).sum(axis=1) for unit in weights])


def _logistic(values: Array) -> Array:
    return 1 / (1 + exp(-values))
