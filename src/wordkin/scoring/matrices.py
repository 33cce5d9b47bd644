"""Matrices of scores and of distances, dense and sparse."""

from collections.abc import Iterator
from numbers import Real
from typing import Any

import numpy as np

from wordkin import ragged
from wordkin.errors import TooLargeError, WordkinError, some
from wordkin.lexicon.finder import as_list, spell
from wordkin.lexicon.terms import Terms
from wordkin.parallel import in_chunks
from wordkin.scoring.grid import Grid, best_cells
from wordkin.scoring.options import whole_number
from wordkin.scoring.plan import Plan, warn_of

_ALWAYS_FITS = 1 << 29
_SLICE_CELLS = 1 << 19


class Axes:
    """The rows and columns of a matrix, looked up."""

    def __init__(self, plan: Plan, rows: Any, cols: Any) -> None:
        self.plan = plan
        self.row_terms = as_list(rows)
        self.col_terms = self.row_terms if cols is None else as_list(cols)
        self.shape = len(self.row_terms), len(self.col_terms)
        self.rows, self.unknown = plan.left.find(self.row_terms)
        self.cols: Terms = self.rows
        if cols is not None or plan.left is not plan.right:
            self.cols, unknown_cols = plan.right.find(self.col_terms)
            self.unknown += unknown_cols

    @property
    def square(self) -> bool:
        """Whether the rows and columns are the same terms."""
        return self.rows.entries is self.cols.entries and np.array_equal(self.rows.spans, self.cols.spans)

    def grid(self) -> Grid:
        return Grid(self.plan, self.cols, self.rows)

    def slices(self) -> Iterator[slice]:
        """Rows a few at a time, so that temporary arrays stay small."""
        height = max(1, _SLICE_CELLS // max(self.shape[1], 1))
        return (slice(start, start + height) for start in range(0, self.shape[0], height))


def dense(axes: Axes, distance: bool, fill: float | None, condensed: bool) -> np.ndarray:
    if fill is not None and not isinstance(fill, Real):
        raise WordkinError(f"fill must be a number, not {fill!r}")
    if condensed and not (distance and axes.square):
        raise WordkinError("a condensed matrix holds the distances within one list: set distance, and give no columns")
    height, width = axes.shape
    _check_fits(
        (6 if condensed else 4) * height * width,
        f"a {height:,} x {width:,} matrix",
        "take it in blocks (matrix_blocks, or 'wordkin matrix -o OUT.npy') or keep the best cells (sparse_matrix)",
    )
    out = axes.grid().scores(axes.rows)
    if distance:
        _to_distances(axes, out)
    if fill is not None:
        for part in axes.slices():
            np.copyto(out[part], fill, where=np.isnan(out[part]))
    elif distance:
        _refuse_undefined(axes, out)
    warn_of(axes.unknown)
    if condensed:
        return np.concatenate([out[row, row + 1 :] for row in range(height)] or [out.ravel()])
    return out


def _to_distances(axes: Axes, out: np.ndarray) -> None:
    plan = axes.plan
    bounded = plan.measure.bounded and not (plan.measure.name == "jcn" and plan.options.settings.convention)
    np.subtract(1 if bounded else np.fmax.reduce(out, axis=None, initial=0), out, out=out)
    if axes.square:
        for part in axes.slices():  # SciPy wants exact symmetry, which conventions and rounding can break
            out[part.stop :, part] = out[part, part.stop :].T
            upper = np.triu(out[part, part], 1)
            out[part, part] = upper + upper.T


def _refuse_undefined(axes: Axes, out: np.ndarray) -> None:
    by_row = np.concatenate([np.isnan(out[part]).sum(axis=1) for part in axes.slices()] or [np.zeros(0)])
    if not by_row.any():
        return
    worst = int(by_row.argmax())
    partners = [spell(axes.col_terms[col]) for col in np.flatnonzero(np.isnan(out[worst]))]
    rows = [spell(axes.row_terms[row]) for row in np.argsort(-by_row, kind="stable")[: np.count_nonzero(by_row)]]
    cause = (
        f"unknown terms: {some(dict.fromkeys(axes.unknown))}" if axes.unknown else f"{rows[0]!r} with {some(partners)}"
    )
    raise WordkinError(
        f"{by_row.sum():,} {axes.plan.measure.name} distances are undefined, in the rows of {some(rows)} ({cause});"
        " remove those terms or set fill"
    )


def blocks(axes: Axes) -> Iterator[np.ndarray]:
    warn_of(axes.unknown)
    return axes.grid().blocks(axes.rows)


def sparse(axes: Axes, k: int | None, threshold: float | None) -> Any:
    from scipy.sparse import csr_array

    if k is None and threshold is None:
        raise WordkinError("a sparse matrix needs k, a threshold or both")
    if threshold is not None and (not isinstance(threshold, Real) or threshold != threshold):
        raise WordkinError(f"threshold must be a number, not {threshold!r}")
    k = None if k is None else whole_number("k", k)
    counts, columns, scores = [np.zeros(0, np.int64)], [np.zeros(0, np.int32)], [np.zeros(0, np.float32)]
    kept = 0
    for block in blocks(axes):
        found: dict[int, tuple[np.ndarray, ...]] = {}

        def keep(part: slice, block: np.ndarray = block, found: Any = found) -> None:
            row, column = best_cells(block[part], k, threshold)
            found[part.start] = (
                np.bincount(row, minlength=len(block[part])),
                column.astype(np.int32),
                block[part][row, column],
            )

        in_chunks(keep, len(block), next(axes.slices()).stop, axes.plan.options.threads)
        for start in sorted(found):
            for pieces, piece in zip((counts, columns, scores), found[start], strict=True):
                pieces.append(piece)
            kept += len(columns[-1])
        _check_fits(16 * kept, f"a sparse matrix of over {kept:,} cells", "raise the threshold or set k")
    starts = ragged.starts_of(np.concatenate(counts)).astype(np.int32 if kept < 2**31 else np.int64)
    result = csr_array((np.concatenate(scores), np.concatenate(columns), starts), shape=axes.shape)
    result.sort_indices()
    return result


def _check_fits(size: int, what: str, remedy: str) -> None:
    if size > _ALWAYS_FITS:
        import psutil

        if size > (free := psutil.virtual_memory().available):
            raise TooLargeError(f"{what} needs {size / 1e9:,.1f} GB, and {free / 1e9:,.1f} GB is free; {remedy}")
