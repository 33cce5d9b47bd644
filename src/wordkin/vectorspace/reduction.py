"""Finds the few directions that hold most of a large matrix."""

from typing import Any

import numpy as np

_NEGLIGIBLE = 1e-12


def leading_directions(matrix: Any, count: int, rounds: int = 2) -> np.ndarray:
    """Up to `count` orthonormal columns that hold most of the rows of a sparse matrix, by seeded subspace iteration."""
    basis = np.random.default_rng(0).standard_normal((matrix.shape[1], min(count, matrix.shape[1])), np.float32)
    for _ in range(rounds):
        basis = _orthonormal(matrix.T @ _orthonormal(matrix @ basis))
    return basis


def evened(matrix: Any, basis: np.ndarray, power: float) -> np.ndarray:
    """The basis turned and scaled so that the singular values of `matrix @ basis` are raised to a power."""
    return basis @ _rescaling(matrix @ basis, power)


def _orthonormal(columns: np.ndarray) -> np.ndarray:
    return columns @ _rescaling(columns, 0)


def _rescaling(columns: np.ndarray, power: float) -> np.ndarray:
    """What raises the columns' singular values to a power. Their small Gram matrix is far quicker than QR or SVD."""
    squares, directions = np.linalg.eigh(columns.T.astype(np.float64) @ columns)
    kept = squares > _NEGLIGIBLE * squares.max(initial=0)
    return (directions[:, kept] / np.sqrt(squares[kept]) ** (1 - power)).astype(columns.dtype)
