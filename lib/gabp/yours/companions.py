"""Inputs that vary closely together, such as a beam's depth and its effective depth."""

import numpy as np
import pandas as pd

CLOSE, FEWEST_ROWS, MOST_ROWS, MOST_PAIRS = 0.9, 10, 1000, 10


def some_rows(X: pd.DataFrame, most: int, seed: int = 0) -> pd.DataFrame:
    """Return all the rows, or a random ``most`` of them."""
    return X.sample(most, random_state=seed) if len(X) > most else X


def close_pairs(X: pd.DataFrame) -> dict[tuple[str, str], float]:
    """Return the rank correlation of each close pair of numeric inputs, the closest first."""
    ranks = some_rows(X.select_dtypes("number"), MOST_ROWS).rank()
    # Rounded so that no last digit decides a tie.
    correlations = ranks.corr(min_periods=FEWEST_ROWS).to_numpy().round(9)
    first, second = np.nonzero(np.triu(np.abs(correlations) > CLOSE, 1))
    names = list(ranks.columns)
    pairs = {(names[i], names[j]): correlations[i, j] for i, j in zip(first, second, strict=True)}
    return dict(sorted(pairs.items(), key=lambda item: -abs(item[1])))


def companions(X: pd.DataFrame) -> dict[str, dict[str, float]]:
    """Return, for each input, those that are close to it, with their correlations."""
    found: dict[str, dict[str, float]] = {name: {} for name in X}
    for (a, b), correlation in close_pairs(X).items():
        found[a][b] = found[b][a] = correlation
    return found


def in_step(values: list, leader: pd.Series, follower: pd.Series, rising: bool) -> np.ndarray:
    """Return the follower's values that have about the same ranks as these of the leader's.

    The match is made at the ends and for each third of the rows, so that it is smooth.

    >>> depth, effective = pd.Series([300, 200, 400]), pd.Series([260, 170, 360])
    >>> in_step([200, 250, 400], depth, effective, rising=True).tolist()
    [170.0, 215.0, 360.0]
    """
    both = leader.notna() & follower.notna()

    def knots(ordered: np.ndarray) -> list[float]:
        return [ordered[0], *(third.mean() for third in np.array_split(ordered, 3)), ordered[-1]]

    followed = np.sort(follower[both]) if rising else np.sort(follower[both])[::-1]
    return np.interp(values, knots(np.sort(leader[both])), knots(followed))


def pairs_note(X: pd.DataFrame) -> str:
    """Warn that the shares of inputs which vary together cannot be told apart."""
    pairs = "; ".join(f"{a} and {b}" for a, b in list(close_pairs(X))[:MOST_PAIRS])
    return pairs and f"These vary together, so their separate shares mean little: {pairs}."
