import pytest

from gabp.cases.embankment import paper


def test_equation_4_gives_table_11s_costs():
    assert paper.cost(paper.schemes()).round(2).to_list() == [7639.05, 7625.93]


def test_tables_7_and_8_repeat_table_11():
    optimum, table_7 = paper.schemes().loc["optimum"], paper.table(7).iloc[0]
    assert paper.table(8).iloc[0].to_list() == optimum[paper.OUTPUTS].to_list()
    assert table_7["slope_ratio"] * optimum["slope_run"] == pytest.approx(1)
    assert table_7["strip_modulus_GPa"] == round(optimum["strip_modulus_MPa"] / 1000, 3)


def test_the_optimum_is_within_table_3():
    optimum = paper.schemes().loc["optimum"]
    assert all(low <= optimum[name] <= high for name, (low, high) in paper.bounds().items())


def test_the_limits_are_shares_of_the_height():
    assert paper.limits()["lateral_mm"] == (-0.01 * 24_000, 0)
    assert paper.limits()["vertical_mm"] == (-0.003 * 24_000, 0)


def test_a_signed_limit_or_a_negative_price_is_refused():
    with pytest.raises(ValueError, match="positive magnitude"):
        paper.limits(vertical_mm=-72)
    with pytest.raises(ValueError, match="Prices"):
        paper.cost(paper.schemes(), strip_price=-1)
