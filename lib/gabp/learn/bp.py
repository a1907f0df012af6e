"""The back-propagation network as a scikit-learn estimator."""

from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, MultiOutputMixin, RegressorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from gabp.arithmetic.compiling import Array
from gabp.learn.checks import check_choice, check_count, check_number
from gabp.learn.columns.matching import in_learnt_units
from gabp.learn.columns.record import record_columns, unnamed_targets
from gabp.learn.columns.units import split_name
from gabp.learn.network import printed
from gabp.learn.network.architecture import ACTIVATIONS, Network, SquashedNetwork
from gabp.learn.network.objective import Objective
from gabp.learn.network.scaling import ScaledNetwork, Scaling
from gabp.learn.starts import search_for_start
from gabp.learn.trainers.bayesian import bayesian_regularisation
from gabp.learn.trainers.fletcher_reeves import fletcher_reeves
from gabp.learn.trainers.levenberg_marquardt import levenberg_marquardt
from gabp.learn.trainers.loop import Epochs, train
from gabp.learn.trainers.momentum import momentum_descent, online_descent, until_diverged
from gabp.learn.validation_rows import Rows, given_rows

MAX_ROWS = 1_000_000
MAX_WEIGHTS = 5_000  # Levenberg-Marquardt holds a few square matrices of this side: 200 MB each

TRAINERS = ("lm", "gdm", "momentum", "online", "cgf", "br")
OUTPUTS = {"linear": Network, "logistic": SquashedNetwork}
_HISTORY_COLUMNS = pd.Index(["train_mse", "validation_mse"])  # slow to make for each small fit


