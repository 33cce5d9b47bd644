"""Lists of uneven lists, held as one flat array and the position at which each list starts."""

from collections.abc import Sequence
from typing import Any

import numpy as np


def starts_of(lengths: np.ndarray | Sequence[int]) -> np.ndarray:
    """Where each list starts, and lastly where they all end."""
    starts = np.zeros(len(lengths) + 1, np.int64)
    np.asarray(lengths).cumsum(out=starts[1:], dtype=np.int64)
    return starts


def starts_by(owners: np.ndarray, count: int) -> np.ndarray:
    """`starts_of` for items sorted by which of `count` lists owns them."""
    return starts_of(np.bincount(owners, minlength=count))


def joined_starts(starts: Any, more: Any) -> np.ndarray:
    """The starts of some lists followed by more."""
    return np.append(starts, starts[-1] + np.asarray(more[1:]))


def owners_of(starts: np.ndarray) -> np.ndarray:
    """For each item, the list that it is in."""
    return np.arange(len(starts) - 1).repeat(starts[1:] - starts[:-1])


def ranges(first: np.ndarray, last: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every position in the ranges `first[i]:last[i]`, as (i, position)."""
    starts = starts_of(last - first)
    owner = owners_of(starts)
    return owner, np.arange(len(owner)) + (first - starts[:-1])[owner]


def items_of(starts: np.ndarray, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every item of the chosen lists, as (index into `chosen`, position in the flat array)."""
    return ranges(starts[chosen], starts[chosen + 1])


def heads(ordered: np.ndarray) -> np.ndarray:
    """A mask of the first in each run of equal values."""
    mask = np.ones(len(ordered), bool)
    mask[1:] = ordered[1:] != ordered[:-1]
    return mask


def best_of(owners: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each run of equal owners, the position of its highest value. Ties go to the first."""
    first = np.flatnonzero(heads(owners))
    highest = np.maximum.reduceat(values, first).repeat(np.diff(first, append=len(values)))
    best = np.flatnonzero(values == highest)
    return best[heads(owners[best])]


def matches(values: np.ndarray, among: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every (i, j) for which `values[i] == among[j]`."""
    order = np.argsort(among, kind="stable")
    first = np.searchsorted(among[order], values, "left")
    last = np.searchsorted(among[order], values, "right")
    which, place = ranges(first, last)
    return which, order[place]


class Strings:
    """Texts packed into one byte array: their number, where each starts, then their lines of UTF-8."""

    def __init__(self, packed: np.ndarray) -> None:
        count = int(packed[:8].view(np.int64)[0])
        self._starts = packed[8 : 8 * (count + 2)].view(np.int64).data
        self._text = packed[8 * (count + 2) :].data

    @staticmethod
    def pack(texts: Sequence[str]) -> np.ndarray:
        lines = "".join([text.replace("\n", " ") + "\n" for text in texts])
        text = np.frombuffer(lines.encode(errors="replace"), np.uint8)
        starts = np.concatenate([[len(texts), 0], np.flatnonzero(text == ord("\n")) + 1], dtype=np.int64)
        return np.concatenate([starts.view(np.uint8), text])

    def extended(self, texts: Sequence[str]) -> np.ndarray:
        """As `pack` would give its own texts and then these."""
        more = Strings(self.pack(texts))
        starts = np.concatenate([[len(self) + len(more)], joined_starts(self._starts, more._starts)])
        return np.concatenate([starts.view(np.uint8), self._text, more._text])

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, index: int | np.integer) -> str:
        return str(self._text[self._starts[int(index)] : self._starts[int(index) + 1] - 1], "utf-8")

    def any(self) -> bool:
        return len(self._text) > len(self)

    def tolist(self) -> list[str]:
        return str(self._text, "utf-8").split("\n")[:-1]
