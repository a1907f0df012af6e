import pytest
from sklearn.dummy import DummyRegressor

from gabp.cases.embankment import paper
from gabp.cases.embankment.explorer import design_explorer


def test_the_view_counts_the_limits_that_a_design_misses():
    comparison = paper.schemes().loc[["comparison"]]
    model = DummyRegressor().fit(comparison[paper.INPUTS], comparison[paper.OUTPUTS])
    view, sliders = design_explorer(model, paper.cost, paper.limits())
    assert all(s.low <= s.value <= s.high for s in sliders.values())
    plot = view(**{name: slider.value for name, slider in sliders.items()})
    titles = [axes.get_title() for axes in plot.figure.axes]
    assert titles == ["Cost 7626 a metre", "Misses 3 of the five limits"]
    assert plot.numbers.loc["vertical_mm"].item() == pytest.approx(100 * 91.658 / 72)
