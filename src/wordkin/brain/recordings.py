"""Brain images of several participants for one list of words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NoReturn

import numpy as np

from wordkin.errors import WordkinError, some, warn, whole_number
from wordkin.network.lookup.spelling import fold, fold_all

FEWEST_WORDS = 5
FEWEST_VOXELS = 3  # two give every image a correlation of 1 or -1
LARGEST_VALUE = 1e30  # beyond it, sums of products could overflow

VoxelCount = int | Literal["all"] | None


@dataclass(frozen=True, eq=False)
class Grid:
    """Where a participant's voxels lie. `indices` is voxels x 3, from 0, with -1 for a voxel whose place is unknown."""

    shape: tuple[int, ...]
    affine: np.ndarray  # from indices to millimetres
    indices: np.ndarray
    outline: np.ndarray | None = None  # the indices of the whole brain, where the voxels are only a part of it

    @property
    def placed(self) -> np.ndarray:
        return self.indices[:, 0] >= 0

    def volume(self, image: np.ndarray) -> np.ndarray:
        """One value a voxel as a three-dimensional array, with NaN elsewhere."""
        volume = np.full(self.shape, np.nan, np.float32)
        volume[tuple(self.indices[self.placed].T)] = image[self.placed]
        return volume

    def millimetres(self) -> np.ndarray:
        return np.where(self.placed[:, None], self.indices @ self.affine[:3, :3].T + self.affine[:3, 3], np.nan)


@dataclass(frozen=True, eq=False)
class Participant:
    """One person's images.

    Attributes:
        name: Such as `P1`.
        presentations: Presentations x words x voxels.
        usable: A mask of the voxels that models use: those finite and varying.
        grid: Where the voxels lie, if that is known.
    """

    name: str
    presentations: np.ndarray = field(repr=False)
    usable: np.ndarray = field(repr=False)
    grid: Grid | None = field(default=None, repr=False)

    @property
    def data(self) -> np.ndarray:
        """Presentations x words x usable voxels."""
        return self.presentations if self.usable.all() else self.presentations[:, :, self.usable]

    def spread(self, values: np.ndarray) -> np.ndarray:
        """Values for all the voxels, with NaN for those that are not usable.

        Args:
            values: For the usable voxels, along the last axis.
        """
        whole = np.full((*values.shape[:-1], len(self.usable)), np.nan)
        whole[..., self.usable] = values
        return whole

    def voxels_to_choose(self, wanted: VoxelCount) -> int | None:
        """How many voxels to choose by stability, or None if all are to be used.

        Args:
            wanted: How many were asked for; `all` or None for all.
        """
        wanted = None if wanted in (None, "all") else whole_number("voxels, unless it is 'all',", wanted)
        if wanted is not None and wanted < FEWEST_VOXELS:
            raise WordkinError(f"correlating images takes at least {FEWEST_VOXELS} voxels, not {wanted}")
        present = np.count_nonzero(self.usable)
        if wanted is None or wanted == present:
            return None
        if wanted > present:
            warn(f"{self.name} has {present:,} usable voxels, fewer than the {wanted:,} asked for; using them all")
        elif len(self.presentations) == 1:
            warn(f"{self.name} has no repeated presentations to choose voxels by; using all {present:,}")
        else:
            return wanted
        return None


