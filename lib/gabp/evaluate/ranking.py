"""Rank scores: one number for each model, from many metrics."""

import pandas as pd

from gabp.evaluate.metrics import METRICS


def rank_scores(metrics: pd.DataFrame, ties: str = "first") -> pd.Series:
    """Rank the models on each metric, 1 for the best, and add up each model's ranks.

    A higher R2 is better. Every other metric is better nearer zero, which matters for MBE and
    RRMSE, as they can be negative. A metric that is undefined for every model is left out; a model
    for which alone it is undefined ranks last.

    Parameters
    ----------
    metrics : DataFrame
        A row for each model and a column for each of `score`'s metrics to count, or MAPE.
    ties : {"first", "average", "min", "max", "dense"}
        "first" favours the earlier row, and is the rule that gives the embankment paper's scores.
        "average" does not depend on the order of the rows.

    Examples
    --------
    >>> table = pd.DataFrame({"R2": [0.9, 0.8], "MBE": [0.1, -0.5]}, index=["a", "b"])
    >>> rank_scores(table).to_dict()
    {'a': 2.0, 'b': 4.0}
    """
    if unknown := [name for name in metrics.columns if name not in (*METRICS, "MAPE")]:
        raise ValueError(
            f"Cannot rank by {unknown}: give a row for each model, and columns among "
            f"{', '.join(METRICS)} and MAPE."
        )
    badness = metrics.abs()
    if "R2" in metrics:
        badness["R2"] = -metrics["R2"]
    ranks = badness.dropna(axis=1, how="all").rank(method=ties, na_option="bottom")
    return ranks.sum(axis=1).rename("rank score")
