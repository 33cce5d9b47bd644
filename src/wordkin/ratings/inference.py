"""What the evaluations of pairs and of triplets share: their settings, unscored pairs, and the test of two measures."""

from numbers import Integral
from typing import Literal, NamedTuple, get_args

import numpy as np

from wordkin.errors import WordkinError

Unscored = Literal["median", "skip"]
UNSCORED = get_args(Unscored)
RESAMPLES = 1000
MOST_RESAMPLES = 100_000


class Comparison(NamedTuple):
    """A paired bootstrap test of the difference between two Spearman correlations, or two accuracies.

    Attributes:
        first, second: The measures' names.
        pairs: How many pairs, or triplets, counted for both.
        difference: The first's figure minus the second's.
        interval: Its 95% interval.
        p: Two-sided, and not corrected for several tests.
    """

    first: str
    second: str
    pairs: int
    difference: float
    interval: tuple[float, float]
    p: float


def with_median(scores: np.ndarray) -> np.ndarray:
    missing = np.isnan(scores)
    return scores if missing.all() else np.where(missing, np.median(scores[~missing]), scores)


def check_settings(unscored: str, resamples: int, seed: int) -> None:
    if unscored not in UNSCORED:
        raise WordkinError(f"unscored must be {' or '.join(UNSCORED)}, not {unscored!r}")
    if not isinstance(resamples, Integral) or not 0 <= resamples <= MOST_RESAMPLES:
        raise WordkinError(f"resamples must be a whole number from 0 to {MOST_RESAMPLES:,}, not {resamples!r}")
    if not isinstance(seed, Integral) or seed < 0:
        raise WordkinError(f"seed must be a whole number from 0, not {seed!r}")
