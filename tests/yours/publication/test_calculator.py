"""The spreadsheet, as it is stored and as LibreOffice recalculates it."""

import subprocess
from zipfile import ZipFile

import numpy as np
import openpyxl
import pandas as pd
import pytest

from gabp.yours.publication.calculator import write_calculator
from gabp.yours.publication.text import printable


def front(path):
    """The stored values of the first sheet: the predictions, the status and the inputs' rows."""
    rows = list(openpyxl.load_workbook(path, data_only=True)["Calculator"].values)
    first_cells = [row[0] for row in rows]
    heading = first_cells.index("Input")
    predictions = [row[1] for row in rows[3 : heading - 2]]
    return predictions, first_cells[heading - 2], rows[heading + 1 : -2]


def test_the_stored_values_are_the_models_prediction_for_the_opening_inputs(network, tmp_path):
    write_calculator(network.model, tmp_path / "c.xlsx")
    predictions, status, inputs = front(tmp_path / "c.xlsx")
    opening = pd.DataFrame([[row[1] for row in inputs]], columns=network.x.columns)
    assert predictions == pytest.approx(network.model.predict(opening).ravel(), rel=1e-9)
    assert "within" in status
    assert not (network.x == opening.iloc[0]).all(axis=1).any()


def test_names_stay_text_and_no_row_or_macro_is_stored(networks, tmp_path):
    case = networks["everything"]
    write_calculator(case.model, tmp_path / "c.xlsx", note="=R² is 0.9.")
    cells = [
        cell
        for sheet in openpyxl.load_workbook(tmp_path / "c.xlsx")
        for row in sheet
        for cell in row
    ]
    texts = {cell.value.strip() for cell in cells if cell.data_type == "s"}
    assert {*map(printable, case.x), "=V_u", "=k_N$", "=a1", "-b*", "强", "3"} <= texts
    assert any(text.startswith("=R² is 0.9. Values") for text in texts)
    assert all(cell.value.startswith(("=IF(", "=AND(")) for cell in cells if cell.data_type == "f")

    stored = np.array([cell.value for cell in cells if isinstance(cell.value, float)])
    for _, column in case.x.select_dtypes("number").join(case.y).items():
        found = np.isclose(stored[:, None], column.unique(), 1e-12, 0).any(axis=0)
        assert found.sum() <= 3  # the ends and the median
    assert not [name for name in ZipFile(tmp_path / "c.xlsx").namelist() if name.endswith(".bin")]


class Typist:
    """Types into copies of calculators. Saving drops the stored values, so all is recalculated."""

    def __init__(self, folder):
        self.folder, self.count = folder, 0

    def enter(self, model, values, percent_format=False):
        self.count += 1
        path = self.folder / f"{self.count}.xlsx"
        write_calculator(model, path)
        book = openpyxl.load_workbook(path)
        cells = [cell for cell in book["Calculator"]["B"] if not cell.protection.locked]
        for cell, value in zip(cells, values, strict=True):
            cell.value = value
            if cell.number_format == "@" and isinstance(value, str):
                cell.data_type = "s"
        if percent_format:
            cells[0].number_format = "0.0%"
        book.save(path)
        return self.folder / "done" / path.name

    def recalculate(self):
        profile = f"-env:UserInstallation={(self.folder / 'profile').as_uri()}"
        command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "done"]
        subprocess.run([*command, *self.folder.glob("*.xlsx")], cwd=self.folder, check=True)


@pytest.mark.slow
def test_libreoffice_gives_the_models_predictions_or_says_why_not(networks, tmp_path):
    typist, expected, refused = Typist(tmp_path), [], []
    for case in networks.values():
        x = case.x.iloc[[0, 5, 9, 10, 11, 12]].copy()
        x.iloc[-2, 2] = 200.0  # above the range
        x.iloc[-1, 2] = -3.0  # below it, and below the logarithm's floor
        predicted = case.model.predict(x).reshape(len(x), -1)
        for k, (_, row) in enumerate(x.iterrows()):
            typed = ["?" if pd.isna(value) else value for value in row]
            expected.append((typist.enter(case.model, typed), predicted[k], k >= len(x) - 2))

    model, x = networks["everything"].model, networks["everything"].x.iloc[[9]]
    good = x.iloc[0].tolist()
    expected += [
        (typist.enter(model, [*good[:5], " SIDE "]), model.predict(x), False),
        (typist.enter(model, [good[0] / 100, *good[1:]], True), model.predict(x), False),
    ]
    faults = [(1, None), (1, "ten"), (1, "?"), (1, "=1/0"), (1, 1e200), (2, None), (2, "5 MPa")]
    faults += [(4, None), (4, "-bb"), (4, "*"), (5, "?"), (5, 0)]
    for position, value in faults:
        typed = [value if k == position else other for k, other in enumerate(good)]
        refused.append((typist.enter(model, typed), position))
    typist.recalculate()

    for path, predicted, outside in expected:
        predictions, status, inputs = front(path)
        assert predictions == pytest.approx(predicted, rel=1e-9, abs=0)
        assert status.startswith("Warning") == inputs[2][5].startswith("Outside") == outside
    for path, position in refused:
        predictions, status, inputs = front(path)
        assert (predictions, status[:7]) == (["No prediction"], "Correct")
        assert [k for k, row in enumerate(inputs) if row[5].startswith("Type")] == [position]
