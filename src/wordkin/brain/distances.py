"""Several participants' distances among some words."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn

import numpy as np

from wordkin.brain.participant import LARGEST_VALUE, taken
from wordkin.brain.words import FEWEST_WORDS, merged_words
from wordkin.errors import WordkinError, warn

_SLACK = 0.01  # of a matrix's range: what rounding in a file can explain


class NotImagesError(WordkinError):
    """Distances were given as recordings."""


@dataclass(frozen=True, eq=False)
class Distances:
    """Square matrices of distances, as data or as a model. Make one with `load_distances` or `from_arrays`.

    Attributes:
        words: Those of the rows and columns. They may repeat.
        participants: By name, words x words, with NaN for an unknown distance.
        categories: One for each word, if they are known.
        files: Those that they were read from.
    """

    words: list[str]
    participants: dict[str, np.ndarray] = field(repr=False)
    categories: list[str] | None = None
    files: tuple[Path, ...] = field(default=(), repr=False)

    @classmethod
    def from_arrays(
        cls, words: Sequence[str], arrays: Mapping[str, np.ndarray], categories: Sequence[str] | None = None
    ) -> Distances:
        """From one matrix a participant.

        Args:
            words: In the order of the rows.
            arrays: By the participant's name: words x words, one triangle of that, or SciPy's condensed vector.
                A matrix whose diagonal holds its largest values is of similarities, and is turned round.
            categories: One for each word.
        """
        words = [str(word).strip() for word in words]
        if categories is not None and len(categories) != len(words):
            raise WordkinError(f"there are {len(categories):,} categories for {len(words):,} words")
        if not arrays or not all(words):
            raise WordkinError("distances need at least one matrix, and a word for each of its rows")
        matrices = {name: _checked(name, np.asarray(array), len(words)) for name, array in arrays.items()}
        return cls(words, matrices, None if categories is None else list(map(str, categories)))

    def joined(self, other: Distances) -> Distances:
        """With more participants.

        Args:
            other: Of the same words, in any order. Either may lack a few.
        """
        words, categories, places = merged_words(self, other)
        matrices = {
            name: taken(taken(matrix, rows).T, rows)
            for part, rows in zip((self, other), places, strict=True)
            for name, matrix in part.participants.items()
        }
        return Distances(words, matrices, categories, self.files + other.files)


def holds_distances(array: np.ndarray) -> bool:
    """Whether the last two axes compare the words with each other. Images have no even diagonal, and no symmetry."""
    if array.dtype.kind not in "fiu" or array.ndim < 2 or not array.size:
        return False
    if not FEWEST_WORDS <= array.shape[-1] == array.shape[-2]:
        return False
    first = array.reshape(-1, *array.shape[-2:])[0].astype(float)
    first[~np.isfinite(first)] = 0
    slack = _SLACK * np.ptp(first)
    return bool(np.ptp(first.diagonal()) < slack or abs(first - first.T).max() < slack)


def refuse_distances(name: str) -> NoReturn:
    raise NotImagesError(
        f"{name} is a square matrix of distances or similarities among the words, not their images: "
        "compare it with models by 'wordkin brain rsa' (brain.rsa)"
    )


def known_mean(values: np.ndarray, axis: int = 0) -> np.ndarray:
    """The mean of what is not NaN; NaN, without a warning, where all is."""
    count = np.sum(~np.isnan(values), axis=axis)
    return np.nansum(values, axis=axis) / np.where(count > 0, count, np.nan)


def square_matrix(pairs: np.ndarray, words: int) -> np.ndarray:
    matrix = np.zeros((words, words))
    matrix[np.triu_indices(words, 1)] = pairs
    return matrix + matrix.T


def _checked(name: str, array: np.ndarray, words: int) -> np.ndarray:
    if array.dtype.kind not in "fiub" or array.shape not in ((words, words), (words * (words - 1) // 2,)):
        raise WordkinError(
            f"{name} must hold {words:,} x {words:,} numbers; it is {array.dtype} of shape {array.shape}"
        )
    upper = np.triu_indices(words, 1)
    given = np.where(abs(array.astype(float)) < LARGEST_VALUE, array, np.nan).astype(float)
    halves = given[None] if given.ndim == 1 else np.array([given[upper], given.T[upper]])
    filled = halves[np.nan_to_num(halves).any(axis=1)]  # a triangle comes with zeros or blanks in the other half
    values = known_mean(filled)
    known = values[~np.isnan(values)]
    if not len(known) or not np.ptp(known):
        raise WordkinError(f"{name} gives every pair of words the same distance, or none")
    if (abs(filled - values) > _SLACK * np.ptp(known)).any():
        warn(f"{name} is not symmetric: averaged its two halves")
    own = known_mean(given.diagonal()) if given.ndim == 2 else np.nan
    # A diagonal of zeros may only have been cleared, so it says nothing.
    if own and own > np.quantile(known, 0.9) - _SLACK * np.ptp(known) and own > known.mean():
        warn(f"{name} has its largest values on the diagonal: took it for similarities, and turned them round")
        values = known.max() - values
    return square_matrix(values, words)
