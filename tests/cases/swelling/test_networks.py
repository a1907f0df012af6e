import numpy as np
import pandas as pd

from gabp.cases.swelling import networks, paper
from gabp.cases.swelling.paper import INPUTS
from gabp.files.shipped import read_shipped


def test_at_the_centre_of_the_grid_only_the_biases_act():
    centre = pd.DataFrame([[50, 1.5, 25, 25]], columns=INPUTS)
    table = paper.table(2)
    expected = np.tanh(table["b1"]) @ table["w2"] - 0.0264
    network = networks.printed_network("momentum", networks.ranges_of(paper.grid()))
    np.testing.assert_allclose(network.predict(centre), expected)


def test_the_committed_rows_are_the_reconstruction_and_need_no_test_row(monkeypatch):
    printed_table = paper.table

    def without_table_4(number):
        assert number != 4
        return printed_table(number)

    monkeypatch.setattr(paper, "table", without_table_4)
    committed = read_shipped("swelling", "training")
    pd.testing.assert_frame_equal(networks.reconstruct(), committed, check_dtype=False, atol=1e-4)
    assert len(committed.merge(printed_table(1))) == 2


def test_only_the_test_sets_own_range_lets_its_answers_reach_a_prediction():
    anchored, test = networks.anchored_networks(), paper.table(4)
    shifted = test.assign(swelling_pct=test["swelling_pct"] + 10)
    for scaling, moved in ("training", 0), ("own", 10):
        before, after = (networks.on_test_set(anchored, rows, scaling) for rows in (test, shifted))
        np.testing.assert_allclose(after - before, moved, atol=1e-9)


def test_a_shared_output_range_fits_table_1_for_its_own_network():
    anchors = paper.table(1).iloc[:2]
    anchored = networks.anchored_networks("cgf", shifts=(1, -1))
    found = networks.outputs(anchored, anchors)["conjugate gradient"]
    np.testing.assert_allclose(found, [14.05, -0.16])
    ranges = networks.anchored_ranges("cgf")
    assert ranges["momentum"] == ranges["conjugate gradient"]
