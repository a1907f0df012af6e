import numpy as np
import pandas as pd
import pytest

from gabp.yours.screening import objection, restates

RNG = np.random.default_rng(0)
Y = pd.Series(RNG.lognormal(3, 0.5, 100))
COUNT = np.arange(1.0, 101)


def verdict(values, name="x", target=Y):
    column = pd.Series(values, name=name)
    if pd.api.types.is_numeric_dtype(column) and restates(column, target):
        return "it restates y"
    return objection(name, column)


@pytest.mark.parametrize(
    "values",
    [np.log(Y), np.log10(Y).round(1), 1 / Y, Y * 145, Y.where(COUNT > 30), Y.mask(COUNT == 5, 1e3)],
)
def test_a_function_of_the_target_restates_it(values):
    assert verdict(values) == "it restates y"


def test_so_does_the_unrounded_source_of_a_rounded_target():
    assert verdict(Y, target=(Y / 4).round()) == "it restates y"


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("x", COUNT),
        ("x", COUNT[::-1]),
        ("x", RNG.permutation(COUNT) + 1000),
        ("x", np.tile(COUNT[:50], 2)),
        ("x", np.sort(RNG.choice(150, 100, replace=False))),
        ("Test day no.", COUNT),
        ("Test No.", RNG.choice(9000, 100)),
    ],
)
def test_row_numbers_are_recognised(name, values):
    assert verdict(values, name) == "it numbers the rows"


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("a cause with 3 % scatter", Y * RNG.lognormal(0, 0.03, 100)),
        ("levels of a factorial", np.tile(COUNT[:10], 10)),
        ("sorted depths", np.sort(RNG.integers(100, 600, 100))),
        ("whole millimetres", RNG.integers(100, 300, 100)),
        ("column A", RNG.permutation(np.arange(150, 450))[:100]),
        ("day", COUNT),
        ("Curing (d)", COUNT),
        ("NO", RNG.random(100)),
        ("a few categories", RNG.choice(["a", "b", "c"], 100)),
    ],
)
def test_real_inputs_pass(name, values):
    assert verdict(values, name) is None


def test_the_main_cause_of_a_smooth_result_is_no_copy_of_it():
    levels = np.repeat(np.arange(15.0, 65, 5), 10)
    assert verdict(levels, target=pd.Series(RNG.normal(2000, 5, 100) / levels)) is None
    assert verdict(COUNT, "day", target=pd.Series(np.log(COUNT))) is None
