"""Scores rows against columns: all at once, block by block, or keeping only the best cells."""

from collections.abc import Iterator

import numpy as np

from wordkin import ragged
from wordkin.lexicon.terms import Terms
from wordkin.parallel import in_chunks
from wordkin.progress import progress
from wordkin.scoring.plan import Plan

_BLOCK_CELLS = 1 << 24


class Grid:
    def __init__(self, plan: Plan, cols: Terms, rows: Terms) -> None:
        """`rows` need only resemble those that will be scored."""
        self.scorer, self.threads, self.cols = plan.scorer, plan.options.threads, cols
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

    def blocks(self, rows: Terms) -> Iterator[np.ndarray]:
        height = max(1, _BLOCK_CELLS // max(len(self.cols), 1))
        if self._fast and self._fast.blas:
            height = max(height, min(4 * height, 2 * self._fast.rows_at_once))
        with progress("Scoring", len(rows), " rows") as advance:
            for start in range(0, len(rows), height):
                block = self.scores(rows[start : start + height])
                advance(len(block))
                yield block


def best_cells(block: np.ndarray, k: int | None, threshold: float | None) -> tuple[np.ndarray, np.ndarray]:
    """(row, column) of each row's `k` best defined cells from `threshold` up, best first; ties go to the left."""
    floor = np.full(len(block), -np.inf if threshold is None else threshold, np.float32)
    if k is not None and k < block.shape[1]:
        ordered = np.fmax(block, -np.inf)
        ordered.partition(-k, axis=1)
        floor = np.maximum(floor, ordered[:, -k])
    row, column = np.divmod(np.flatnonzero(block >= floor[:, None]), max(block.shape[1], 1))
    if k is None:
        return row, column
    order = np.lexsort((-block[row, column], row))
    kept = order[np.arange(len(row)) - ragged.starts_by(row, len(block))[row] < k]
    return row[kept], column[kept]
