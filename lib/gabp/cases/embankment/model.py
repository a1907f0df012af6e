"""The paper's site as a mechanical model, before any calibration."""

from collections.abc import Mapping
from functools import cache

import pandas as pd

from gabp.cases.embankment import paper
from gabp.mechanics.construction import Deformation
from gabp.mechanics.embankment import Embankment, Geogrid
from gabp.mechanics.mohr_coulomb import MohrCoulomb

# The paper gives neither extent. Both were chosen by comparing a few models with its runs.
CREST_M = 30.0
ROCK_DEPTH_M = 20.0
# Table 1's weights are labelled kN/m3, but their size shows them to be densities in kg/m3.
KN_PER_KG = 0.01


@cache
def _materials() -> tuple[pd.Series, pd.Series, pd.Series]:
    soils = paper.table(1)
    return soils.iloc[0], soils.iloc[1], paper.table(2).iloc[0]


def section(design: Mapping[str, float], strength_kN_m: float) -> Embankment:
    """Return the embankment of Tables 1 and 2 for one design and strength of geogrid."""
    rock, fill, strip = _materials()

    def soil(printed: pd.Series, modulus_MPa: float) -> MohrCoulomb:
        return MohrCoulomb(1e3 * modulus_MPa, *printed[["poisson", "cohesion_kPa", "friction_deg"]])

    geogrid = Geogrid(
        spacing_m=design["thickness_m"],
        length_m=design["strip_length_m"],
        wrap_m=design["thickness_m"] + paper.FOLD_M,
        stiffness_kN_m=design["strip_modulus_MPa"] * strip["thickness_mm"],
        strength_kN_m=strength_kN_m,
        bond_kPa_m=1e3 * strip["interface_stiffness_MPa"],
        # The printed safety factor is the same with no interface friction, so something else grips.
        adhesion_kPa=fill["cohesion_kPa"],
        friction_deg=design["interface_friction_deg"],
    )
    return Embankment(
        height_m=paper.HEIGHT_M,
        slope_run=design["slope_run"],
        crest_m=CREST_M,
        depth_m=ROCK_DEPTH_M,
        fill=soil(fill, design["fill_modulus_MPa"]),
        ground=soil(rock, rock["modulus_MPa"]),
        fill_kN_m3=KN_PER_KG * fill["weight_kN_m3"],
        ground_kN_m3=KN_PER_KG * rock["weight_kN_m3"],
        geogrid=geogrid,
    )


def extremes(built: Deformation) -> dict[str, float]:
    """Return the four finite-element outputs in the paper's signs. Strain is in thousandths."""
    lateral_mm, vertical_mm = 1e3 * built.displacement_m.min(axis=1)
    return {
        "lateral_mm": lateral_mm,
        "vertical_mm": vertical_mm,
        "shear_stress_kPa": built.shear_stress_kPa.min(),
        "shear_strain": 1e3 * built.shear_strain.max(),
    }
