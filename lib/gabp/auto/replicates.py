"""Specimens that were made alike, and whose measured inputs differ only a little."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from gabp.arithmetic.compiling import Array
from gabp.arithmetic.elementary import log

SHARE_OF_RANGE, SHARE_OF_VALUE = 0.02, 0.03  # inputs are nearly equal if they are within both
NEIGHBOURS, MIN_SETS = 10, 10


def find_replicates(x: Array) -> NDArray[np.intp] | None:
    """Number the rows so that replicates share a number, or return None if they are not plain.

    They are plain if a fifth of the rows lie in tight knots, well apart from other rows. The close
    rows of a dense design or of a time series form chains instead.
    """
    points, point_of = np.unique(_in_tolerances(x), axis=0, return_inverse=True)
    count = len(points)
    distances, neighbours = KDTree(points).query(
        points, NEIGHBOURS + 1, p=np.inf, distance_upper_bound=3
    )
    near = distances <= 1
    links = coo_array((np.ones(near.sum()), (near.nonzero()[0], neighbours[near])), (count, count))
    sets, set_of = connected_components(links, directed=False)
    members = pd.DataFrame(points).groupby(set_of)
    tight = ((members.max() - members.min()).max(axis=1) <= 2).to_numpy()[set_of]
    strangers = np.append(set_of, -1)[neighbours] != set_of[:, None]
    apart = ~(strangers & np.isfinite(distances)).any(axis=1)
    joined = near[:, 1]
    plain = (joined & tight & apart).sum()
    if sets < MIN_SETS or plain < count / 5 or plain < 2 / 3 * joined.sum():
        return None
    return set_of[point_of.ravel()]


def _in_tolerances(x: Array) -> Array:
    """The inputs, scaled so that values are nearly equal if they differ by at most 1."""
    scaled = []
    for values in x.T:
        if values.min() > 0:
            line = log(values)
            tolerance = min(SHARE_OF_RANGE * np.ptp(line), SHARE_OF_VALUE)
        else:
            line, tolerance = values, SHARE_OF_RANGE * np.ptp(values)
        scaled.append(line / (tolerance or 1))
    return np.column_stack(scaled)
