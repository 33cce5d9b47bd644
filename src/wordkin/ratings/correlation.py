"""Pearson's and Spearman's correlations, on the data and on bootstrap resamples of it.

A resample is a count of how often each pair was drawn, so its ranks follow from one running sum and need no sort.
"""

from collections.abc import Iterator

import numpy as np

from wordkin.runtime.progress import progress

PEARSON, SPEARMAN = range(2)
_CELLS_AT_ONCE = 1 << 16


class Ranking:
    """The order of some values, from which their ranks in any resample follow. Ties share their mean rank."""

    def __init__(self, values: np.ndarray) -> None:
        self._order = np.argsort(values)
        self._below, self._up_to = (np.searchsorted(values[self._order], values, side) for side in ("left", "right"))

    def centred(self, counts: np.ndarray) -> np.ndarray:
        """Twice each value's distance from the middle rank. `counts` has a row for each resample."""
        running = np.zeros((len(counts), counts.shape[1] + 1))
        np.cumsum(counts.take(self._order, 1), axis=1, out=running[:, 1:])
        return running.take(self._below, 1) + running.take(self._up_to, 1) - running[:, -1:]


def percentiles(values: np.ndarray) -> np.ndarray:
    """Each value's rank, from near 0 to near 100."""
    return 50 + 50 * Ranking(values).centred(np.ones((1, len(values))))[0] / max(len(values), 1)


def correlate(human: np.ndarray, scores: np.ndarray, resamples: int = 0, seed: int = 0) -> np.ndarray:
    """The correlations of each row of `scores` with `human`: shape (rows, PEARSON or SPEARMAN, 1 + resamples).

    The first of each run is for the data as they are. All rows meet the same resamples. A constant gives NaN.
    """
    size = len(human)
    result = np.full((len(scores), 2, 1 + resamples), np.nan)
    if size < 2:
        return result
    variables = [(_standardised(values), Ranking(values)) for values in (human, *scores)]
    result[..., :1] = _weighted(np.ones((1, size)), variables)
    for part, counts in resampled_counts(size, resamples, seed):
        result[..., 1:][..., part] = _weighted(counts, variables)
    return result


def resampled_counts(size: int, resamples: int, seed: int) -> Iterator[tuple[slice, np.ndarray]]:
    """Some resamples at a time, and how often each drew each item."""
    random = np.random.default_rng(seed)
    step = max(1, _CELLS_AT_ONCE // size)
    with progress("Resampling", resamples) as advance:
        for done in range(0, resamples, step):
            height = min(step, resamples - done)
            drawn = random.integers(size, size=(height, size)) + size * np.arange(height)[:, None]
            counts = np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape).astype(np.float64)
            yield slice(done, done + height), counts
            advance(height)


def _standardised(values: np.ndarray) -> np.ndarray:
    # Around the median, so that a few huge scores do not cost the rest their digits.
    centred = values - np.median(values)
    return centred / (np.abs(centred).max() or 1)


def _weighted(counts: np.ndarray, variables: list[tuple[np.ndarray, Ranking]]) -> np.ndarray:
    (x, x_ranking), *others = variables
    size = len(x)
    x_ranks = x_ranking.centred(counts)
    weighted_ranks = counts * x_ranks
    x_spread = np.vecdot(weighted_ranks, x_ranks)
    x_sum = np.vecdot(counts, x)
    x_squares = np.vecdot(counts, x * x)
    result = np.empty((len(others), 2, len(counts)))
    for row, (y, y_ranking) in enumerate(others):
        y_ranks = y_ranking.centred(counts)
        spread = x_spread * np.vecdot(counts * y_ranks, y_ranks)  # exactly 0 if either is constant
        y_sum, y_squares, products = (np.vecdot(counts, values) for values in (y, y * y, x * y))
        variance = (size * x_squares - x_sum**2) * (size * y_squares - y_sum**2)
        result[row, PEARSON] = (size * products - x_sum * y_sum) / np.sqrt(
            np.where((spread > 0) & (variance > 0), variance, np.nan)
        )
        result[row, SPEARMAN] = np.vecdot(weighted_ranks, y_ranks) / np.sqrt(np.where(spread > 0, spread, np.nan))
    return result.clip(-1, 1)


def interval(resampled: np.ndarray) -> tuple[float, float]:
    """The middle 95% of the resamples that gave a number."""
    defined = resampled[~np.isnan(resampled)]
    low, high = np.quantile(defined, [0.025, 0.975]).tolist() if len(defined) else (np.nan, np.nan)
    return low, high


def p_value(differences: np.ndarray) -> float:
    """Two-sided: twice the share of resampled differences on the less usual side of zero."""
    defined = differences[~np.isnan(differences)]
    rarer = min(np.count_nonzero(defined <= 0), np.count_nonzero(defined >= 0))
    return min(1.0, 2 * (int(rarer) + 1) / (len(defined) + 1)) if len(defined) else np.nan
