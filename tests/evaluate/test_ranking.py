import numpy as np
import pandas as pd
import pytest

from gabp import rank_scores
from gabp.files.shipped import read_shipped


def test_the_embankment_papers_scores_follow_from_its_table_10():
    table = read_shipped("embankment", "table_10", index_col=[0, 1])
    scores = pd.DataFrame(
        {output: rank_scores(table.loc[output]) for output in table.index.unique(0)}
    )
    assert scores.loc["GA-BP"].tolist() == [17, 15, 18, 13, 22]
    assert scores.loc["GBM"].tolist() == [23, 46, 30, 31, 26]


def test_undefined_metrics_favour_nobody():
    table = pd.DataFrame({"MARE": np.nan, "R2": [np.nan, -5.0], "MAE": [1.0, 1.0]})
    assert rank_scores(table, ties="average").tolist() == [3.5, 2.5]


def test_a_transposed_table_is_refused():
    with pytest.raises(ValueError, match="a row for each model"):
        rank_scores(pd.DataFrame({"BP": [1.0]}, index=["RMSE"]))
