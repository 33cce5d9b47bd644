"""Powers as plain arithmetic, right to about 1e-15.

The C library's pow takes one number at a time, which would make a matrix of meng ten times slower than one of wup.
"""

import math

import numpy as np

_LN2 = math.log(2)
_ROOT_HALF_BITS = 0x3FE6A09E667F3BCD


def _log(x: float) -> float:
    """For x >= 0. Zero gives about -709."""
    bits = np.float64(x).view(np.int64)
    exponent = (bits - _ROOT_HALF_BITS) >> 52
    mantissa = np.int64(bits - (exponent << 52)).view(np.float64)  # between the square roots of 1/2 and 2
    s = (mantissa - 1) / (mantissa + 1)
    z = s * s
    tail = 1 / 9 + z * (1 / 11 + z * (1 / 13 + z * (1 / 15 + z * (1 / 17 + z * (1 / 19)))))
    return exponent * _LN2 + 2 * s * (1 + z * (1 / 3 + z * (1 / 5 + z * (1 / 7 + z * tail))))


def _exp(x: float) -> float:
    """For x up to 709."""
    x = max(x, -708.0)
    exponent = np.floor(x * (1 / _LN2) + 0.5)
    r = x - exponent * _LN2
    tail = 1 / 40320 + r * (1 / 362880 + r * (1 / 3628800 + r * (1 / 39916800 + r * (1 / 479001600))))
    series = 1 + r * (
        1 + r * (1 / 2 + r * (1 / 6 + r * (1 / 24 + r * (1 / 120 + r * (1 / 720 + r * (1 / 5040 + r * tail))))))
    )
    return series * np.int64((np.int64(exponent) + 1023) << 52).view(np.float64)


def power(x: float, y: float) -> float:
    """For x >= 0, and y > 0 if x is 0."""
    return _exp(y * _log(x)) * (x > 0)
