"""Scales the rows of a matrix, dense or sparse, to length 1. A row of zeros stays so."""

from typing import Any

import numpy as np


def inverse_lengths(rows: Any) -> np.ndarray:
    """0 for a row of zeros."""
    if not isinstance(rows, np.ndarray):
        return _inverse(np.sqrt(rows.power(2).sum(axis=1)))
    precision = rows.dtype if rows.dtype.kind == "f" else np.float64
    return _inverse(np.sqrt(np.einsum("...j,...j->...", rows, rows, dtype=precision)))


def unit_rows(rows: Any, in_place: bool = False) -> Any:
    """`in_place` spares a dense matrix of floats its copy."""
    return _scaled(rows, inverse_lengths(rows), in_place)


def shares(rows: Any) -> Any:
    """Each row as shares of its sum."""
    return _scaled(rows, _inverse(rows.sum(axis=1)))


def _inverse(values: np.ndarray) -> np.ndarray:
    return 1 / np.where(values > 0, values, np.inf)


def _scaled(rows: Any, factors: np.ndarray, in_place: bool = False) -> Any:
    if isinstance(rows, np.ndarray):
        return np.multiply(rows, factors[..., None], out=rows if in_place else None)
    from scipy.sparse import diags_array

    return diags_array(factors) @ rows
