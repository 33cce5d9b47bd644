"""Correlations between vectors of distances, for many resamples of the words at once.

A resample holds each pair of words some number of times: its *weight*. So the distances are sorted only once, and a
resample's ranks follow from a running sum of the weights in that order. The innermost axis is the resample.
"""

from typing import Literal, NamedTuple, get_args

import numpy as np

from wordkin.brain.distances import known_mean
from wordkin.brain.model.folds import word_pairs
from wordkin.runtime import costs
from wordkin.runtime.jit import Kernel
from wordkin.runtime.parallel import in_chunks

MethodName = Literal["rho-a", "spearman", "pearson"]
METHODS = get_args(MethodName)
_CELLS_AT_ONCE = 150_000  # pairs x resamples, so that they stay in the processor's cache
_FEWEST_AT_ONCE = 8
_NOTHING_LEFT = 1e-6  # of a vector's variance, once the nuisance models are taken out


class _Sorted(NamedTuple):
    values: np.ndarray  # standardised, with 0 for unknown
    order: np.ndarray
    ends: np.ndarray  # of the runs of equal values, in that order

    @classmethod
    def of(cls, values: np.ndarray) -> "_Sorted":
        order = np.argsort(values)
        ends = np.append(np.flatnonzero(np.diff(values[order])) + 1, len(values))
        return cls(
            np.nan_to_num(_standardised(values)).astype(np.float32), order.astype(np.int32), ends.astype(np.int32)
        )


