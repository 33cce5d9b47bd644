"""Dense vectors: reducing a sparse matrix to them, and storing them as bytes.

Dot products of up to 1,024 bytes are exact in float32, so a kernel's loop and a matrix product give the same number.
"""

from typing import Any

import numpy as np


def orthonormal(columns: np.ndarray) -> np.ndarray:
    """A basis of the columns, by way of their small Gram matrix, which is far quicker than QR."""
    gram = columns.T.astype(np.float64) @ columns
    strength, directions = np.linalg.eigh(gram)
    kept = strength > 1e-12 * strength.max(initial=0)
    return columns @ (directions[:, kept] / np.sqrt(strength[kept])).astype(columns.dtype)


def leading_directions(matrix: Any, count: int, rounds: int = 2) -> np.ndarray:
    """Up to `count` orthonormal columns that hold most of the rows of a sparse matrix, by seeded subspace iteration."""
    basis = np.random.default_rng(0).standard_normal((matrix.shape[1], min(count, matrix.shape[1])), np.float32)
    for _ in range(rounds):
        basis = orthonormal(matrix.T @ orthonormal(matrix @ basis))
    return basis


def random_rotation(size: int) -> np.ndarray:
    """Spreads a vector evenly over its coordinates, so that bytes lose little of it."""
    return np.linalg.qr(np.random.default_rng(1).standard_normal((size, size)))[0].astype(np.float32)


def as_bytes(vectors: np.ndarray) -> np.ndarray:
    """Each row scaled to fill int8."""
    largest = np.abs(vectors).max(axis=1, keepdims=True, initial=1e-30)
    return np.rint(vectors / largest * 127).astype(np.int8)


def inverse_lengths(vectors: np.ndarray) -> np.ndarray:
    """0 for a row of zeros."""
    squares = np.einsum("ij,ij->i", vectors, vectors, dtype=np.float64)
    return np.divide(1, np.sqrt(squares), out=np.zeros(len(vectors)), where=squares > 0)


def dot(flat: np.ndarray, width: int, a: int, b: int) -> int:
    """In a kernel, the product of two rows of a flattened int8 matrix."""
    left, right = flat[a * width : (a + 1) * width], flat[b * width : (b + 1) * width]
    total = 0
    for k in range(len(left)):
        total += left[k] * right[k]
    return int(np.int32(total))  # which lets the compiler sum in 32 bits
