"""How finely a column of numbers was rounded when it was written down."""

from decimal import Decimal

import numpy as np

from gabp.arithmetic.compiling import Array


def last_places(column: Array) -> Array:
    """Return the worth of each number's last digit, whether the column keeps decimals or figures.

    >>> last_places(np.array([1.25, 3.0, 12.5])).tolist()
    [0.01, 0.01, 0.1]
    """
    typed = [Decimal(f"{number:.12g}").normalize() for number in column]
    figures = max(len(number.as_tuple().digits) for number in typed)
    finest = min(int(number.as_tuple().exponent) for number in typed)
    return np.array([10.0 ** max(finest, number.adjusted() + 1 - figures) for number in typed])