def correlations(
    data: np.ndarray, models: np.ndarray, nuisance: np.ndarray, method: str, counts: np.ndarray, threads: int | None = 1
) -> np.ndarray:
    """Resamples x participants x models. The first three are rows of pairs, and `counts` is resamples x words.

    A participant's unknown pairs, which are NaN, are left out of all the vectors that they are compared with.
    """
    regressors = list(map(_Sorted.of, [*nuisance, *models]))
    people = list(map(_Sorted.of, data))
    alike: dict[bytes, list[int]] = {}
    for row, unknown in enumerate(np.isnan(data)):
        alike.setdefault(unknown.tobytes(), []).append(row)
    first, second = word_pairs(counts.shape[1]).T
    seconds = costs.ARITHMETIC_CELL * len(counts) * len(first) * (len(people) + len(regressors))

    def work(part: slice) -> np.ndarray:
        drawn = np.ascontiguousarray(counts[part].T, np.float32)
        found = np.empty((drawn.shape[1], len(people), len(models)))
        for rows in alike.values():
            weights = drawn[first]
            weights *= drawn[second]
            weights[np.isnan(data[rows[0]])] = 0
            products = _products([people[row] for row in rows], regressors, weights, method, seconds)
            found[:, rows] = _from_products(products, len(nuisance), method, weights.sum(axis=0))
        return found

    step = max(_FEWEST_AT_ONCE, _CELLS_AT_ONCE // len(first) // _FEWEST_AT_ONCE * _FEWEST_AT_ONCE)
    return np.concatenate(in_chunks(work, len(counts), step, threads, " resamples"))


def noise_ceiling(data: np.ndarray, nuisance: np.ndarray, method: str, words: int) -> tuple[float, float]:
    """The participants' mean correlation with the mean of the others, and with the mean of all (Nili et al. 2014)."""
    known = ~np.isnan(data)
    if method == "pearson":
        scores = np.array(list(map(_standardised, data)))
    else:
        weights = known.astype(np.float32)[:, :, None]
        ranks = [_scores(_Sorted.of(row), each, method, 0)[:, 0] for row, each in zip(data, weights, strict=True)]
        pairs = known.sum(axis=1, keepdims=True)
        scores = np.where(known, np.array(ranks, float) * (pairs.max() / pairs), np.nan)
    bounds = []
    for row, own in enumerate(data):
        others = known_mean(np.delete(scores, row, axis=0))
        shared = np.where(np.isnan(others), np.nan, own)[None]
        bounds.append(
            correlations(shared, np.array([others, known_mean(scores)]), nuisance, method, np.ones((1, words)))
        )
    lower, upper = known_mean(np.reshape(bounds, (-1, 2))).tolist()
    return lower, upper


def _standardised(values: np.ndarray) -> np.ndarray:
    centred = values - known_mean(values)
    return centred / (np.sqrt(known_mean(centred**2)) or 1)


def _scores(
    vector: _Sorted, weights: np.ndarray, method: str, seconds: float, out: np.ndarray | None = None
) -> np.ndarray:
    """Pairs x resamples: the values or their ranks, less their mean in that resample."""
    out = np.empty_like(weights) if out is None else out
    if method == "pearson":
        return np.subtract(
            vector.values[:, None], vector.values @ weights / np.maximum(weights.sum(axis=0), 1), out=out
        )
    scratch = np.zeros((2, weights.shape[1]), np.float32)
    _RANKS(seconds or costs.ARITHMETIC_CELL * out.size, vector.order, vector.ends, weights, scratch, out)
    return out


def _products(
    people: list[_Sorted], regressors: list[_Sorted], weights: np.ndarray, method: str, seconds: float
) -> np.ndarray:
    """Resamples x participants x vectors x vectors: weighted inner products of the regressors, then the participant."""
    last = len(regressors)
    scores = np.empty((last + 1, *weights.shape), np.float32)
    products = np.zeros((len(people), last + 1, last + 1, weights.shape[1]))

    def fill(row: int, vector: _Sorted, out: np.ndarray) -> None:
        _scores(vector, weights, method, seconds, scores[row])
        _PRODUCTS(seconds, weights, scores[row], scores[: row + 1], out[row])

    for row, vector in enumerate(regressors):
        fill(row, vector, products[0])
    products[1:] = products[0]
    for vector, own in zip(people, products, strict=True):
        fill(last, vector, own)
    lower = np.moveaxis(products, -1, 0)
    return lower + np.tril(lower, -1).swapaxes(-1, -2)


def _from_products(products: np.ndarray, nuisances: int, method: str, pairs: np.ndarray) -> np.ndarray:
    """Resamples x participants x models, with NaN where a correlation is undefined."""
    before = np.diagonal(products, axis1=-2, axis2=-1)
    for row in range(nuisances):  # regress each out of all the vectors, unless the earlier ones already explain it
        column = products[..., row]
        left = column[..., row]
        scale = np.where(left > _NOTHING_LEFT * before[..., row], left, np.inf)
        products = products - column[..., None] * column[..., None, :] / scale[..., None, None]
    shared = products[..., -1, nuisances:-1]
    if method == "rho-a":  # ranks whose ties are broken at random always have this sum of squares
        count = pairs.astype(float)[:, None, None]
        return 12 * shared / np.where(count > 1, count**3 - count, np.nan)
    squares = np.diagonal(products, axis1=-2, axis2=-1)
    lengths = np.sqrt(np.where(squares > _NOTHING_LEFT * np.maximum(before, 1), squares, np.nan))
    return np.clip(shared / lengths[..., nuisances:-1] / lengths[..., -1:], -1, 1)


def _ranks(order: np.ndarray, ends: np.ndarray, weights: np.ndarray, scratch: np.ndarray, out: np.ndarray) -> None:
    """A tied run's rank, less the mean rank, is half of the weight below it less that above it. All are exact."""
    lanes = weights.shape[1]
    below = scratch[0]
    run = scratch[1]
    for pair in range(len(weights)):
        for lane in range(lanes):
            below[lane] -= weights[pair, lane]
    start = 0
    for group in range(len(ends)):
        for lane in range(lanes):
            run[lane] = 0
        for position in range(start, ends[group]):
            weight = weights[order[position]]
            for lane in range(lanes):
                run[lane] += weight[lane]
        for position in range(start, ends[group]):
            rank = out[order[position]]
            for lane in range(lanes):
                rank[lane] = (below[lane] + run[lane]) * np.float32(0.5)
        for lane in range(lanes):
            below[lane] += run[lane] + run[lane]
        start = ends[group]


def _weighted_products(weights: np.ndarray, own: np.ndarray, others: np.ndarray, out: np.ndarray) -> None:
    for row in range(len(others)):
        total = out[row]
        for pair in range(len(weights)):
            weight = weights[pair]
            first = own[pair]
            second = others[row, pair]
            for lane in range(len(total)):
                total[lane] += np.float64(weight[lane] * first[lane]) * second[lane]


_RANKS = Kernel(_ranks)
_PRODUCTS = Kernel(_weighted_products)
