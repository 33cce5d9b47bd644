import numpy as np
import pytest
from scipy.sparse import csr_array

from wordkin.vectorspace.reduction import evening, leading_directions, localised
from wordkin.vectorspace.rows import inverse_lengths, shares, unit_rows

ROWS = np.array([[3.0, 4.0], [0.0, 0.0]])


@pytest.mark.parametrize("kind", [np.array, csr_array])
def test_scaling(kind):
    np.testing.assert_allclose(csr_array(unit_rows(kind(ROWS))).toarray(), [[0.6, 0.8], [0, 0]])
    np.testing.assert_allclose(csr_array(shares(kind(ROWS))).toarray(), [[3 / 7, 4 / 7], [0, 0]])


def test_bytes_do_not_overflow():
    assert inverse_lengths(np.full((1, 100), 127, np.int8)) == pytest.approx(1 / 1270)


def test_evening_raises_the_singular_values_to_a_power():
    matrix = np.random.default_rng(0).normal(size=(30, 6)).astype(np.float32)
    found = np.linalg.svd(matrix @ evening(matrix.T @ matrix, 0.25), compute_uv=False)
    np.testing.assert_allclose(found, np.linalg.svd(matrix, compute_uv=False) ** 0.25, rtol=1e-4)


def test_leading_directions_are_the_first_singular_vectors():
    matrix = np.random.default_rng(0).normal(size=(200, 12)).astype(np.float32) * np.float32([9, 8, 7] + [1] * 9)
    basis = leading_directions((matrix.T @ matrix).dot, 12, 3, rounds=3)
    exact = np.linalg.svd(matrix)[2][:3]
    np.testing.assert_allclose(basis @ basis.T, exact.T @ exact, atol=1e-3)


def test_localising_undoes_a_rotation_of_the_axes():
    rotation = np.linalg.qr(np.random.default_rng(0).normal(size=(3, 3)))[0]
    axes = np.eye(5)[:, [0, 2, 3]] * [3, 2, 1]
    np.testing.assert_allclose(localised(axes @ rotation), axes, atol=1e-9)