@dataclass(frozen=True, eq=False)
class Recordings:
    """Several participants' images of the same words. Make one with `load_recordings`, `from_arrays` or `from_trials`.

    Attributes:
        words: In the order of every participant's images.
        participants: By name.
        categories: One for each word, if they are known.
    """

    words: list[str]
    participants: dict[str, Participant]
    categories: list[str] | None = None

    @classmethod
    def from_arrays(
        cls, words: Sequence[str], arrays: dict[str, np.ndarray], categories: Sequence[str] | None = None
    ) -> Recordings:
        """From one array a participant.

        Args:
            words: In the order of the images.
            arrays: By the participant's name: words x voxels, or presentations x words x voxels.
            categories: One for each word.
        """
        words = [str(word).strip() for word in words]
        for name, array in arrays.items():
            if holds_distances(np.asarray(array)):
                refuse_distances(name)
        if not all(words):
            raise WordkinError(f"image {words.index('') + 1:,} of {some(arrays)} has no word")
        if repeated := [word for word, times in Counter(fold_all(words)).items() if times > 1]:
            raise WordkinError(f"duplicate words in the recordings of {some(arrays)}: {some(repeated)}")
        if categories is not None and len(categories) != len(words):
            raise WordkinError(f"there are {len(categories):,} categories for {len(words):,} words")
        participants = {name: _checked(name, np.asarray(array), words) for name, array in arrays.items()}
        return cls(words, participants, None if categories is None else list(map(str, categories)))

    @classmethod
    def from_trials(
        cls,
        name: str,
        labels: Sequence[str],
        trials: np.ndarray,
        presentations: Sequence[object] | None = None,
        categories: Sequence[str] | None = None,
    ) -> Recordings:
        """From one participant's trials, in any order.

        Args:
            name: The participant's.
            labels: The word of each trial.
            trials: Trials x voxels.
            presentations: The run of each trial. By default a word's trials count in their order.
            categories: The category of each trial.
        """
        if len(labels) != len(trials) or not len(labels):
            raise WordkinError(f"{name} has {len(trials):,} images and {len(labels):,} labels")
        if holds_distances(trials):
            refuse_distances(name)
        rows: dict[str, list[int]] = {}
        for row, label in enumerate(labels):
            rows.setdefault(fold(label), []).append(row)
        if "" in rows:
            raise WordkinError(f"image {rows[''][0] + 1:,} of {name} has no word")
        usual = Counter(map(len, rows.values())).most_common(1)[0][0]
        if odd := [f"{word} x {len(its)}" for word, its in rows.items() if len(its) != usual]:
            raise WordkinError(f"{name} has duplicate or missing trials: most words have {usual}, but not {some(odd)}")
        if presentations is not None:
            for its in rows.values():
                its.sort(key=lambda row: str(presentations[row]))
        order = np.array(list(rows.values())).T
        first = order[0].tolist()
        by_word = None if categories is None else [categories[row] for row in first]
        return cls.from_arrays([labels[row] for row in first], {name: trials[order]}, by_word)

    def participant(self, name: str | None = None) -> Participant:
        """One participant.

        Args:
            name: Not needed if there is only one.
        """
        if name is None and len(self.participants) == 1:
            return next(iter(self.participants.values()))
        if name not in self.participants:
            problem = "name one participant" if name is None else f"there is no participant {name!r}"
            raise WordkinError(f"{problem}; the recordings have {some(self.participants, 12)}")
        return self.participants[name]

    def index(self, word: str) -> int:
        """The position of a word in `words`.

        Args:
            word: In any letter case.
        """
        if fold(word) not in (known := fold_all(self.words)):
            raise WordkinError(f"{word!r} is not among the recorded words")
        return known.index(fold(word))

    def with_grid(self, name: str, grid: Grid) -> Recordings:
        """With one participant's voxels placed.

        Args:
            name: The participant's.
            grid: A place for each voxel.
        """
        if len(grid.indices) != (voxels := len(self.participants[name].usable)):
            raise WordkinError(f"{name} has {voxels:,} voxels, and coordinates for {len(grid.indices):,}")
        return replace(self, participants=self.participants | {name: replace(self.participants[name], grid=grid)})

    def joined(self, other: Recordings) -> Recordings:
        """With more participants.

        Args:
            other: Of the same words, in any order.
        """
        if twice := self.participants.keys() & other.participants.keys():
            raise WordkinError(f"the participant {some(sorted(twice))} is given twice")
        ours = fold_all(self.words)
        position = {word: row for row, word in enumerate(fold_all(other.words))}
        if unshared := sorted(position.keys() ^ ours):
            names = f"{next(iter(self.participants))} and {next(iter(other.participants))}"
            raise WordkinError(f"{names} saw different words: only one of them has {some(unshared)}")
        order = [position[word] for word in ours]
        added = {name: replace(p, presentations=p.presentations[:, order]) for name, p in other.participants.items()}
        categories = self.categories or (other.categories and [other.categories[row] for row in order])
        return Recordings(self.words, self.participants | added, categories)


def holds_distances(array: np.ndarray) -> bool:
    """Whether the last two axes compare the words with each other. Images have no even diagonal, and no symmetry."""
    if array.dtype.kind not in "fiu" or array.ndim < 2 or not array.size:
        return False
    if not FEWEST_WORDS <= array.shape[-1] == array.shape[-2]:
        return False
    first = np.nan_to_num(array.reshape(-1, *array.shape[-2:])[0].astype(float), posinf=0, neginf=0)
    slack = np.ptp(first) / 100
    return bool(slack and (np.ptp(first.diagonal()) < slack or abs(first - first.T).max() < slack))


def refuse_distances(name: str) -> NoReturn:
    raise WordkinError(
        f"{name} is a square matrix of distances or similarities among the words, not their images: "
        "compare it with models by 'wordkin brain rsa' (brain.rsa)"
    )


def _checked(name: str, array: np.ndarray, words: list[str]) -> Participant:
    if array.dtype.kind not in "fiu" or array.ndim not in (2, 3) or array.shape[-2] != len(words) or not array.size:
        raise WordkinError(
            f"{name} must hold numbers as words x voxels or presentations x words x voxels, for {len(words):,} words; "
            f"it is {array.dtype} of shape {array.shape}"
        )
    array = array.reshape(-1, *array.shape[-2:])
    finite = (array < np.float64(LARGEST_VALUE)) & (array > np.float64(-LARGEST_VALUE))
    if len(empty := np.flatnonzero(~finite.any(axis=2).all(axis=0))):
        raise WordkinError(f"{name} has an image that is all NaN or infinite, for {some(words[row] for row in empty)}")
    complete = np.asarray(finite.all(axis=(0, 1)))
    varying = (array != array[:, :1]).any(axis=(0, 1))
    for kind, dropped in ("NaN or infinite", ~complete), ("constant", complete & ~varying):
        if dropped.any():
            warn(f"{name}: left out {np.count_nonzero(dropped):,} of {len(dropped):,} voxels as {kind}")
    if np.count_nonzero(complete & varying) < FEWEST_VOXELS:
        raise WordkinError(f"{name} has fewer than {FEWEST_VOXELS} voxels that are neither constant nor NaN")
    return Participant(name, array, complete & varying)
