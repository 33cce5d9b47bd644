"""Matrices of scores and of distances, dense and sparse."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np

from wordkin.batches.blocks import Blocks, best_cells
from wordkin.batches.plan import Plan
from wordkin.errors import TooLargeError, WordkinError, some, warn_of_unknown, whole_number
from wordkin.measures import MEASURES
from wordkin.network.lookup.finder import as_list, label
from wordkin.network.lookup.terms import Terms
from wordkin.runtime import ragged
from wordkin.runtime.parallel import in_chunks

_ALWAYS_FITS = 1 << 29
_SLICE_CELLS = 1 << 19


class AnyAxes(ABC):
    """The rows and columns of a matrix, and the way to their scores."""

    unknown: list[str]
    bounded: bool  # whether scores lie in [0, 1]

    def __init__(self, plan: Plan, rows: Any, cols: Any) -> None:
        if isinstance(cols, str) and cols in MEASURES and plan.request.measure is None:  # lin and path are words too
            raise WordkinError(
                f"the second argument is the columns: write measure={cols!r}, or [{cols!r}] for the word"
            )
        self.plan = plan
        self.row_terms = as_list(rows)
        self.col_terms = self.row_terms if cols is None else as_list(cols)
        self.shape = len(self.row_terms), len(self.col_terms)

    @property
    @abstractmethod
    def square(self) -> bool:
        """Whether the rows and columns are the same."""

    @abstractmethod
    def scores(self) -> np.ndarray: ...

    @abstractmethod
    def stream(self) -> Iterator[np.ndarray]:
        """`scores`, a block of rows at a time."""

    def warn_of_gaps(self) -> None:
        warn_of_unknown(self.unknown)


class Axes(AnyAxes):
    """Terms, looked up."""

    def __init__(self, plan: Plan, rows: Any, cols: Any) -> None:
        super().__init__(plan, rows, cols)
        self.bounded = plan.bounded
        self.rows, self.unknown = plan.left.find(self.row_terms)
        self.cols: Terms = self.rows
        if cols is not None or plan.left is not plan.right:
            self.cols, unknown_cols = plan.right.find(self.col_terms)
            self.unknown += unknown_cols

    @cached_property
    def square(self) -> bool:
        if self.rows.entries is not self.cols.entries or not np.array_equal(self.rows.spans, self.cols.spans):
            return False
        return all(label(self.row_terms[n]) == label(self.col_terms[n]) for n in np.flatnonzero(~self.rows.known))

    def scores(self) -> np.ndarray:
        return self.scorer().scores(self.rows)

    def stream(self) -> Iterator[np.ndarray]:
        return self.scorer().stream(self.rows)

    def scorer(self) -> Blocks:
        return Blocks(self.plan, self.cols, self.rows)


def _slices(block: np.ndarray) -> list[slice]:
    """Rows a few at a time, so that temporary arrays stay small."""
    height = max(1, _SLICE_CELLS // max(block.shape[1], 1))
    return [slice(start, start + height) for start in range(0, len(block), height)]


def dense(axes: AnyAxes, distance: bool, fill: float | None, condensed: bool) -> np.ndarray:
    _check_number("fill", fill)
    if condensed and not (distance and axes.square):
        raise WordkinError("a condensed matrix holds the distances within one list: set distance, and give no columns")
    height, width = axes.shape
    _check_fits(
        (6 if condensed else 4) * height * width,
        f"a {height:,} x {width:,} matrix",
        "take it in blocks (matrix_blocks, or 'wordkin matrix -o OUT.npy') or keep the best cells (sparse_matrix)",
    )
    out = axes.scores()
    _finish(axes, out, 0, _top_score(axes, [out]) if distance else None, fill)
    if distance and axes.square:  # SciPy wants exact symmetry, which conventions and rounding can break
        for part in _slices(out):
            out[part.stop :, part] = out[part, part.stop :].T
            upper = np.triu(out[part, part], 1)
            out[part, part] = upper + upper.T
    axes.warn_of_gaps()
    return np.concatenate([out[row, row + 1 :] for row in range(height)] or [out.ravel()]) if condensed else out


def blocks(axes: AnyAxes, distance: bool = False, fill: float | None = None) -> Iterator[np.ndarray]:
    _check_number("fill", fill)
    top = _top_score(axes, axes.stream()) if distance else None
    if fill is not None or not distance:  # otherwise they are refused
        axes.warn_of_gaps()

    def finished() -> Iterator[np.ndarray]:
        first_row = 0
        for block in axes.stream():
            _finish(axes, block, first_row, top, fill)
            first_row += len(block)
            yield block

    return finished()


def _top_score(axes: AnyAxes, scores: Iterable[np.ndarray]) -> float:
    if axes.bounded:
        return 1.0
    return max((float(np.fmax.reduce(block, axis=None, initial=0)) for block in scores), default=0.0)


def _finish(axes: AnyAxes, block: np.ndarray, first_row: int, top: float | None, fill: float | None) -> None:
    """Turn scores into distances from `top`, if there is one, and deal with undefined cells."""
    if top is not None:
        np.subtract(top, block, out=block)
        if axes.square:
            np.fill_diagonal(block[:, first_row:], 0)
    if fill is not None:
        for part in _slices(block):
            np.copyto(block[part], fill, where=np.isnan(block[part]))
    elif top is not None and block.size and np.isnan(block.max()):
        undefined = np.concatenate([np.isnan(block[part]).sum(axis=1) for part in _slices(block)])
        # One bad term leaves a gap in every row, so blame only the rows that have more gaps than the best.
        rows = np.argsort(-undefined, kind="stable")[: np.count_nonzero(undefined > undefined.min()) or None]
        words = [label(axes.row_terms[first_row + row]) for row in rows]
        partners = [label(axes.col_terms[col]) for col in np.flatnonzero(np.isnan(block[rows[0]]))]
        cause = (
            f"unknown: {some(dict.fromkeys(axes.unknown))}" if axes.unknown else f"{words[0]!r} with {some(partners)}"
        )
        raise WordkinError(
            f"{axes.plan.measure.name} distances are undefined in the rows of {some(words)} ({cause});"
            " remove those terms or set fill"
        )


def sparse(axes: AnyAxes, k: int | None, threshold: float | None) -> Any:
    from scipy.sparse import csr_array

    if k is None and threshold is None:
        raise WordkinError("a sparse matrix needs k, a threshold or both")
    _check_number("threshold", threshold)
    if threshold != threshold:
        raise WordkinError("threshold must be a number, not NaN")
    k = None if k is None else whole_number("k", k)
    pieces = [(np.zeros(0, np.int64), np.zeros(0, np.int32), np.zeros(0, np.float32))]
    kept = 0
    for block in blocks(axes):
        found = _sift(block, k, threshold, axes.plan.request.threads)
        pieces += found
        kept += sum(len(columns) for _, columns, _ in found)
        _check_fits(16 * kept, f"a sparse matrix of over {kept:,} cells", "raise the threshold or set k")
    counts, columns, scores = map(np.concatenate, zip(*pieces, strict=True))
    starts = ragged.starts_of(counts).astype(np.int32 if kept < 2**31 else np.int64)
    result = csr_array((scores, columns, starts), shape=axes.shape)
    result.sort_indices()
    return result


def _sift(block: np.ndarray, k: int | None, threshold: float | None, threads: int | None) -> list[Any]:
    """(cells kept in each row, their columns, their scores) for successive rows."""

    def sift(part: slice) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        rows = block[part]
        row, column = best_cells(rows, k, threshold)
        return np.bincount(row, minlength=len(rows)), column.astype(np.int32), rows[row, column]

    return in_chunks(sift, len(block), _slices(block)[0].stop, threads)


def _check_number(name: str, value: object) -> None:
    if value is not None and not isinstance(value, Real):
        raise WordkinError(f"{name} must be a number, not {value!r}")


def _check_fits(size: int, what: str, remedy: str) -> None:
    if size > _ALWAYS_FITS:
        import psutil

        if size > (free := psutil.virtual_memory().available):
            raise TooLargeError(f"{what} needs {size / 1e9:,.1f} GB, and {free / 1e9:,.1f} GB is free; {remedy}")
