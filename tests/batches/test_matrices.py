"""Distances, blocks and sparse results, against the plain matrix."""

import numpy as np
import pytest
from scipy.spatial.distance import squareform

import wordkin
from wordkin import WordkinError
from wordkin.batches import blocks


@pytest.fixture(scope="module")
def nouns(pools):
    return [f"{noun}#n" for noun in pools.common_nouns[:300]]


@pytest.mark.parametrize("options", [{"measure": "lin"}, {"measure": "res"}, {"measure": "wup", "senses": "mean"}])
def test_distances(nouns, options, monkeypatch):
    scores, distances = wordkin.matrix(nouns, **options), wordkin.matrix(nouns, distance=True, **options)
    expected = (scores.max() if options["measure"] == "res" else 1) - scores
    np.fill_diagonal(expected, 0)
    np.testing.assert_allclose(distances, expected, atol=1e-7)
    np.testing.assert_array_equal(
        wordkin.matrix(nouns, distance=True, condensed=True, **options), squareform(distances)
    )
    monkeypatch.setattr(blocks, "_BLOCK_CELLS", 20_000)
    np.testing.assert_allclose(
        np.vstack(list(wordkin.matrix_blocks(nouns, distance=True, **options))), expected, atol=1e-7
    )


def test_undefined_distances_are_refused_or_filled():
    words = ["dog", "cat", "quickly"]
    with pytest.raises(WordkinError, match="'quickly' with 'dog', 'cat'"):
        wordkin.matrix(words, measure="path", distance=True)
    filled = wordkin.matrix(words, measure="path", distance=True, fill=2)
    np.testing.assert_allclose(filled, [[0, 0.8, 2], [0.8, 0, 2], [2, 2, 0]])


def test_a_matrix_that_cannot_fit_is_refused():
    with pytest.raises(MemoryError, match=r"4,000\.0 GB.*matrix_blocks"):
        wordkin.matrix(["dog"] * 1_000_000, measure="path")


@pytest.mark.parametrize(("k", "threshold"), [(1, None), (7, None), (1000, None), (None, 0.25), (3, 0.25)])
def test_sparse(nouns, k, threshold):
    terms = [*nouns, "quickly"]
    scores = wordkin.matrix(terms, measure="path")
    expected = np.zeros_like(scores)
    for row, kept in enumerate(np.argsort(-scores, kind="stable")[:, :k]):
        expected[row, kept] = np.where(scores[row, kept] >= (threshold or 0), scores[row, kept], 0)
    found = wordkin.sparse_matrix(terms, measure="path", k=k, threshold=threshold)
    np.testing.assert_array_equal(found.toarray(), expected)


def test_a_measure_in_the_place_of_the_columns_is_refused():
    with pytest.raises(WordkinError, match="measure='path'"):
        wordkin.matrix(["way"], "path")
    assert wordkin.matrix(["way"], "path", "wup").tolist() == [[1]]


def test_different_unknown_terms_are_not_at_distance_zero():
    with pytest.warns(wordkin.UnknownTermWarning):
        distances = wordkin.matrix(["dog", "qqq"], ["dog", "zzzz"], "path", distance=True, fill=1)
    assert distances.tolist() == [[0, 1], [1, 1]]


def test_undefined_distances_blame_only_the_odd_terms():
    with pytest.raises(WordkinError, match=r"rows of 'quickly' \("):
        wordkin.matrix(["dog", "cat", "quickly"], measure="path", distance=True)


def test_a_threshold_of_nan_is_refused():
    with pytest.raises(WordkinError, match="not NaN"):
        wordkin.sparse_matrix(["dog"], measure="path", threshold=np.nan)
