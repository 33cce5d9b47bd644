"""Vectors stored as bytes, and their dot products.

Dot products of up to 1,024 bytes are exact in float32, so a kernel's loop and a matrix product give the same number.
"""

import numpy as np

from wordkin.runtime import costs
from wordkin.runtime.cache import frozen
from wordkin.runtime.jit import Kernel
from wordkin.vectorspace.rows import inverse_lengths

_ROWS_WORTH_A_PRODUCT = 4
_COLUMNS_AT_ONCE = 2048
_COARSE_LENGTH = 72  # the most that lets a wheel hold WordNet's topic vectors
_COARSE_WIDTH = 768  # narrower vectors are those of small lexicons, which have room for all that a byte holds


def random_rotation(size: int) -> np.ndarray:
    """Spreads a vector evenly over its coordinates, so that bytes lose little of it."""
    return np.linalg.qr(np.random.default_rng(1).standard_normal((size, size)))[0].astype(np.float32)


def as_bytes(vectors: np.ndarray) -> np.ndarray:
    """Each row scaled to fill int8."""
    largest = np.abs(vectors).max(axis=1, keepdims=True, initial=1e-30)
    return np.rint(vectors / largest * 127).astype(np.int8)


def as_coarse_bytes(vectors: np.ndarray) -> np.ndarray:
    """Each row scaled to one modest length, so that most of its bytes are near 0 and compress well."""
    length = _COARSE_LENGTH if vectors.shape[1] >= _COARSE_WIDTH else 127
    return np.rint(vectors * (length * inverse_lengths(vectors))[:, None]).astype(np.int8)


def dot(left: np.ndarray, right: np.ndarray) -> int:
    """In a kernel, the product of two byte vectors."""
    total = 0
    for k in range(len(left)):
        total += int(left[k]) * int(right[k])
    return int(np.int32(total))  # which lets the compiler sum in 32 bits


def dot_of_rows(flat: np.ndarray, width: int, a: int, b: int) -> int:
    """The same for two rows of a flattened matrix."""
    return dot(flat[a * width : (a + 1) * width], flat[b * width : (b + 1) * width])


def _dot_products(rows: np.ndarray, columns: np.ndarray, out: np.ndarray) -> None:
    for column in range(len(columns)):
        for row in range(len(rows)):
            out[row, column] = dot(rows[row], columns[column])


_DOT_PRODUCTS = Kernel(_dot_products)


def dot_products(rows: np.ndarray, columns: np.ndarray, out: np.ndarray) -> None:
    """Of byte vectors. For a few rows, turning the columns into floats would cost more than the products."""
    if len(rows) < _ROWS_WORTH_A_PRODUCT:
        _DOT_PRODUCTS(costs.PRODUCT_NUMBER * len(rows) * columns.size, rows, columns, out)
        return
    floats = rows.astype(np.float32)
    for start in range(0, len(columns), _COLUMNS_AT_ONCE):
        part = slice(start, start + _COLUMNS_AT_ONCE)
        np.matmul(floats, columns[part].astype(np.float32).T, out=out[:, part])


def _paired_products(flat: np.ndarray, width: int, a: np.ndarray, b: np.ndarray, out: np.ndarray) -> None:
    for pair in range(len(out)):
        out[pair] = dot_of_rows(flat, width, a[pair], b[pair])


_PAIRED_PRODUCTS = Kernel(_paired_products)


def paired_cosines(vectors: np.ndarray, scales: np.ndarray, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Of the rows `a` with the rows `b`. `scales` are the rows' inverse lengths."""
    out = np.empty(len(a))
    if _PAIRED_PRODUCTS.worth_compiling(costs.NUMPY_NUMBER * vectors.shape[1] * len(a)):
        _PAIRED_PRODUCTS(0, frozen(vectors.ravel()), vectors.shape[1], a.astype(np.int32), b.astype(np.int32), out)
    else:
        for start in range(0, len(a), _COLUMNS_AT_ONCE):
            part = slice(start, start + _COLUMNS_AT_ONCE)
            out[part] = np.einsum("ij,ij->i", vectors[a[part]], vectors[b[part]], dtype=np.int32)
    return out * (scales[a] * scales[b])
