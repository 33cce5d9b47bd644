import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wordkin
from tests.sentences.test_alignment import TEXTS
from wordkin import WordkinError, WordkinWarning, text_matrix
from wordkin.sentences import matrix, word_matches


def pair_by_pair(rows, cols, measure=None, **options):
    left = [row for row in rows for _ in cols]
    return wordkin.text_similarity(left, cols * len(rows), measure, **options).reshape(len(rows), len(cols))


@settings(max_examples=20)
@given(st.lists(TEXTS, min_size=1, max_size=4), st.lists(TEXTS, min_size=1, max_size=4))
def test_agrees_with_text_similarity(rows, cols):
    assert text_matrix(rows, cols) == pytest.approx(pair_by_pair(rows, cols), abs=1e-6)
    assert (text_matrix(rows).diagonal() == 1).all()


@pytest.mark.parametrize("options", [{}, {"measure": "res"}, {"measure": "wup", "convention": "nltk", "pos": "v"}])
def test_groups_of_any_size_agree(monkeypatch, options):
    glosses = wordkin.load().network.glosses
    rows = [glosses[n] for n in range(9000, 90_000, 9000)]
    cols = rows[::2] + [glosses[n] for n in range(100, 100_000, 20_000)]
    monkeypatch.setattr(matrix, "_GROUP_TEXTS", 4)
    monkeypatch.setattr(matrix, "_GROUP_WORDS", 40)
    monkeypatch.setattr(word_matches, "_ROWS_AT_ONCE", 16)
    found = text_matrix(rows, cols, **options)
    assert found.dtype == np.float32
    assert found == pytest.approx(pair_by_pair(rows, cols, **options), abs=1e-6)


def test_empty_texts_keep_their_rows():
    with pytest.warns(WordkinWarning, match="empty text"):
        assert np.isnan(text_matrix(["a dog", "", None], ["a cat"])).ravel().tolist() == [False, True, True]
    with pytest.warns(WordkinWarning, match="empty text"):
        assert np.isnan(text_matrix([""])).all()
    with pytest.raises(WordkinError, match="undefined in the rows of ''"):
        text_matrix(["a dog", "", "a cat"], distance=True)
    assert text_matrix([], ["a dog"]).shape == (0, 1)
    assert text_matrix(["a dog"], []).shape == (1, 0)


def test_distances_by_hand():
    distances = text_matrix(["Zorblax Quuxon", "zorblax Frobnitz", "7"], distance=True)
    assert distances == pytest.approx(1 - np.array([[1, 2 / 5.5, 0], [2 / 5.5, 1, 0], [0, 0, 1]]))


def test_two_long_texts_never_hold_all_their_cells():
    words = list(dict.fromkeys(filter(str.isalpha, wordkin.load().network.words.tolist()[::7])))
    a = " ".join(words[:3000])
    b = " ".join(words[2500:5500])
    text_matrix(["a dog"], ["a cat"], "path")
    tracemalloc.start()
    why = wordkin.explain_text(a, b, "path")
    score = text_matrix([a], [b], "path").item()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert why.score == pytest.approx(score, abs=1e-6)
    assert peak < 8 * 3000 * 3000
