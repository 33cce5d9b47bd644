"""Weighted sums of the rows of a matrix."""

from typing import Any

import numpy as np

from wordkin.runtime import costs
from wordkin.runtime.jit import Kernel


def _add_rows(starts: np.ndarray, rows: np.ndarray, weights: np.ndarray, matrix: np.ndarray, out: np.ndarray) -> None:
    for group in range(len(out)):
        total = out[group]
        for item in range(starts[group], starts[group + 1]):
            weight = np.float32(weights[item])
            source = matrix[rows[item]]
            for k in range(len(total)):
                total[k] += weight * np.float32(source[k])


_ADD_ROWS = Kernel(_add_rows)


def weighted_sums(starts: np.ndarray, rows: np.ndarray, weights: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """For each group `starts[g] : starts[g + 1]` of weighted rows, their sum as float32."""
    out = np.zeros((len(starts) - 1, matrix.shape[1]), np.float32)
    weights = weights.astype(np.float32)
    if _ADD_ROWS.worth_compiling(costs.NUMPY_SUM * len(rows) * matrix.shape[1]):
        _ADD_ROWS(0, starts, rows.astype(np.int64), weights, matrix, out)
        return out
    for group in np.flatnonzero(np.diff(starts)).tolist():
        part = slice(starts[group], starts[group + 1])
        out[group] = np.einsum("i,ij->j", weights[part], matrix[rows[part]])
    return out


def product(matrix: Any, dense: np.ndarray) -> np.ndarray:
    """Of a CSR matrix and a dense one, both float32. When that is large, several times faster than SciPy."""
    if not _ADD_ROWS.worth_compiling(costs.NUMPY_NUMBER * matrix.nnz * dense.shape[1]):
        return matrix @ dense
    out = np.zeros((matrix.shape[0], dense.shape[1]), np.float32)
    _ADD_ROWS(0, matrix.indptr, matrix.indices, matrix.data, np.ascontiguousarray(dense), out)
    return out
