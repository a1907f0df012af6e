"""Series of tests, inferred from the inputs alone.

A laboratory varies one or two things from specimen to specimen, so a series is a knot of rows.
"""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial import KDTree
from scipy.special import ndtri
from scipy.stats import rankdata

from gabp.arithmetic.compiling import Array

FEWEST_ROWS = 15
MOST_ROWS = 2000  # are clustered, and each other row joins the nearest of them
NEIGHBOURS, IMITATIONS, ASKED_ROWS = 10, 10, 300
TIGHTER, STANDARD_ERRORS = 0.95, 4


def infer_series(x: Array) -> NDArray[np.intp] | None:
    """Number the rows so that a series shares a number, or return None if rows do not bunch.

    The series are about 2√n clusters of the n different rows, by average linkage on their ranks.

    Examples
    --------
    >>> rng = np.random.default_rng(0)
    >>> infer_series(rng.random((60, 4))) is None
    True
    >>> mixes = np.repeat(rng.random((20, 4)), 3, axis=0) + rng.normal(0, 0.001, (60, 4))
    >>> infer_series(mixes)[:6].tolist()
    [0, 0, 0, 1, 1, 1]
    """
    rows, row_of = np.unique(x, axis=0, return_inverse=True)
    ranks = rankdata(rows, axis=0)
    # Categories part any table into knots, so only the other inputs can show that it has series.
    graded = np.unique(ranks[:, [len(np.unique(column)) > 2 for column in ranks.T]], axis=0)
    rng = np.random.default_rng(0)  # the series belong to the table, whatever a model's seed
    if len(graded) < FEWEST_ROWS or not _bunched(graded, rng):
        return None
    sample = ranks[np.sort(rng.permutation(len(ranks))[:MOST_ROWS])]
    clusters = fcluster(linkage(sample, "average"), int(2 * np.sqrt(len(sample))), "maxclust")
    series = clusters[KDTree(sample).query(ranks)[1]][row_of.ravel()]
    return pd.factorize(series)[0]


def _bunched(ranks: Array, rng: np.random.Generator) -> bool:
    """Whether rows lie in tighter knots than in imitations of the table that have no series.

    An imitation has the table's values and rank correlations, and is otherwise random.
    """
    scores = ndtri(rankdata(ranks, axis=0) / (len(ranks) + 1))
    root = np.linalg.qr(scores - scores.mean(axis=0), mode="r")
    rising = np.sort(ranks, axis=0)
    imitated = []
    for _ in range(IMITATIONS):
        normal = rng.normal(size=(len(ranks), len(root))) @ root
        places = normal.argsort(axis=0).argsort(axis=0)
        imitated.append(_looseness(np.take_along_axis(rising, places, axis=0), rng))
    usual = np.mean(imitated)
    return _looseness(ranks, rng) < min(TIGHTER * usual, usual - STANDARD_ERRORS * np.std(imitated))


def _looseness(ranks: Array, rng: np.random.Generator) -> float:
    """The mean distance to a row's nearest neighbour, as a share of that to its tenth."""
    points = np.unique(ranks, axis=0)
    asked = points[rng.permutation(len(points))[:ASKED_ROWS]]
    squares = np.square(points).sum(axis=1) - 2 * asked @ points.T  # exact: ranks are halves
    last = max(min(NEIGHBOURS, len(points) // 3), 1)
    nearest = np.sort(np.partition(squares, last, axis=1)[:, : last + 1], axis=1)[:, [1, last]]
    distances = np.sqrt(nearest + np.square(asked).sum(axis=1)[:, None])
    return float(np.mean(distances[:, 0] / distances[:, 1]))
