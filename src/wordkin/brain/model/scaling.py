"""Brings feature columns that are in very different units to one scale, judging by the training words alone.

Ridge penalises all columns alike, so it cannot see a narrow column beside a far wider one. Yet lesser differences
often mean something, and are kept. The factors are coarse, so that most folds agree on them and share one fit.
"""

import numpy as np

BASE = 4.0  # every factor is a power of it
# Units are mixed if the widest column's spread is this many times that of any other, or of a quarter of them.
GROSS_FOR_ONE = 256
GROSS_FOR_A_QUARTER = 32
ONE_UNIT = 16  # columns then go together if they are within this factor of the widest among them
MOST_COLUMNS = 500  # any narrower ones go with the last of these: a long tail of rare features is no other unit
_ROUNDING = 1e-12


def column_factors(features: np.ndarray) -> np.ndarray:
    """What to multiply each column of words x columns by."""
    return BASE ** _exponents(np.sum(_centred(features) ** 2, axis=0)[None])[0]


def factors_in_folds(features: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct `column_factors` without two of the words, as powers of BASE; and words x words of which applies."""
    centred = _centred(features)
    words = len(features)
    squares = centred**2
    totals = squares.sum(axis=0)
    which = np.zeros((words, words), np.int64)
    least = (totals - np.sort(squares, axis=0)[-2:].sum(axis=0) * words / (words - 2))[totals > 0]
    if np.all(np.sort(least)[-MOST_COLUMNS:] * GROSS_FOR_A_QUARTER**2 >= totals.max()):
        return np.zeros((1, len(totals)), np.int8), which  # no two words can make the units look mixed
    usual = _exponents(totals[None])
    distinct = dict[bytes, int]()
    for word in range(words - 1):
        left = totals - squares[word] - squares[word + 1 :] - (centred[word] + centred[word + 1 :]) ** 2 / (words - 2)
        varies = left > _ROUNDING * totals
        # A column that is constant in the fold plays no part in its model, so any factor will do.
        rows = np.where(varies, _exponents(left * varies), usual)
        which[word, word + 1 :] = [distinct.setdefault(row.tobytes(), len(distinct)) for row in rows]
    return np.array([np.frombuffer(row, np.int8) for row in distinct]), which + which.T


def _centred(features: np.ndarray) -> np.ndarray:
    shifted = features - features[0]  # constants become exactly 0
    return shifted - shifted.mean(axis=0)


def _exponents(sums_of_squares: np.ndarray) -> np.ndarray:
    """Both are folds x columns. Each unit's widest column is brought near the widest of all."""
    spreads = np.sqrt(abs(sums_of_squares))
    widest = spreads.max(axis=1, keepdims=True)
    waiting = spreads > _ROUNDING * widest
    ranked = -np.sort(-spreads, axis=1)
    judged = np.clip(waiting.sum(axis=1, keepdims=True), 1, MOST_COLUMNS)
    narrowest, quartile = (np.take_along_axis(ranked, rank, axis=1) for rank in (judged - 1, 3 * judged // 4))
    waiting &= (widest > GROSS_FOR_ONE * narrowest) | (widest > GROSS_FOR_A_QUARTER * quartile)
    spreads, exponents = np.maximum(spreads, narrowest), np.zeros(spreads.shape, np.int8)
    while waiting.any():
        top = np.max(spreads * waiting, axis=1, keepdims=True)
        unit = waiting & (spreads * ONE_UNIT > top)
        ratio = np.divide(widest, top, out=np.ones_like(top), where=top > 0)
        exponents += unit * np.rint(np.emath.logn(BASE, ratio)).astype(np.int8)
        waiting &= ~unit
    return exponents
