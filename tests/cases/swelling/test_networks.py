import numpy as np
import pandas as pd

from gabp.cases.swelling import networks
from gabp.cases.swelling.specimens import INPUTS, TARGET, load_training, printed_table
from gabp.files.shipped import read_shipped


def test_at_the_centre_of_the_grid_only_the_biases_act():
    centre = pd.DataFrame([[50, 1.5, 25, 25]], columns=INPUTS)
    table = printed_table(2)
    expected = np.tanh(table["b1"]) @ table["w2"] - 0.0264
    np.testing.assert_allclose(
        networks.outputs(networks.printed_networks(), centre)["momentum"], expected
    )


def test_the_committed_rows_are_the_reconstruction_and_need_no_test_row(monkeypatch):
    def without_table_4(number):
        assert number != 4
        return printed_table(number)

    monkeypatch.setattr(networks, "printed_table", without_table_4)
    committed = read_shipped("swelling", "training")
    pd.testing.assert_frame_equal(networks.reconstruct(), committed, check_dtype=False, atol=1e-4)
    assert len(committed.merge(printed_table(1))) == 2


def test_a_users_copy_of_a_test_specimen_is_not_trained_on(tmp_path):
    rows = load_training()[0]
    pd.concat([rows, printed_table(4)[[*INPUTS, TARGET]]]).to_csv(tmp_path / "all.csv", index=False)
    supplied, provenance = load_training(str(tmp_path / "all.csv"))
    pd.testing.assert_frame_equal(supplied, rows, check_dtype=False)
    assert provenance == "supplied"
