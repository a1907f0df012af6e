"""The exponential and the logarithm from + - * / alone.

NumPy's last digit depends on the processor, and training can amplify that into another model.
"""

import numpy as np

from gabp.arithmetic.compiling import Array

_LN2_HIGH, _LN2_LOW = 6.93147180369123816490e-01, 1.90821492927058770002e-10


def exp(x: Array) -> Array:
    """Return e^x = 2^k e^r, with Padé's fraction for the small remainder r.

    >>> float(exp(np.array(1.0)).round(12))
    2.718281828459
    """
    x = np.clip(x, -700.0, 700.0)
    k = np.rint(x * 1.4426950408889634)
    r = (x - k * _LN2_HIGH) - k * _LN2_LOW
    s = r * r
    even = 665280.0 + s * (75600.0 + s * (840.0 + s))
    odd = r * (332640.0 + s * (10080.0 + s * 42.0))
    return np.ldexp((even + odd) / (even - odd), k.astype(np.int32))


def log(x: Array) -> Array:
    """Return ln x for x > 0, as k ln 2 + 2 artanh((m - 1) / (m + 1)) where x = 2^k m.

    >>> float(log(np.array(10.0)).round(14))
    2.30258509299405
    """
    m, k = np.frexp(x)
    small = m < 0.7071067811865476
    m, k = np.where(small, 2 * m, m), k - small
    z = (m - 1) / (m + 1)
    series, square = np.zeros_like(z), z * z
    for n in range(23, 0, -2):
        series *= square
        series += 1 / n
    return k * _LN2_HIGH + (2 * z * series + k * _LN2_LOW)
