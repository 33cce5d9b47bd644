"""One person's images, and where their voxels lie."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from wordkin.errors import WordkinError, warn, whole_number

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
        presentations: Presentations x words x voxels. A trial that is missing is all NaN.
        usable: A mask of the voxels that models use: those finite and varying.
        grid: Where the voxels lie, if that is known.
        regions: The name of each voxel's region, or "", if they are known.
        columns: The voxels' names, if they came from a table.
    """

    name: str
    presentations: np.ndarray = field(repr=False)
    usable: np.ndarray = field(repr=False)
    grid: Grid | None = field(default=None, repr=False)
    regions: np.ndarray | None = field(default=None, repr=False)
    columns: list[str] | None = field(default=None, repr=False)

    @property
    def recorded(self) -> np.ndarray:
        """Presentations x words: a mask of the trials that there are."""
        return ~np.isnan(self.presentations[:, :, self.usable.argmax()])

    @property
    def seen(self) -> np.ndarray:
        """The positions of the words that have an image."""
        return np.flatnonzero(self.recorded.any(axis=0))

    @property
    def usual_trials(self) -> int:
        """How many trials most words have."""
        return int(np.median(self.recorded.sum(axis=0)[self.seen]) + 0.5)

    @property
    def data(self) -> np.ndarray:
        """Presentations x seen words x usable voxels. The mean of a word's other trials stands for a missing one."""
        data = self.presentations if self.usable.all() else self.presentations[:, :, self.usable]
        if self.recorded.all():
            return data
        data = data[:, self.seen]
        return np.where(np.isnan(data), np.nanmean(data, axis=0), data)

    def spread(self, values: np.ndarray) -> np.ndarray:
        """Values for all the voxels, with NaN for those that are not usable.

        Args:
            values: For the usable voxels, along the last axis.
        """
        whole = np.full((*values.shape[:-1], len(self.usable)), np.nan)
        whole[..., self.usable] = values
        return whole

    def voxels_to_choose(self, wanted: VoxelCount, quietly: bool = False) -> int | None:
        """How many voxels to choose by stability, or None if all are to be used.

        Args:
            wanted: How many were asked for; `all` or None for all.
            quietly: Give no notice if that many cannot be chosen.
        """
        if wanted in (None, "all"):
            return None
        count = whole_number("voxels, unless it is 'all',", wanted)
        if count < FEWEST_VOXELS:
            raise WordkinError(f"correlating images takes at least {FEWEST_VOXELS} voxels, not {count}")
        present = np.count_nonzero(self.usable)
        if count < present and self.usual_trials > 1:
            return count
        if count > present and not quietly:
            warn(f"{self.name} has {present:,} usable voxels, fewer than the {count:,} asked for; using them all")
        if count < present and not quietly:
            warn(f"{self.name} has no repeated presentations to choose voxels by; using all {present:,}")
        return None


def rearranged(person: Participant, rows: np.ndarray) -> Participant:
    """With the words at these positions, and missing trials for a position of -1."""
    if np.array_equal(rows, np.arange(person.presentations.shape[1])):
        return person
    return replace(person, presentations=taken(person.presentations.swapaxes(0, 1), rows).swapaxes(0, 1))


def taken(values: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """`values[rows]`, with NaN for a row of -1."""
    chosen = values[rows]
    if (rows < 0).any():
        chosen = chosen.astype(np.result_type(chosen, np.float32), copy=False)
        chosen[rows < 0] = np.nan
    return chosen


def checked_participant(name: str, array: np.ndarray, words: int) -> Participant:
    """From words x voxels, or presentations x words x voxels. An image without any number is a missing trial."""
    if array.dtype.kind not in "fiu" or array.ndim not in (2, 3) or array.shape[-2] != words or not array.size:
        raise WordkinError(
            f"{name} must hold numbers as words x voxels or presentations x words x voxels, for {words:,} words; "
            f"it is {array.dtype} of shape {array.shape}"
        )
    array = array.reshape(-1, *array.shape[-2:])
    finite = (array < np.float64(LARGEST_VALUE)) & (array > np.float64(-LARGEST_VALUE))
    missing = ~finite.any(axis=2, keepdims=True)
    if missing.any():
        array = np.where(missing, np.nan, array)
    complete = np.asarray((finite | missing).all(axis=(0, 1)))
    firsts = np.take_along_axis(array, missing.argmin(axis=1, keepdims=True), axis=1)
    varying = ((array != firsts) & finite).any(axis=(0, 1))
    for kind, dropped in ("NaN or infinite", ~complete), ("constant", complete & ~varying):
        if dropped.any():
            warn(f"{name}: left out {np.count_nonzero(dropped):,} of {len(dropped):,} voxels as {kind}")
    if np.count_nonzero(complete & varying) < FEWEST_VOXELS:
        raise WordkinError(f"{name} has fewer than {FEWEST_VOXELS} voxels that are neither constant nor NaN")
    return Participant(name, array, complete & varying)
