import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit

from gabp import BPRegressor

PRINTED = {
    "hidden_weights": [[0.5, -1.0], [2.0, 0.25], [0.1, 0.3]],
    "hidden_biases": [[0.1], [-0.2], [0.3]],
    "output_weights": [1.5, -0.5, 0.2],
    "output_biases": 0.05,
    "input_ranges": {"b (mm)": (100, 300), "fc": (20, 60)},
    "output_ranges": {"V (kN)": (10, 90)},
}


def test_a_network_worked_by_hand():
    model = BPRegressor.from_weights(**PRINTED)
    # The row scales to (0.5, -1), so the hidden sums are 1.35, 0.55 and 0.05.
    scaled = 1.5 * np.tanh(1.35) - 0.5 * np.tanh(0.55) + 0.2 * np.tanh(0.05) + 0.05
    found = model.predict(pd.DataFrame({"b (mm)": [250], "fc": [20]}))
    np.testing.assert_allclose(found, np.array([50 + 40 * scaled]), strict=True)
    assert (model.target_names_, model.input_units_) == (["V (kN)"], ["mm", ""])


@settings(derandomize=True, deadline=None, max_examples=30)
@given(*[st.integers(1, 4)] * 3, st.booleans())
def test_any_shape_follows_the_printed_formula(inputs, hidden, outputs, logistic):
    rng = np.random.default_rng(0)
    w1, b1 = rng.normal(size=(hidden, inputs)), rng.normal(size=hidden)
    w2, b2 = rng.normal(size=(outputs, hidden)), rng.normal(size=outputs)
    x, ranges = rng.uniform(2, 6, (5, inputs)), ([(2, 6)] * inputs, [(10, 30)] * outputs)
    if logistic:
        options = {"scale_range": (0, 1), "output": "logistic"}
        model = BPRegressor.from_weights(w1, b1, w2, b2, *ranges, "logistic", **options)
        expected = 10 + 20 * expit(expit((x - 2) / 4 @ w1.T + b1) @ w2.T + b2)
    else:
        model = BPRegressor.from_weights(w1, b1, w2, b2, *ranges)
        expected = 20 + 10 * (np.tanh((x - 4) / 2 @ w1.T + b1) @ w2.T + b2)
    np.testing.assert_allclose(model.predict(x).reshape(5, -1), expected, atol=1e-9)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"hidden_weights": np.ones((2, 3))}, "2-3-1 network, so hidden_weights.*Transpose"),
        ({"hidden_weights": [[1, 2], [3], [4, 5]]}, "hidden_weights must be numbers"),
        ({"hidden_weights": np.ones(6)}, "3 rows of 2"),
        ({"hidden_biases": [0, np.nan, 1]}, "hidden_biases .* none missing"),
        ({"output_weights": [1, 2]}, "output_weights needs"),
        ({"output_biases": [1, 2, 3]}, "one value for each output"),
        ({"input_ranges": {"b": (3, 1), "fc": (0, 1)}}, r"'b' has \(3, 1\)"),
        ({"input_ranges": [(0, 1, 2)] * 2}, r"\(minimum, maximum\) for each column"),
        ({"input_ranges": {0: (0, 1), 1: (0, 1)}}, "keys of input_ranges"),
        ({"output_ranges": (5, 5)}, "output_ranges, column 1"),
        ({"activation": "relu"}, "activation must be one of"),
    ],
)
def test_a_misfit_is_named(change, message):
    with pytest.raises(ValueError, match=message):
        BPRegressor.from_weights(**PRINTED | change)
