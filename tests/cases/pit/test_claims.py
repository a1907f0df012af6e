import pytest

from gabp.cases.pit import paper
from gabp.cases.pit.printed_claims import judge_printed
from gabp.cases.pit.simulator_claims import judge_grades, judge_trends
from gabp.report.claims import Claims


def verdicts(judge, *arguments):
    claims = Claims("pit")
    judge(claims, *arguments)
    return claims.table.set_index("claim")["verdict"]


def test_the_printed_numbers_contradict_five_claims():
    found = verdicts(judge_printed)
    assert set(found[found != "exact"].index) == {
        "The factorial has the levels of Table 3",
        "The last row of A, by Eq. 6",
        "The matrix Y holds the scaled inputs",
        "BP's test MAE in %, in the text and in Table 6",
        "The six settlement trends are those of section 2.4",
    }


def test_a_trend_that_matches_is_never_counted_as_reproduced():
    runs = paper.one_factor_designs().eval("settlement_mm = slab_modulus_GPa / soil_modulus_MPa")
    found = verdicts(judge_trends, runs.assign(wall_displacement_mm=-runs["settlement_mm"]))
    assert found["Settlement as fill modulus rises"] == "not_testable"
    assert found["Settlement as slab modulus rises"] == "differs"
    assert found["Settlement as cohesion rises"] == "differs"


@pytest.mark.parametrize(("shift", "verdict"), [(0.014, "consistent"), (-0.016, "differs")])
def test_grades_are_judged_against_the_tolerance(shift, verdict):
    found = verdicts(judge_grades, paper.findings()["grey_grade"] + shift, "simulated")
    assert found.filter(like="Grey grade").tolist() == [verdict] * 6
    assert found["Order of the rest"] == "consistent"