class BPRegressor(MultiOutputMixin, RegressorMixin, BaseEstimator):
    """A network y = W2 f(W1 x + b1) + b2, trained by back-propagation.

    Inputs and outputs are scaled inside the model, on the rows given to `fit`.

    Parameters
    ----------
    hidden : int
        The number of hidden units.
    trainer : {"lm", "gdm", "momentum", "online", "cgf", "br"}
        Levenberg-Marquardt; gradient descent with momentum, in MATLAB's form, in the textbook's,
        or with a step after each sample; Fletcher-Reeves conjugate gradients; or Bayesian
        regularisation.
    activation : {"tanh", "logistic"}
    max_epochs : int
    goal : float
        Stop once the mean squared error of the scaled outputs is this low.
    validation_fraction : float
        The share of rows held back to stop training. 0 turns the validation stop off. "br" needs
        no such stop and holds none back.
    random_state : int, numpy.random.Generator or None
    patience : int
        Stop after this many epochs without a lower validation error.
    learning_rate, momentum : float
        Used by "gdm", "momentum" and "online".
    scale_range : (float, float)
        Every column is mapped onto this range.
    init : {"nguyen-widrow", "uniform"}, array or function
        The starting weights. An array is laid out like ``weights_``. A function
        ``init(cost, size, rng)`` returns such an array, found by any optimiser of the cost.
    output : {"linear", "logistic"}
        The output layer's activation. A logistic one needs a ``scale_range`` within (0, 1), and a
        trainer other than "lm" and "br".
    on_divergence : {"raise", "stop"}
        What happens if a momentum trainer's error runs away: a ``DivergedError``, or a stop that
        keeps the best weights so far. The second suits an experiment that counts its failures.

    Attributes
    ----------
    model_ : ScaledNetwork
        The network with its weights and scalings.
    target_names_ : list of str
        The names of ``y``'s columns. If it had none, they are y or y1, y2, ..., and
        ``targets_named_`` is false.
    history_ : DataFrame
        ``train_mse`` and, with a validation stop, ``validation_mse``, in scaled units. Epoch 0 is
        the start.
    n_iter_, best_epoch_ : int
        The epochs run, and the one whose weights were kept.
    stop_reason_ : str
        "goal", "validation", "max_epochs", "min_gradient", "max_damping", "min_step" or
        "diverged"; and "not_trained" for a network from `from_weights`.
    n_evaluations_ : int
        How often the network was run on the training rows.

    Examples
    --------
    >>> x = np.linspace(0, 3, 40).reshape(-1, 1)
    >>> model = BPRegressor(hidden=3, random_state=0).fit(x, np.sin(x).ravel())
    >>> model.predict([[np.pi / 2]]).round(2).tolist()
    [1.0]
    """

    target_names_: list[str]
    targets_named_: bool
    model_: ScaledNetwork
    history_: pd.DataFrame
    n_iter_: int
    best_epoch_: int
    n_evaluations_: int
    stop_reason_: str
    flat_target_: bool

    def __init__(
        self,
        hidden: int = 8,
        trainer: str = "lm",
        activation: str = "tanh",
        max_epochs: int = 1000,
        goal: float = 0.0,
        validation_fraction: float = 0.15,
        random_state: Any = None,
        *,
        patience: int = 6,
        learning_rate: float = 0.01,
        momentum: float = 0.9,
        scale_range: tuple[float, float] = (-1, 1),
        init: Any = "nguyen-widrow",
        output: str = "linear",
        on_divergence: str = "raise",
    ) -> None:
        self.hidden = hidden
        self.trainer = trainer
        self.activation = activation
        self.max_epochs = max_epochs
        self.goal = goal
        self.validation_fraction = validation_fraction
        self.random_state = random_state
        self.patience = patience
        self.learning_rate = learning_rate
        self.momentum = momentum
        self.scale_range = scale_range
        self.init = init
        self.output = output
        self.on_divergence = on_divergence

    @staticmethod
    def from_weights(
        hidden_weights: ArrayLike,
        hidden_biases: ArrayLike,
        output_weights: ArrayLike,
        output_biases: ArrayLike,
        input_ranges: printed.Ranges,
        output_ranges: printed.Ranges,
        activation: str = "tanh",
        *,
        scale_range: tuple[float, float] = (-1, 1),
        output: str = "linear",
    ) -> "BPRegressor":
        """Return a network that predicts with the weights that a paper prints.

        Parameters
        ----------
        hidden_weights, hidden_biases, output_weights, output_biases : array
            MATLAB's IW{1,1}, b{1}, LW{2,1} and b{2}. Each has a row for each unit of its layer.
        input_ranges, output_ranges : dict or list of (minimum, maximum)
            The range of each column, which is mapped onto ``scale_range``. A dict also names the
            columns, as ``gabp predict`` needs, and a name such as "b (mm)" gives the unit.
        activation, output : str
            "tanh" is MATLAB's tansig, "logistic" its logsig, and "linear" its purelin.

        Examples
        --------
        >>> model = BPRegressor.from_weights([[1.0]], [0.0], [[1.0]], [0.0], [(0, 10)], [(20, 40)])
        >>> model.predict([[5.0], [10.0]]).round(2).tolist()
        [30.0, 37.62]
        """
        model = BPRegressor(
            printed.unit_count(hidden_biases),
            "gdm" if output == "logistic" else "lm",  # in case it is fitted again
            activation,
            scale_range=scale_range,
            output=output,
        )
        model._check_settings()
        x_scaling = printed.scaling_of("input_ranges", input_ranges, scale_range)
        y_scaling = printed.scaling_of("output_ranges", output_ranges, scale_range)
        inputs, outputs = len(x_scaling.minimum), len(y_scaling.minimum)
        network = OUTPUTS[output](inputs, model.hidden, outputs, activation)
        layers = hidden_weights, hidden_biases, output_weights, output_biases
        model.model_ = ScaledNetwork(
            network, printed.packed(network, *layers), x_scaling, y_scaling
        )
        model._name_columns(
            printed.names_in("input_ranges", input_ranges),
            printed.names_in("output_ranges", output_ranges),
        )
        model.history_ = pd.DataFrame(index=pd.RangeIndex(0, name="epoch"))
        model.n_iter_ = model.best_epoch_ = model.n_evaluations_ = 0
        model.stop_reason_ = "not_trained"
        return model

    def _name_columns(self, inputs: list[str], targets: list[str]) -> None:
        """Set what `fit` would have learnt from its frames. Either list may be empty."""
        network = self.model_.network
        self.n_features_in_, self.flat_target_ = network.inputs, network.outputs == 1
        if inputs:
            self.feature_names_in_ = np.array(inputs, dtype=object)
        self.target_names_ = targets or unnamed_targets(network.outputs)
        self.targets_named_ = bool(targets)
        self.input_units_ = [split_name(name)[1] for name in inputs] or [""] * network.inputs
        self.target_units_ = [split_name(name)[1] for name in self.target_names_]

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        validation_data: Rows | None = None,
        *,
        X_val: ArrayLike | None = None,
        y_val: ArrayLike | None = None,
    ) -> Self:
        """Train the network.

        ``validation_data``, a pair (X, y), replaces the random ``validation_fraction``.
        ``X_val`` and ``y_val`` give the same rows apart, so that a Pipeline with
        ``transform_input=["X_val"]`` can transform them. Rows that a Pipeline passes on
        untransformed are refused.
        """
        self._check_settings()
        validation_data = given_rows(validation_data, X_val, y_val)
        inputs, targets = self._read(X, y, reset=True)
        record_columns(self, X, y)
        sizes = inputs.shape[1], int(self.hidden), targets.shape[1]
        network = OUTPUTS[self.output](*sizes, self.activation)
        if len(inputs) > MAX_ROWS or network.size > MAX_WEIGHTS:
            raise ValueError(
                f"The limits are {MAX_ROWS:,} rows and {MAX_WEIGHTS:,} weights; "
                f"got {len(inputs):,} rows and {network.size:,} weights."
            )
        x_scaling = Scaling.of(inputs, *self.scale_range)
        y_scaling = Scaling.of(targets, *self.scale_range)

        def objective(x: Array, y: Array) -> Objective:
            return Objective(network, x_scaling.for_training(x), y_scaling.for_training(y))

        # The split is drawn first, so that models with one seed share it however they start.
        rng = np.random.default_rng(self.random_state)
        held = rng.permutation(len(inputs)) < self._validation_rows(len(inputs))
        validation = None
        if validation_data is not None:
            validation = objective(*self._read(*validation_data, reset=False))
        elif held.any():
            validation = objective(inputs[held], targets[held])
            inputs, targets = inputs[~held], targets[~held]
        training = objective(inputs, targets)

        epochs = self._epochs(training, self._start(training, rng), rng)
        if self.on_divergence == "stop":
            epochs = until_diverged(epochs)
        stops = self.max_epochs, self.goal, validation, self.patience
        run = train(epochs, *stops, keep_last=self.trainer == "br")
        self.model_ = ScaledNetwork(network, run.weights, x_scaling, y_scaling)
        errors = [values for values in (run.train_mse, run.validation_mse) if values]
        self.history_ = pd.DataFrame(
            np.array(errors).T,
            index=pd.RangeIndex(len(run.train_mse), name="epoch"),
            columns=_HISTORY_COLUMNS[: len(errors)],
        )
        self.n_iter_, self.best_epoch_ = len(run.train_mse) - 1, run.best_epoch
        self.stop_reason_, self.n_evaluations_ = run.stop_reason, training.evaluations
        return self

    def predict(self, X: ArrayLike) -> Array:
        """Return predictions in the target's own units, shaped like the ``y`` given to `fit`."""
        check_is_fitted(self, "model_")
        scaling = self.model_.x_scaling
        X = in_learnt_units(self, X, zip(scaling.minimum, scaling.maximum, strict=True))
        predicted = self.model_.predict(validate_data(self, X, reset=False, dtype=float))
        return predicted.ravel() if self.flat_target_ else predicted

    @property
    def weights_(self) -> Array:
        """Each hidden unit's weights and bias, then each output's, for scaled columns."""
        return self.model_.weights

    def _read(self, X: ArrayLike, y: ArrayLike, reset: bool) -> tuple[Array, Array]:
        inputs, targets = validate_data(
            self, X, y, reset=reset, dtype=float, multi_output=True, y_numeric=True
        )
        targets = np.asarray(targets, dtype=float)
        if not np.isfinite(targets).all():  # None in an object column passes scikit-learn's check
            raise ValueError("Input y contains a missing or infinite value.")
        if reset:
            self.flat_target_ = targets.ndim == 1
        return inputs, targets.reshape(len(targets), -1)

    def _validation_rows(self, rows: int) -> int:
        if self.trainer == "br":
            return 0
        return min(round(self.validation_fraction * rows), rows - 1)

    def _start(self, objective: Objective, rng: np.random.Generator) -> Array:
        """Return the weights from which training starts."""
        network = objective.network
        if callable(self.init):
            return search_for_start(self.init, objective, rng)
        if not isinstance(self.init, str):
            return network.checked(self.init)
        if self.init == "uniform":
            return network.uniform(rng)
        return network.nguyen_widrow(rng, self.scale_range)

    def _epochs(self, objective: Objective, start: Array, rng: np.random.Generator) -> Epochs:
        steps = float(self.learning_rate), float(self.momentum)
        match self.trainer:
            case "lm":
                return levenberg_marquardt(objective, start)
            case "gdm":
                return momentum_descent(objective, start, *steps)
            case "momentum":
                return momentum_descent(objective, start, *steps, textbook=True)
            case "online":
                return online_descent(objective, start, *steps, rng)
            case "cgf":
                return fletcher_reeves(objective, start)
            case _:
                return bayesian_regularisation(objective, start)

    def _check_settings(self) -> None:
        check_count("hidden", self.hidden, 1)
        check_choice("trainer", self.trainer, TRAINERS)
        check_choice("activation", self.activation, ACTIVATIONS)
        check_count("max_epochs", self.max_epochs, 0)
        check_number("goal", self.goal, "[0, inf)")
        check_number("validation_fraction", self.validation_fraction, "[0, 1)")
        check_count("patience", self.patience, 1)
        check_number("learning_rate", self.learning_rate, "(0, inf)")
        check_number("momentum", self.momentum, "[0, 1)")
        if np.shape(self.scale_range) != (2,):
            raise ValueError(f"scale_range must be a pair (low, high); got {self.scale_range!r}.")
        check_number("scale_range's low end", self.scale_range[0], "(-inf, inf)")
        check_number("scale_range's high end", self.scale_range[1], f"({self.scale_range[0]}, inf)")
        if isinstance(self.init, str):
            check_choice("init", self.init, ("nguyen-widrow", "uniform"))
        check_choice("on_divergence", self.on_divergence, ("raise", "stop"))
        check_choice("output", self.output, OUTPUTS)
        if self.output == "logistic":
            if self.trainer in ("lm", "br"):
                raise ValueError(f"The trainer {self.trainer!r} needs a linear output.")
            if self.scale_range[0] < 0 or self.scale_range[1] > 1:
                raise ValueError(
                    f"A logistic output needs a scale_range within (0, 1); got {self.scale_range}."
                )
