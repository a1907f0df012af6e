"""A reader who has only the printed formulas and tables gets the model's predictions."""

import math
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from gabp import BPRegressor, load_model, save_model
from gabp.learn.logarithms import LogInputs
from gabp.learn.pca import PrincipalComponents
from gabp.yours.publication.equation import equation_of

TEX_TO_PYTHON = [
    (r",? \\quad.*|\\left|\\right", ""),
    (r" \\times 10\^\{(-?\d+)\}", r"e\1"),
    (r"\\times", "*"),
    (r"w_\{ij\} ", "w[i][j] * "),
    (r"v_\{j(\d*)\} ", r"v['\1'][j] * "),
    (r"([a-z])_\{([ij])\}", r"\1[\2]"),
    (r"\\sum_\{(.)=1\}\^\{(\d+)\} \{(.*?)\}", r"sum(\3 for \1 in range(\2))"),
    (r"\\frac\{(.*?)\}\{(.*)\}", r"((\1) / (\2))"),
    (r"\\", ""),
]


def calculate(formula, **known):
    """Evaluate the right-hand side of a printed formula."""
    text = formula.split(" = ", 1)[1]
    for pattern, replacement in TEX_TO_PYTHON:
        text = re.sub(pattern, replacement, text)
    return eval(text, {"ln": math.log, "exp": math.exp, "tanh": math.tanh, **known})


def term_by_hand(line, row, formulas):
    (x,) = [value for name, value in row.items() if line["Input x"].startswith(name)]
    rule = line["Term u"]
    if case := re.fullmatch("1 if x is (.*), else 0", rule):
        return float(case[1] == ("missing" if pd.isna(x) else f"“{x}”"))
    if pd.isna(x):
        x = float(re.search("with x = (.*) if missing", rule)[1])
    return calculate(formulas["L"][0], x=x, f=float(line["Floor f"])) if "L(x)" in rule else x


def by_hand(equation, row):
    formulas = {}
    for _, formula in equation.steps:
        formulas.setdefault(formula[0], []).append(formula)
    u = [term_by_hand(line, row, formulas) for _, line in equation.scaling.iterrows()]
    c, s = (equation.scaling[name].astype(float).tolist() for name in ("Centre c", "Scale s"))
    z = [calculate(formulas["z"][0], u=u, c=c, s=s, i=i) for i in range(len(u))]
    weights = {name: list(map(float, line)) for name, line in equation.weights.iterrows()}
    w, b = [weights[f"w({i + 1}, j)"] for i in range(len(z))], weights["b(j)"]
    h = [calculate(formulas["h"][0], w=w, b=b, z=z, j=j) for j in range(len(b))]
    v = {name.strip("v(j, )"): line for name, line in weights.items() if name[0] == "v"}
    return [calculate(formula, v=v, h=h) for formula in formulas["y"]]


def check_by_hand(model, x, spans):
    equation = equation_of(model)
    typed = np.array([by_hand(equation, row) for _, row in x.iterrows()])
    predicted = model.predict(x).reshape(typed.shape)
    promises = re.findall(r"by less than (\S+?)\.? (% of itself)?", equation.remark)
    for k, (bound, relative) in enumerate(promises):
        allowed = float(bound) * (np.abs(predicted[:, k]) / 100 if relative else 1)
        assert (np.abs(typed - predicted)[:, k] < allowed).all()
    assert len(promises) == typed.shape[1]
    assert (np.abs(typed - predicted) < 1e-5 * spans).all()


def test_typing_it_in_gives_the_predictions_as_closely_as_it_says(network):
    check_by_hand(network.model, network.x, np.ptp(network.y.to_numpy(), axis=0))


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.integers(0, 99), st.floats(0, 3), st.integers(-9, 9), st.sampled_from([0, 1e3, 1e7]))
def test_digits_are_added_for_large_weights_and_for_ranges_far_from_zero(seed, gain, unit, offset):
    rng = np.random.default_rng(seed)
    low, high = 10.0**unit * (offset + np.sort(rng.random(2)) + np.array([0, 1]))
    layers = [10**gain * rng.normal(size=size) for size in [(3, 1), 3, (1, 3), 1]]
    model = BPRegressor.from_weights(*layers, {"a": (low, high)}, {"y": (low, high)})
    check_by_hand(model, pd.DataFrame({"a": np.linspace(low, high, 9)}), high - low)


def test_a_printed_network_is_printed_as_it_was_given():
    model = BPRegressor.from_weights(
        [[1.5]], [-0.25], [[2]], [0.5], {"b": (0, 10)}, {"V": (20, 40)}
    )
    equation = equation_of(model)
    assert equation.weights["j = 1"].to_dict() == {"w(1, j)": "1.5", "b(j)": "-0.25", "v(j)": "2"}
    assert equation.scaling.loc[1].tolist() == ["b", "0 to 10", "x", "5", "5"]
    assert equation.steps[-1].formula.startswith(r"y = 30 + 10 \times \left(0.5 + \sum")


def test_a_saved_model_has_the_same_equation(networks, tmp_path):
    model = networks["everything"].model
    save_model(model, tmp_path / "network.json")
    assert repr(equation_of(load_model(tmp_path / "network.json"))) == repr(equation_of(model))


@pytest.mark.parametrize("steps", [[StandardScaler()], [PrincipalComponents(), LogInputs()]])
def test_steps_that_it_cannot_write_out_are_named(networks, steps):
    case = networks["plain"]
    model = make_pipeline(*steps, BPRegressor(1, max_epochs=1)).fit(case.x, case.y)
    with pytest.raises(ValueError, match=f"got {type(steps[0]).__name__}"):
        equation_of(model)
