"""The members' consensus, which holds back any one that runs away."""

from dataclasses import dataclass

import numpy as np

from gabp.arithmetic.compiling import Array

TRIMMED = 0.25  # of the trust, at each end
DEVIATIONS = 3


@dataclass(frozen=True)
class Ramp:
    """A share that rises evenly from 0 at the distance `near` to 1 at `far`."""

    near: float
    far: float

    def __post_init__(self) -> None:
        if not self.near < self.far:
            raise ValueError("A ramp must end further out than it starts.")

    def of(self, distances: Array) -> Array:
        return np.clip((distances - self.near) / (self.far - self.near), 0, 1)


@dataclass(frozen=True, eq=False)
class Jury:
    """A trimmed mean of the members' votes, in which each counts by its `trust`.

    The blend's weights suit rows like the training rows, so the consensus has a `share` in the
    prediction that rises with the distance from those. If the target cannot cross zero, `sign` is
    its sign, and a vote of the other sign counts as zero.

    Examples
    --------
    >>> jury = Jury(np.full(4, 0.25), Ramp(1.0, 2.0), sign=0)
    >>> jury.hear(np.array([[1.0, 2.0, 3.0, 900.0]]))
    (array([2.5]), array([[1. , 2. , 3. , 5.5]]))
    """

    trust: Array
    share: Ramp
    sign: int

    def __post_init__(self) -> None:
        if self.trust.ndim != 1 or not (self.trust > 0).all():
            raise ValueError("A jury needs some trust in each member.")

    def hear(self, votes: Array) -> tuple[Array, Array]:
        """Return the consensus, and the votes held within three median deviations of it."""
        votes = np.where(self.sign * votes < 0, 0.0, votes)
        order = np.argsort(votes, axis=1, kind="stable")
        below = np.clip(np.cumsum(self.trust[order], axis=1), TRIMMED, 1 - TRIMMED)
        shares = np.diff(below, axis=1, prepend=TRIMMED) / (1 - 2 * TRIMMED)
        consensus = (np.take_along_axis(votes, order, axis=1) * shares).sum(axis=1, keepdims=True)
        reach = DEVIATIONS * np.median(np.abs(votes - consensus), axis=1, keepdims=True)
        return consensus[:, 0], np.clip(votes, consensus - reach, consensus + reach)


def trust_in(errors: Array, blocs: Array, by_series: bool) -> Array:
    """Share out the trust in inverse proportion to each member's squared error.

    Errors on single rows rank the members more surely than those on a few series, so without
    series the proportion is squared. With series, a bloc of members that could run away together
    counts as the square root of its number.
    """
    squares = np.maximum(np.square(errors / (np.abs(errors).max() or 1.0)).mean(axis=0), 1e-100)
    trust = squares.min() / squares
    trust = trust / np.sqrt(blocs) if by_series else trust * trust
    return trust / trust.sum()
