import pytest

from gabp.cases.pit.alternatives import calibrate_wall, candidates, evidence
from gabp.cases.pit.data import simulated
from gabp.cases.pit.model import PitModel

COMMITTED = simulated("alternatives").set_index(["support", "loading"]).drop(columns="provenance")


def test_the_model_in_use_matches_the_most_findings():
    models = candidates()
    assert list(models) == list(COMMITTED.index)
    best = COMMITTED["findings_matched"].idxmax()
    assert models[best] == PitModel()
    assert COMMITTED.loc[best, "wall_m"] == PitModel().trench.section.wall_m


@pytest.mark.parametrize(
    "name", [("cantilever", "one lift, earth pressure"), ("held", "one lift, concrete weight")]
)
def test_committed_alternatives_recompute(name):
    found = evidence(calibrate_wall(candidates()[name]))
    assert found == pytest.approx(COMMITTED.loc[name].to_dict(), rel=2e-3)
