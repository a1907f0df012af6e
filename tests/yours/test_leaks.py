import numpy as np
import pandas as pd
import pytest

from gabp.files.shipped import DATA
from gabp.files.tables.table import Table
from gabp.yours.selection import select

RNG = np.random.default_rng(0)
RAW = pd.DataFrame(RNG.uniform([100, 200, 20], [400, 600, 60], (60, 3)), columns=["b", "h", "fc"])
X = RAW.round(1)
LAW = X.b * X.h * X.fc**0.5 / 5000
V = (LAW * RNG.lognormal(0, 0.1, 60)).round(1)
STRESS = 1000 * V / (X.b * X.h)


@pytest.mark.parametrize(
    "derived",
    [
        {"stress": STRESS.round(2)},
        {"k": STRESS.round(2)},
        {"k": STRESS / X.fc**0.5},
        {"k": STRESS.round(2).where(X.index > 15)},
        {"stress": STRESS.round(3).mask(X.index == 3, 9)},
        {"stress": STRESS.round(3), "V/bd√fc": (STRESS / X.fc**0.5).round(4)},
        {"tau": (1e4 * V / (X.h * (X.b + 3 * X.h))).round(3)},
        {"k": 1e4 * V / (X.h * (X.b + 3 * X.h))},
        {"k": (X.b * (X.h - 40) * X.fc + 1e5) / V},
        {"V_calc": LAW.round(1), "k": (V / LAW.round(1)).round(2)},
    ],
)
def test_a_column_worked_out_from_the_target_is_no_input(as_table, derived):
    table = as_table(X.assign(V=V, **derived))
    study = select(table, ["V"])
    assert list(study.X) == ["b", "h", "fc"]
    assert not study.cautions
    assert set(derived) < set(select(table, ["V"], keep=list(derived)).X)


@pytest.mark.parametrize(
    "rows",
    [
        X.assign(y=X.b * X.h**2),
        X.assign(y=LAW.round(1)),
        X.assign(y=X.b + 2 * X.h),
        RAW.assign(y=RAW.b * RAW.h**2),
        RAW.assign(y=RAW.b * RAW.h * RAW.fc**0.5).round(1),
        X.assign(b=100 + X.b / 400).assign(y=lambda t: t.b * t.h**2),
        X.rename(columns={"fc": "stress"}).assign(y=X.b * X.h * X.fc),
    ],
)
def test_the_inputs_of_an_exact_law_stay_with_a_caution(as_table, rows):
    study = select(as_table(rows), ["y"])
    assert list(study.X) == list(rows)[:-1]
    assert study.cautions[0].startswith("y is an exact formula of b, h")


def test_an_honest_input_with_a_spreadsheets_digits_stays(as_table):
    steel = np.random.default_rng(1).uniform(500, 4000, 60).round()
    rows = X.assign(rho=steel / (X.b * X.h), V=(V * steel / 2000).round(1))
    assert list(select(as_table(rows), ["V"]).X) == list(rows)[:-1]


@pytest.mark.parametrize(
    ("file", "target", "inputs"),
    [
        ("pit/factorial.csv", "settlement_mm", slice(0, 6)),
        ("pit/space_filling.csv", "settlement_mm", slice(0, 6)),
        ("embankment/runs.csv", "vertical_mm", slice(1, 7)),
    ],
)
def test_the_inputs_of_a_simulation_stay(file, target, inputs):
    table = Table(DATA / file)
    study = select(table, [target])
    assert set(table.names[inputs]) <= set(study.X)
    # The embankment's runs vary one input at a time about a few designs, and so form series.
    assert study.grouping == ("inferred" if "embankment" in file else "none found")


@pytest.mark.parametrize("name", ["V_predicted", "Vcalc", "Vn ACI 318 (kN)", "Prediction"])
def test_another_models_predictions_are_a_rival(as_table, name):
    study = select(as_table(X.assign(V=V, **{name: LAW.round(1)})), ["V"])
    assert list(study.X) == ["b", "h", "fc"]
    assert list(study.rivals["V"]) == [name]


def test_an_estimate_of_something_else_is_an_input(as_table):
    rows = X.rename(columns={"b": "b_estimated", "h": "model height"}).assign(V=V)
    assert list(select(as_table(rows), ["V"]).X) == list(rows)[:-1]
