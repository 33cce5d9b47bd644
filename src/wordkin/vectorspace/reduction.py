"""Finds the few directions that hold most of a large matrix M, from its Gram matrix M'M."""

from collections.abc import Callable

import numpy as np
from scipy import linalg

_NEGLIGIBLE = 1e-12
_ROWS_AT_ONCE = 8192
_SMALL = 0.06  # for a coordinate of a unit vector


def leading_directions(
    times_gram: Callable[[np.ndarray], np.ndarray], size: int, count: int, rounds: int
) -> np.ndarray:
    """Up to `count` orthonormal columns of `size` numbers, by seeded subspace iteration.

    `times_gram` may overwrite the columns that it is given.
    """
    if size <= count:
        return np.eye(size, dtype=np.float32)
    basis = np.random.default_rng(0).standard_normal((size, count), np.float32)
    for _ in range(rounds):
        basis = times_gram(basis)
        gram = np.sum([gram_of(basis[row : row + _ROWS_AT_ONCE]) for row in range(0, size, _ROWS_AT_ONCE)], axis=0)
        basis = basis @ evening(gram, 0)  # far quicker than QR
    return basis


def gram_of(rows: np.ndarray) -> np.ndarray:
    """In double precision, since it holds the squares of their singular values."""
    precise = rows.astype(np.float64)
    return precise.T @ precise


def evening(gram: np.ndarray, power: float) -> np.ndarray:
    """What M must be multiplied by to raise its singular values to a power."""
    squares, directions = np.linalg.eigh(gram.astype(np.float64))
    kept = squares > _NEGLIGIBLE * squares.max(initial=0)
    return (directions[:, kept] / np.sqrt(squares[kept]) ** (1 - power)).astype(np.float32)


def localised(basis: np.ndarray) -> np.ndarray:
    """The basis turned so that each column lies near one of the original axes, which leaves most coordinates small."""
    axes = linalg.qr(basis.T, mode="r", pivoting=True)[1][: basis.shape[1]]
    return basis @ _nearest_rotation(basis[axes].T)


def sparsifying(rows: np.ndarray) -> np.ndarray:
    """A rotation that moves unit rows further into their few large coordinates."""
    return _nearest_rotation(rows.T @ (rows - rows.clip(-_SMALL, _SMALL)))


def _nearest_rotation(matrix: np.ndarray) -> np.ndarray:
    left, _, right = np.linalg.svd(matrix)
    return left @ right
