from gabp.cases.pit import paper
from gabp.cases.pit.trends import trends


def test_trends_follow_the_magnitude_of_a_known_law():
    runs = paper.one_factor_designs().eval(
        """settlement_mm = wall_modulus_GPa / soil_modulus_MPa
        wall_displacement_mm = -wall_poisson"""
    )
    found = trends(runs)
    assert found.query("here != 'flat'")["here"].to_dict() == {
        ("settlement_mm", "soil_modulus_MPa"): "falls",
        ("settlement_mm", "wall_modulus_GPa"): "rises",
        ("wall_displacement_mm", "wall_poisson"): "rises",
    }
    assert found["change_percent"]["settlement_mm", "wall_modulus_GPa"].round(6) == 50
