import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gabp.yours.design.formula import Formula

VALUES = {"d": 2.0, "D": 3.0, "lambda": 4.0, "φ'": 30.0, "Span (m)": 5.0, "max": 6.0, "E": 7.0}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 + d * D^2", 19),
        ("-d^2", -4),
        ("d^D^2", 512),
        ("d ** -1", 0.5),
        ("D - d - 1", 0),
        ("12 / d / D", 2),
        ("lambda × `Span (m)` − E", 13),
        ("sin(radians(φ'))", 0.5),
        ("max(max, 1e1, .5) + pi", 10 + math.pi),
        ("ceil(2.1 / 0.3) + floor(0.3 / 0.1)", 10),
        ("d  # concrete\n+ D  # steel", 5),
    ],
)
def test_arithmetic_is_as_engineers_write_it(text, value):
    assert Formula(text, VALUES)(VALUES) == pytest.approx(value)


@pytest.mark.parametrize("text", ["9^9^9^9", "d / 0", "sqrt(-d)", "(-d)^0.5", "ceil(1e999)"])
def test_what_has_no_value_is_nan_at_once(text):
    assert math.isnan(Formula(text, VALUES)(VALUES))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("__import__('os')", "cannot be read"),
        ("d.real", "cannot be read from '.real'"),
        ("eval(d)", "no function 'eval'"),
        ("2 d", "write every \\* out"),
        ("1,5 * d", "decimal points"),
        ("(d + D", "ends too soon"),
        ("lamda", "Did you mean lambda"),
        ("log(d)", "ln or log10"),
        ("sqrt(d, D)", "takes one value"),
        ("-" * 1000 + "d", "more than 200 operations"),
        ("d+" * 3000 + "d", "longer than"),
    ],
    ids=lambda text: text[:20],
)
def test_anything_else_is_refused_with_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        Formula(text, VALUES)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.integers(-99, 99), min_size=1, max_size=6), st.integers(-5, 5))
def test_a_polynomial_has_its_value(coefficients, x):
    text = " + ".join(f"{c} * x^{power}" for power, c in enumerate(coefficients))
    assert Formula(text, ["x"])({"x": x}) == sum(c * x**k for k, c in enumerate(coefficients))
