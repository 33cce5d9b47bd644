"""Scores rows against columns: all at once, block by block, or keeping only the best cells."""

from collections.abc import Iterator

import numpy as np

from wordkin.batches.plan import Plan
from wordkin.network.lookup.terms import Terms
from wordkin.runtime import costs
from wordkin.runtime.jit import Kernel
from wordkin.runtime.parallel import in_chunks
from wordkin.runtime.progress import progress

_BLOCK_CELLS = 1 << 24


class Blocks:
    """The columns of a matrix, made ready to give the scores of any rows."""

    def __init__(self, plan: Plan, cols: Terms, rows: Terms) -> None:
        """`rows` need only resemble those that will be scored."""
        self.scorer = plan.scorer
        self.threads = plan.request.threads
        self.cols = cols
        self._fast = self.scorer.against(cols, rows) if len(rows) and len(cols) else None

    def scores(self, rows: Terms) -> np.ndarray:
        out = np.empty((len(rows), len(self.cols)), np.float32)
        if fast := self._fast:
            in_chunks(
                lambda part: fast.fill(rows[part], out[part]),
                len(rows),
                fast.rows_at_once,
                self.threads,
                " rows",
                fast.blas,
            )
        elif out.size:
            self._pair_by_pair(rows, out.reshape(-1))
        return out

    def _pair_by_pair(self, rows: Terms, cells: np.ndarray) -> None:
        def fill(part: slice) -> None:
            row, col = np.divmod(np.arange(part.start, part.stop), len(self.cols))
            scores = np.empty(len(row))
            self.scorer.pairs(rows[row], self.cols[col], scores)
            cells[part] = scores

        senses = rows.sizes().sum() * self.cols.sizes().sum() / len(cells)
        in_chunks(fill, len(cells), self.scorer.at_once(senses), self.threads, " cells")

    def stream(self, rows: Terms) -> Iterator[np.ndarray]:
        """`scores`, a block of rows at a time."""
        height = max(1, _BLOCK_CELLS // max(len(self.cols), 1))
        if self._fast and self._fast.blas:
            height = max(height, min(4 * height, 2 * self._fast.rows_at_once))
        with progress("Scoring", len(rows), " rows") as advance:
            for start in range(0, len(rows), height):
                block = self.scores(rows[start : start + height])
                advance(len(block))
                yield block


def best_cells(block: np.ndarray, k: int | None, threshold: float | None) -> tuple[np.ndarray, np.ndarray]:
    """(row, column) of the defined cells from `threshold` up; with `k`, each row's best, in order, ties leftmost."""
    floor = np.float32(-np.inf if threshold is None else threshold)
    if k is None:
        return np.divmod(np.flatnonzero(block >= floor), max(block.shape[1], 1))
    heaps = np.full((len(block), min(k, block.shape[1])), -1)
    _KEEP_BEST(costs.BEST_CELL * block.size, block.ravel(), block.shape[1], float(floor), heaps)
    row = np.nonzero(heaps >= 0)[0]
    column = heaps[heaps >= 0]
    order = np.lexsort((column, -block[row, column], row))
    return row[order], column[order]


def _worse(scores: np.ndarray, a: int, b: int) -> bool:
    """Of two columns; -1 is an empty place."""
    return b >= 0 and (a < 0 or scores[a] < scores[b] or (scores[a] == scores[b] and a > b))


def _keep_best(cells: np.ndarray, width: int, floor: float, heaps: np.ndarray) -> None:
    """Each row of `heaps` is a binary heap of columns with the worst on top."""
    for row in range(len(heaps)):
        scores = cells[row * width : (row + 1) * width]
        heap = heaps[row]
        bar = -np.inf
        for column in range(width):
            if scores[column] > bar and scores[column] >= floor:
                place = 0
                child = 1
                while child < len(heap):
                    if child + 1 < len(heap) and _worse(scores, heap[child + 1], heap[child]):
                        child += 1
                    if not _worse(scores, heap[child], column):
                        break
                    heap[place] = heap[child]
                    place = child
                    child = 2 * child + 1
                heap[place] = column
                bar = scores[heap[0]] if heap[0] >= 0 else -np.inf


_KEEP_BEST = Kernel(_keep_best)
