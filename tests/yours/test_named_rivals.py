import numpy as np
import pytest

from gabp.yours.selection import select


@pytest.fixture
def with_rival(tests):
    guess = (tests.b * tests.h**2 * np.linspace(0.5, 1.1, 40)).round(2)
    return tests.assign(Smith=guess, q=(tests.y / guess).round(4))


@pytest.mark.parametrize("inputs", [[], ["b", "h", "idle"]])
def test_a_named_rival_is_no_input_and_nor_is_its_ratio(with_rival, as_table, inputs):
    found = select(as_table(with_rival), ["y"], inputs, rivals=["smith"])
    assert list(found.X) == ["b", "h", "idle"]
    assert found.rivals["y"]["Smith"].tolist() == with_rival.Smith.tolist()
    assert "is scored as a rival" in found.columns.detail["Smith"]


@pytest.mark.parametrize(
    ("rival", "message"),
    [
        ("Smyth", "no column 'Smyth'; the nearest are"),
        ("y", "cannot be both target and rival"),
        ("word", "holds 'oak', which is not a number"),
        ("empty", "needs a number on two rows"),
    ],
)
def test_a_rival_that_cannot_be_scored_is_refused(with_rival, as_table, rival, message):
    with pytest.raises(ValueError, match=message):
        select(as_table(with_rival.assign(word="oak", empty=None)), ["y"], rivals=[rival])
