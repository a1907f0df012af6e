import numpy as np
import pandas as pd
import pytest

from gabp.yours.selection import select

LAB = np.repeat(np.arange(8), 5)
LABELS = pd.Series(LAB).map("Lab {}".format)
INPUTS = ["b", "h", "idle"]


@pytest.mark.parametrize("name", ["Author(s)", "Forscher", "group", "Mix ID", "Ref. no.", "来源"])
@pytest.mark.parametrize("labels", [LAB, LABELS])
def test_a_column_that_names_the_series_is_the_group(tests, as_table, name, labels):
    study = select(as_table(tests.assign(**{name: labels})), ["y"])
    assert list(study.X) == INPUTS
    assert pd.factorize(study.groups)[0].tolist() == LAB.tolist()
    assert study.notes[-1].startswith(f"{name} is the group")


@pytest.mark.parametrize(
    "column",
    [
        {"mix ratio": LAB},
        {"Mix (%)": LAB},
        {"mix": LAB / 10},
        {"site class": LABELS},
        {"Year": LAB},
    ],
)
def test_a_quantity_with_such_a_name_is_an_input(tests, as_table, column):
    study = select(as_table(tests.assign(**column)), ["y"])
    assert list(study.X) == [*INPUTS, *column]
    assert study.groups is None
    assert "the folds are plain" in study.notes[-1]


def test_companions_are_no_inputs_and_the_choice_can_be_changed(tests, as_table):
    table = as_table(tests.assign(mix=tests.index // 2, Study=LABELS, Year=1990 + LAB, fy=7 * LAB))
    study = select(table, ["y"])
    assert list(study.X) == [*INPUTS, "fy"]
    assert study.groups.nunique() == 8
    assert select(table, ["y"], group="mix").groups.nunique() == 20
    assert select(table, ["y"], inputs=["b"]).groups.nunique() == 8
    assert select(table, ["y"], find_groups=False).groups is None
    assert "Year" in select(table, ["y"], keep=["Year"]).X


@pytest.mark.parametrize("labels", ["ab" * 20, "a" * 20 + "b" * 19 + "c"])
def test_too_few_series_do_not_stop_a_fit(tests, as_table, labels):
    study = select(as_table(tests.assign(lab=list(labels))), ["y"])
    assert study.groups is None
    assert study.notes[0].startswith("lab seems to name the series, but cannot be the group")


@pytest.mark.parametrize("group", ["", "study"])
@pytest.mark.parametrize("below", ["", '"'])
def test_a_label_on_the_first_row_is_carried_down(tests, as_table, group, below):
    rows = tests.assign(study=LABELS.mask(LABELS.duplicated(), below))
    rows.loc[5, "y"] = np.nan
    groups = select(as_table(rows), ["y"], group=group).groups
    assert groups.tolist() == LABELS.drop(5).str.lower().tolist()


def test_a_blank_among_repeated_labels_is_of_unknown_source(tests, as_table):
    rows = tests.assign(study=LABELS.mask(tests.index == 5))
    assert select(as_table(rows), ["y"]).groups.isna().sum() == 1


def test_labels_among_numbers_do_not_stop_a_fit(tests, as_table):
    years = pd.Series(2000 + LAB, dtype=object).replace(2004, "2003b")
    study = select(as_table(tests.assign(Year=years, **{"Beam no": [*range(39), "7a"]})), ["y"])
    assert list(study.X) == INPUTS
    assert study.groups.nunique() == 8


def test_replicates_share_a_series(tests, as_table):
    table = as_table(pd.concat([tests.assign(b=tests.b * scale) for scale in (1, 1.002, 0.997)]))
    study = select(table, ["y"])
    first, second, third = study.groups.to_numpy().reshape(3, -1).tolist()
    assert first == second == third
    assert "were inferred" in study.notes[-1]
    assert study.auto_groups is None


def test_with_no_group_auto_looks_for_no_series_either(tests, as_table):
    study = select(as_table(tests.assign(Study=LABELS)), ["y"], find_groups=False)
    assert study.groups is None
    assert study.auto_groups.is_unique
