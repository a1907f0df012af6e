import itertools

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gabp import grey_relational_grades
from gabp.evaluate.grey import grey_coefficients

# Rows 1-4, first and last columns, of the matrices in Buildings 2023, 13(8), 2014, section 2.5.
PRINTED_DIFFERENCES = [[0.0077, 0.0077], [0.0156, 0.4844], [0.0237, 0.9763], [0.0074, 0.0074]]
PRINTED_COEFFICIENTS = [[0.9848, 0.9848], [0.9698, 0.5079], [0.9547, 0.3387], [0.9855, 0.9855]]


def test_coefficients_match_the_printed_fragments():
    # The unprinted rows hold the extremes, 0 and 1.
    coefficients = grey_coefficients([*PRINTED_DIFFERENCES, [0, 1]])
    np.testing.assert_allclose(coefficients[:4], PRINTED_COEFFICIENTS, atol=1.5e-4)


def test_grades_match_the_printed_fragments():
    # The paper's first four runs: soil modulus at its lowest, slab modulus at 0, 0.5, 1 and 0.
    # Two more rows pin the scales and score 1 and 1 in the first column, 1 and 1/3 in the last.
    factors = [[0, 0], [0, 0.5], [0, 1], [0, 0], [0, 0], [1, 0]]
    response = [0.0077, 0.0156, 0.0237, 0.0074, 0, 1]
    expected = (np.sum(PRINTED_COEFFICIENTS, axis=0) + np.array([2, 4 / 3])) / 6
    np.testing.assert_allclose(grey_relational_grades(factors, response), expected, atol=1e-4)


def test_a_factor_with_no_effect_scores_17_in_27():
    # Of nine level pairs, three differ by 0, four by 1/2 and two by 1: (3 + 4/2 + 2/3) / 9.
    grid = pd.DataFrame(itertools.product(range(3), repeat=2), columns=["active", "idle"])
    grades = grey_relational_grades(grid, grid["active"])
    assert grades.to_dict() == pytest.approx({"active": 1, "idle": 17 / 27})


def test_rows_are_matched_by_position_and_a_perfect_match_scores_one():
    factors = pd.DataFrame({"x": [1, 2, 4]}, index=[9, 8, 7])
    assert grey_relational_grades(factors, pd.Series([1, 2, 4])).tolist() == [1]


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.integers(0, 10**6), st.floats(0.05, 1))
def test_grades_are_bounded_and_ignore_units(seed, rho):
    rng = np.random.default_rng(seed)
    factors, response = rng.normal(size=(12, 3)), rng.normal(size=12)
    grades = grey_relational_grades(factors, response, rho)
    assert grades.between(rho / (1 + rho), 1).all()
    rescaled = grey_relational_grades(factors * [1e3, 1, 1e-3] + 5, response * 7 - 2, rho)
    np.testing.assert_allclose(rescaled, grades)


@pytest.mark.parametrize(
    ("factors", "response", "rho", "message"),
    [
        ({"a": [1, 1]}, [1, 2], 0.5, "factor a is constant"),
        ({"a": [1, 2]}, [1, np.nan], 0.5, "the response has a missing"),
        ({"a": [1, 2]}, [1, 2, 3], 0.5, "one value for each of the 2 rows"),
        ({"a": []}, [], 0.5, "no rows"),
        ({"a": [1, 2]}, [1, 2], 0, "rho must be"),
    ],
)
def test_bad_input_is_refused(factors, response, rho, message):
    with pytest.raises(ValueError, match=message):
        grey_relational_grades(pd.DataFrame(factors), response, rho)
