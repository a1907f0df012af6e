import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from gabp import load_model, save_model
from gabp.files.models.document import read_document

# Never to be regenerated: every later release must read them.
V2 = Path(__file__).parent / "models_v2"
EXPECTED = json.loads((V2 / "expected_auto.json").read_text(encoding="utf-8"))
ROWS = pd.DataFrame(EXPECTED["rows"])


def test_a_version_2_file_still_gives_its_predictions_and_intervals():
    model = load_model(V2 / "auto.json")
    assert model.predict(ROWS).tolist() == EXPECTED["predicted"]
    # An unknown category's interval takes Student's quantile from SciPy, whose last digit may move.
    ends = EXPECTED["low"], EXPECTED["high"]
    np.testing.assert_allclose(model.predict_interval(ROWS), ends, rtol=1e-9)
    assert model.outside_range(ROWS).any(axis=1).tolist() == EXPECTED["outside"]


@pytest.mark.filterwarnings("error")
def test_the_layout_is_still_that_of_version_2(tmp_path):
    save_model(load_model(V2 / "auto.json"), tmp_path / "again.json")
    assert read_document(tmp_path / "again.json") == read_document(V2 / "auto.json")
