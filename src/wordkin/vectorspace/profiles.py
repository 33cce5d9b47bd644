"""A synset's *profile* has a byte for each topic: how much more time than chance a short walk from it spends there."""

from typing import Any, NamedTuple

import numpy as np

from wordkin.runtime.parallel import in_chunks
from wordkin.vectorspace.rows import shares
from wordkin.vectorspace.sums import product

_STEPS = 3
_NOTABLE_LIFT = 10.0  # a profile is linear in a topic's lift below this, and logarithmic above
_TOPICS_AT_ONCE = 32
_MOST_THREADS = 4  # more would only take more memory
ROWS_AT_ONCE = 1024


class _Tile(NamedTuple):
    """Bytes without their zeros, which are two thirds of them."""

    topics: slice
    present: np.ndarray  # a bit for each
    values: np.ndarray

    @classmethod
    def of(cls, topics: slice, cells: np.ndarray) -> "_Tile":
        present = cells > 0
        return cls(topics, np.packbits(present), cells.take(np.flatnonzero(present)))

    def unpack_into(self, rows: np.ndarray) -> None:
        target = rows[:, self.topics]
        cells = np.zeros(target.size, np.uint8)
        cells[np.flatnonzero(np.unpackbits(self.present).view(bool))] = self.values
        target[:] = cells.reshape(target.shape)


class Profiles:
    """Each is the log of the walk's *lift*, its time in a topic over the topic's share of all links.

    They are made a few topics at a time and used a few synsets at a time, so they wait in tiles.
    """

    def __init__(self, graph: Any, degree: np.ndarray, members: Any, sampled: np.ndarray) -> None:
        """`members` is synsets x topics. The profiles of the `sampled` synsets are also kept whole, as `sample`."""
        self.count, self.width = members.shape
        self.sample = np.empty((len(sampled), self.width), np.uint8)
        walk = shares(graph).tocsr().astype(np.float32)
        by_chance = members.T @ degree / degree.sum()
        scale = (1 / ((_STEPS + 1) * _NOTABLE_LIFT * by_chance)).astype(np.float32)
        home = (members * scale).tocsc()
        within_one_step = (home + walk @ home).tocsc()
        # Topics are mostly of a size, so few lifts are high enough to be cut short.
        per_unit = np.float32(255 / np.log1p(_STEPS * np.median(scale)))

        def diffuse(topics: slice) -> list[_Tile]:
            at_home = home[:, topics].tocoo()
            visits = within_one_step[:, topics].toarray(order="C")
            for _ in range(_STEPS - 1):
                visits = product(walk, visits)
                visits[at_home.row, at_home.col] += at_home.data
            np.log1p(visits, out=visits)
            visits *= per_unit
            cells = np.rint(visits, out=visits).clip(max=255, out=visits).astype(np.uint8)
            self.sample[:, topics] = cells[sampled]
            return [_Tile.of(topics, cells[row : row + ROWS_AT_ONCE]) for row in range(0, self.count, ROWS_AT_ONCE)]

        self._tiles = in_chunks(diffuse, self.width, _TOPICS_AT_ONCE, _MOST_THREADS, " topics")

    def rows(self, synsets: slice) -> np.ndarray:
        """For one of the slices of `ROWS_AT_ONCE`."""
        rows = np.empty((synsets.stop - synsets.start, self.width), np.uint8)
        for column in self._tiles:
            column[synsets.start // ROWS_AT_ONCE].unpack_into(rows)
        return rows
