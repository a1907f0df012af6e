"""Comparing models over many seeds, since one run of a network says little."""

import math
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import stdtrit

from gabp.steps import run_step

#: With fewer seeds, neither an interval nor a central 90 % is firm enough for a verdict.
MIN_SEEDS = 10


def over_seeds(
    experiment: Callable[[int], pd.DataFrame | pd.Series | dict],
    seeds: Iterable[int],
    n_jobs: int | None = None,
) -> pd.DataFrame:
    """Run ``experiment(seed)`` for each seed, through joblib, and stack the results.

    A dictionary or Series gives one row for each seed. A DataFrame keeps its rows, under the seed
    as the outer level of the index.
    """
    seeds = list(seeds)
    if not seeds:
        raise ValueError("At least one seed is needed.")
    results = run_step("seeds", [partial(experiment, seed) for seed in seeds], n_jobs)
    if isinstance(results[0], pd.DataFrame):
        return pd.concat(results, keys=seeds, names=["seed"])
    return pd.DataFrame(results).set_axis(pd.Index(seeds, name="seed"))


class Comparison(NamedTuple):
    """The geometric mean of a / b with its interval, and how often a was the lower."""

    ratio: float
    low: float
    high: float
    wins: int
    pairs: int

    @property
    def outcome(self) -> str:
        """ "lower" or "higher" if the interval excludes 1, and otherwise "unclear"."""
        if self.high < 1:
            return "lower"
        if self.low > 1:
            return "higher"
        return "unclear"

    def __str__(self) -> str:
        return (
            f"ratio {self.ratio:.2f} ({self.low:.2f} to {self.high:.2f}), "
            f"lower in {self.wins} of {self.pairs}"
        )


def paired_comparison(
    a: ArrayLike, b: ArrayLike, level: float = 0.95, test_over_training: float = 0.0
) -> Comparison:
    """Compare two models' positive scores, such as RMSE, paired by seed.

    The interval is Student's, on log(a / b). It covers the luck of seeds and splits on this table,
    not the luck of which rows the table holds. With one pair it is NaN.

    Random splits of one table overlap, so their scores vary less than those of new tables would.
    Given ``test_over_training``, the number of test rows over the number of training rows, the
    interval is widened for that by Nadeau and Bengio's correction.

    Examples
    --------
    >>> print(paired_comparison([1.0, 2.1, 2.9], [2.0, 4.0, 6.0]))
    ratio 0.50 (0.45 to 0.56), lower in 3 of 3
    """
    first, second = np.asarray(a, dtype=float), np.asarray(b, dtype=float)
    if first.ndim != 1 or first.shape != second.shape or not len(first):
        raise ValueError(f"Need two lists of one length; got shapes {first.shape}, {second.shape}.")
    if not all((np.isfinite(scores) & (scores > 0)).all() for scores in (first, second)):
        raise ValueError("A ratio needs scores that are finite and above zero.")
    logs, pairs = np.log(first / second), len(first)
    reach = math.nan
    if pairs > 1:
        standard_error = logs.std(ddof=1) * math.sqrt(1 / pairs + test_over_training)
        reach = stdtrit(pairs - 1, (1 + level) / 2) * standard_error
    ratio, low, high = (math.exp(logs.mean() + shift) for shift in (0, -reach, reach))
    return Comparison(ratio, low, high, int((first < second).sum()), pairs)


def compare_with(
    scores: pd.DataFrame, reference: str, test_over_training: float = 0.0
) -> pd.DataFrame:
    """Compare every other column with ``reference``. Rows are seeds and columns are models."""
    pairs = [(name, reference) for name in scores.columns.drop(reference)]
    return compare_pairs(scores, pairs, test_over_training).droplevel("against")


def compare_pairs(
    scores: pd.DataFrame, pairs: Iterable[tuple[str, str]], test_over_training: float = 0.0
) -> pd.DataFrame:
    """Compare the first column of each pair with the second. Rows are seeds.

    With ``test_over_training``, two more columns give `paired_comparison`'s wider interval.
    """
    rows = {}
    for a, b in pairs:
        found = paired_comparison(scores[a], scores[b])
        row: dict[str, object] = found._asdict()
        row["outcome"] = found.outcome if found.pairs >= MIN_SEEDS else "too few seeds"
        if test_over_training:
            wide = paired_comparison(scores[a], scores[b], test_over_training=test_over_training)
            row |= {"wide low": wide.low, "wide high": wide.high}
        rows[a, b] = row
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis(["model", "against"])
