import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gabp.learn.columns.units import same_unit, split_name

SPELLINGS = [
    "MPa|N/mm2|N/mm²|N/mm^2|N mm-2|N·mm⁻²|MN/m2|Mpa|MPA|mpa|N / mm**2|㎫",
    "mPa",
    "kPa|kN/m2|KN/m²|KPa",
    "kN.m|kN·m|kNm|kN m|kN-m|KN*m|kN⋅m|KNM",
    "N.mm|Nmm",
    "kN/m|N/mm",
    "kN.m2|kN m²",
    "mm|MM|ｍｍ",
    "Mm",
    "cm",
    "mm2|mm²",
    "MN",
    "mN",
    "Nm|N.m",
    "nm",
    "µm|μm|um",
    "g/cm3|t/m³|Mg/m3|g/cc",
    "kg/m3|Kg/m^3|kg m-3",
    "ksi|kip/in2",
    "d|days|Day",
    "°|deg|º",
    "°C|℃|degC",
    "%|percent|％",
    "‰|mm/m",
    "blows/30 cm|blows/30cm",
]


def test_units_are_equal_just_if_they_are_spellings_of_one():
    units = [(unit, group) for group in SPELLINGS for unit in group.split("|")]
    wrong = [(a, b) for a, i in units for b, j in units if same_unit(a, b) != (i == j)]
    assert not wrong


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("b (mm)", ("b", "mm")),
        ("b[mm]", ("b", "mm")),
        ("宽度（mm）", ("宽度", "mm")),
        ("fc, N/mm2", ("fc", "N/mm2")),
        ("L/mm", ("L", "mm")),
        ("rho %", ("rho", "%")),
        ("dia (mm) (Links)", ("dia (Links)", "mm")),
        *[(name, (name, "")) for name in ("a/d", "dia (Bars)", "depth (d)", "f_cm", "w/cm (-)")],
    ],
)
def test_only_a_unit_is_taken_from_a_name(name, parts):
    assert split_name(name) == parts


@settings(derandomize=True, deadline=None)
@given(*[st.text("kNm/.2^-( %°", max_size=8)] * 2)
def test_any_text_can_be_compared(first, second):
    assert same_unit(first, first)
    assert same_unit(first, second) == same_unit(second, first)
