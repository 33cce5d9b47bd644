"""Chooses the most stable voxels: those whose responses to the words correlate best between presentations."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wordkin.runtime import costs, ragged
from wordkin.runtime.jit import Kernel

_CELLS_AT_ONCE = 500_000
# A presentation that keeps less than this share of its variance in a fold is constant there, and correlates 0.
_FLAT = 1e-9


class Selection(NamedTuple):
    """Every fold's voxels: the first `usual` of `voxels`, with a few added or removed."""

    voxels: np.ndarray  # every voxel that some fold uses
    usual: int
    starts: np.ndarray  # of each fold's changes
    changed: np.ndarray  # positions in `voxels`: one of the usual is removed, any other is added

    @classmethod
    def of_all(cls, voxels: int, folds: int) -> "Selection":
        return cls(np.arange(voxels), voxels, np.zeros(folds + 1, np.int64), np.zeros(0, np.int32))

    def of_folds(self, part: slice) -> "Selection":
        return self._replace(starts=self.starts[part.start : part.stop + 1])

    def among(self, folds: np.ndarray) -> "Selection":
        starts = ragged.starts_of(np.diff(self.starts)[folds])
        return self._replace(starts=starts, changed=self.changed[ragged.items_of(self.starts, folds)[1]])

    def of_fold(self, fold: int) -> np.ndarray:
        changed = self.changed[self.starts[fold] : self.starts[fold + 1]]
        return np.sort(self.voxels[np.setxor1d(np.arange(self.usual), changed)])


def most_stable(presentations: np.ndarray, count: int) -> np.ndarray:
    """The best voxels of presentations x words x voxels, judged on all the words."""
    return np.sort(np.argsort(-_stability_and_ceiling(presentations)[0], kind="stable")[:count])


def select_in_folds(presentations: np.ndarray, count: int, pairs: np.ndarray) -> Selection:
    """The best voxels without each pair of words, exactly as if each fold were worked out from scratch.

    Two words can lift a voxel only so far, so most voxels are out of reach of every fold and are never looked at.
    """
    stability, ceiling = _stability_and_ceiling(presentations)
    order = np.argsort(-stability, kind="stable")
    likely = _fold_stabilities(presentations[:, :, order[: 2 * count]], pairs)
    floor = min(np.partition(block, -count)[:, -count].min() for block in likely)
    candidates = np.concatenate([order[:count], order[count:][ceiling[order[count:]] >= floor - _FLAT]])
    changed = []
    lengths = [np.zeros(1, np.int64)]
    for block in _fold_stabilities(presentations[:, :, candidates], pairs):
        differs = np.zeros(block.shape, bool)
        np.put_along_axis(differs, np.argpartition(block, -count)[:, -count:], True, axis=1)
        differs[:, :count] ^= True
        changed.append((np.flatnonzero(differs) % len(candidates)).astype(np.int32))
        lengths.append(np.count_nonzero(differs, axis=1))
    used = np.arange(len(candidates)) < count
    used[np.concatenate(changed)] = True
    position = np.cumsum(used, dtype=np.int32) - 1
    return Selection(candidates[used], count, np.cumsum(np.concatenate(lengths)), position[np.concatenate(changed)])


def _standardised(presentations: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Responses centred and of unit length over the words, and their correlations between presentations."""
    scores = np.subtract(presentations, presentations[:, :1], dtype=float, order="C")  # constants become exactly 0
    scores -= scores.mean(axis=1, keepdims=True)
    length = np.sqrt(np.einsum("pwv,pwv->pv", scores, scores))
    scores /= np.where(length > 0, length, 1)[:, None]
    return scores, np.ascontiguousarray(np.einsum("pwv,qwv->pqv", scores, scores))


def _stability_and_ceiling(presentations: np.ndarray) -> np.ndarray:
    """Each voxel's mean correlation, and a bound on what that can become when any two words are removed."""
    repeats, words, voxels = presentations.shape
    result = np.empty((2, voxels))
    step = max(1, _CELLS_AT_ONCE // (4 * repeats * max(words, repeats)))
    for start in range(0, voxels, step):
        scores, correlations = _standardised(presentations[:, :, start : start + step])
        # Removing two words shrinks a presentation, which is then stretched back to unit length.
        most_lost = 2 * np.square(scores, out=scores).max(axis=1) * words / max(words - 2, 1)
        stretch = 1 / np.sqrt(np.maximum(1 - most_lost, _FLAT))
        stretched = np.maximum(correlations, correlations * stretch * stretch[:, None])
        own = np.trace(correlations)
        result[:, start : start + step] = correlations.sum(axis=(0, 1)) - own, stretched.sum(axis=(0, 1)) - own
    return result / (repeats * (repeats - 1))


def _fold_stabilities(presentations: np.ndarray, pairs: np.ndarray) -> Iterator[np.ndarray]:
    """Blocks of folds x voxels."""
    scores, correlations = _standardised(presentations)
    repeats, _, voxels = scores.shape
    stretch = np.empty((repeats, voxels))
    sums = np.empty((2, voxels))
    step = max(1, _CELLS_AT_ONCE // voxels)
    for start in range(0, len(pairs), step):
        block = pairs[start : start + step]
        out = np.zeros((len(block), voxels))
        _STABILITIES(costs.STABILITY_CELL * repeats**2 * out.size, scores, correlations, block, stretch, sums, out)
        yield out / (repeats * (repeats - 1))


def _stabilities(
    scores: np.ndarray,
    correlations: np.ndarray,
    pairs: np.ndarray,
    stretch: np.ndarray,
    sums: np.ndarray,
    out: np.ndarray,
) -> None:
    """Sum the correlations between different presentations, taking each pair of words out of the full products."""
    repeats, words, voxels = scores.shape
    share = 1 / (words - 2)
    first_sum = sums[0]
    second_sum = sums[1]
    for fold in range(len(pairs)):
        total = out[fold]
        for v in range(voxels):
            first_sum[v] = second_sum[v] = 0
        for p in range(repeats):
            first = scores[p, pairs[fold, 0]]
            second = scores[p, pairs[fold, 1]]
            own = correlations[p, p]
            factor = stretch[p]
            for v in range(voxels):
                left = own[v] - first[v] ** 2 - second[v] ** 2 - share * (first[v] + second[v]) ** 2
                factor[v] = (left > _FLAT) / np.sqrt(max(left, _FLAT))
                total[v] += factor[v] ** 2 * (own[v] - left)
            for v in range(voxels):
                first_sum[v] += factor[v] * first[v]
                second_sum[v] += factor[v] * second[v]
            for q in range(p):
                other = stretch[q]
                between = correlations[p, q]
                for v in range(voxels):
                    total[v] += 2 * factor[v] * other[v] * between[v]
        for v in range(voxels):
            total[v] -= first_sum[v] ** 2 + second_sum[v] ** 2 + share * (first_sum[v] + second_sum[v]) ** 2


_STABILITIES = Kernel(_stabilities)
