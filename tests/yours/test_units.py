"""A model refuses other units than it learnt, through the command's route and through Python."""

import json
import warnings
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from sklearn.pipeline import make_pipeline

from gabp import AutoRegressor, BPRegressor, load_model, read_table, save_model
from gabp.auto.encoding import Encoder
from gabp.files.models.document import checksum
from gabp.files.tables.table import Table
from gabp.learn.columns.matching import UnitWarning
from gabp.learn.kfold_start import KFoldStart
from gabp.learn.logarithms import LogInputs
from gabp.learn.pca import PrincipalComponents
from gabp.yours.prediction import predict_table
from gabp.yours.selection import select

pytestmark = pytest.mark.filterwarnings("ignore::gabp.files.tables.table.TableWarning")

V1 = Path(__file__).parents[1] / "files" / "models_v1"
ROWS = [
    f"{100 + 37 * k % 200},{20 + 11 * k % 31},{k * 7 % 16 / 5},{50 + k * k % 23}" for k in range(16)
]
NETWORK = BPRegressor(2, max_epochs=3, random_state=0)


@pytest.fixture
def table(as_table):
    return lambda text: as_table(text.replace("|", "\n"))


@pytest.fixture
def fit(table, tmp_path):
    def fitted(head="b,fc,rho,V|mm,MPa,%,kN", model=NETWORK):
        training = table("|".join([head, *ROWS]))
        study = select(training, training.names[3:], training.names[:3], find_groups=False)
        save_model(model.fit(study.X, study.y.iloc[:, 0]), tmp_path / "model.json")
        return load_model(tmp_path / "model.json")

    return fitted


@pytest.mark.parametrize("head", ["b,fc,rho,V|mm,MPa,%,kN", "b (mm),fc [MPa],rho (%),V (kN)"])
@pytest.mark.parametrize(
    "form",
    [
        "b,fc,rho|{},{},%|200,30,1.5",
        "b,fc,rho|200 {},30 {},1.5%",
        "b ({}),fc ({}),rho (%)|200,30,1.5",
    ],
)
def test_a_unit_is_compared_wherever_each_file_puts_it(fit, table, head, form):
    model = fit(head)
    expected = model.predict(pd.DataFrame([[200, 30, 1.5]], columns=model.feature_names_in_))
    rows, _ = predict_table(model, table(form.format("mm", "N/mm²")))
    assert rows.iloc[0, 3] == expected.item()
    with pytest.raises(ValueError, match=r"'b.* is in cm, .* in mm.*'fc.* is in mPa, .* in MPa"):
        predict_table(model, table(form.format("cm", "mPa")))


def test_a_measured_target_in_another_unit_is_refused(fit, table):
    with pytest.raises(ValueError, match="'V' is in N, but the model learnt it in kN"):
        predict_table(fit(), table("b,fc,rho,V (N)|200,30,1.5,60000"))


def test_a_file_with_no_units_is_told_what_was_assumed(fit, table):
    model, new = fit(), table("b,fc,rho|200,30,1.5")
    assert predict_table(model, new)[1] == 0
    assert "b in mm, fc in MPa, rho in %" in new.notes[0]
    assert "V are in kN" in new.notes[1]


def test_a_fraction_is_not_taken_for_a_small_percentage(fit, table):
    model = fit()  # whose range begins at zero
    with pytest.raises(ValueError, match=r"'rho' has no unit and looks like fractions.* in %"):
        predict_table(model, table("b,fc,rho|200,30,0.015|200,30,0"))
    for text in "0.015%", "0", "0.015|200,30,1.5":
        assert predict_table(model, table(f"b,fc,rho|200,30,{text}"))[1] == 0


@pytest.mark.parametrize(
    "model",
    [
        AutoRegressor(0),
        KFoldStart(NETWORK, 2),
        *[make_pipeline(step, NETWORK) for step in (Encoder(), LogInputs(), PrincipalComponents())],
    ],
)
def test_python_refuses_what_the_command_does(fit, table, model):
    model = fit(model=model)
    right = read_table(table("b,fc,rho|200 mm,30 N/mm2,1.5%").path)
    assert model.predict(right).size == 1
    for row, message in ("20 cm,30,1", "'b' is in cm.* in mm"), ("200,30,0.015", "fractions"):
        with pytest.raises(ValueError, match=message):
            model.predict(read_table(table(f"b,fc,rho|{row}").path))


def version_1(folder, low, high, saved_again):
    """The first release's network, as if its input b had run from low to high."""
    document = json.loads((V1 / "ga_bp.json").read_text(encoding="utf-8"))
    scaling = document["model"]["scaled_network"]["x_scaling"]
    scaling["minimum"][0], scaling["maximum"][0] = low, high
    document["sha256"] = checksum({key: document[key] for key in list(document)[3:]})
    (folder / "old.json").write_text(json.dumps(document), encoding="utf-8")
    if saved_again:
        save_model(load_model(folder / "old.json"), folder / "old.json")
    return load_model(folder / "old.json")


def formatted(folder, fraction):
    book = openpyxl.Workbook()
    book.active.append(["b", "h"])
    book.active.append([fraction, 2])
    book.active["A2"].number_format = "0.00%"
    book.save(folder / "new.xlsx")
    return folder / "new.xlsx"


@pytest.mark.parametrize("saved_again", [False, True])
@pytest.mark.parametrize(
    ("low", "high", "meant"),
    [(0.005, 0.03, 0.0178), (0.0, 0.03, 0.0178), (0.5, 3.0, 1.78), (0.0, 3.0, 1.78)],
)
def test_an_old_model_gets_the_scale_that_it_learnt(tmp_path, low, high, meant, saved_again):
    model, path = version_1(tmp_path, low, high, saved_again), formatted(tmp_path, 0.0178)
    expected = model.model_.predict([[meant, 2]]).item()
    new, frame = Table(path), read_table(path)
    rows, _ = predict_table(model, new)
    assert (rows.b[0], rows.y_predicted[0], rows.outside_range[0]) == ("1.78%", expected, False)
    assert "1 % was taken as" in new.notes[-1]
    with pytest.warns(UnitWarning, match="1 % was taken as"):
        assert model.predict(frame).item() == expected
    assert frame.b[0] == 1.78


@pytest.mark.parametrize("saved_again", [False, True])
def test_an_old_model_refuses_a_percentage_whose_scale_is_unclear(tmp_path, table, saved_again):
    model = version_1(tmp_path, 0.0, 0.5, saved_again)
    for path in formatted(tmp_path, 0.004), table("b,h|30%,2").path:
        with pytest.raises(ValueError, match=r"1 % could be 1 or 0\.01"):
            predict_table(model, Table(path))
        with pytest.raises(ValueError, match=r"1 % could be 1 or 0\.01"):
            model.predict(read_table(path))


def test_numbers_that_have_lost_their_unit_still_get_a_warning(tmp_path):
    model = version_1(tmp_path, 0.005, 0.03, saved_again=True)
    del model.feature_names_in_
    with pytest.warns(UnitWarning, match="100 times"):
        model.predict(read_table(formatted(tmp_path, 0.0178)).to_numpy())
    with warnings.catch_warnings(action="error"):
        model.predict(np.array([[0.0178, 2]]))
