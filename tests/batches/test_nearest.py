"""The nearest terms, against plain pairs."""

import numpy as np
import pytest

import wordkin


@pytest.mark.slow
def test_nearest_words_are_the_best_of_all(wordnet):
    words = sorted(set(wordnet.all_lemma_names()) - {"violin"})
    scores = wordkin.pairs(["violin"] * len(words), words, "wup")
    found = wordkin.nearest("Violins", 30, "wup")
    np.testing.assert_allclose([score for _, score in found], -np.sort(-scores)[:30], rtol=1e-6)
    assert all(score == pytest.approx(wordkin.similarity("violin", word, "wup")) for word, score in found)


def test_nearest_leaves_out_the_forms_of_the_query():
    assert not {"glass", "glasses"} & dict(wordkin.nearest("glasses", 60, "path")).keys()
    assert not {"glass", "glasses"} & dict(wordkin.nearest("glass", 60, "path")).keys()


@pytest.mark.slow
def test_ties_go_by_frequency_then_spelling(wordnet):
    def frequency(word):
        return sum(lemma.count() for lemma in wordnet.lemmas(word))

    synonyms = [word for word, score in wordkin.nearest("car", 20, "path") if score == 1]
    assert len(synonyms) == 10
    assert synonyms == sorted(synonyms, key=lambda word: (-frequency(word), word))
    assert [word for word, _ in wordkin.nearest("car", 20, "path", among=[*synonyms[::-1], "cars"])] == synonyms


def test_nearest_answers_each_query_in_kind():
    with pytest.warns(wordkin.UnknownTermWarning):
        sense, unknown, word, adverb = wordkin.nearest(["violin.n.01", "qqq", "violin", "quickly"], 1, "path")
    assert (sense, unknown, word, adverb) == ([("bowed_stringed_instrument.n.01", 0.5)], [], [("fiddle", 1)], [])


@pytest.mark.parametrize("query", ["dog", "dogs", "Dog#n"])
@pytest.mark.parametrize("among", [None, ["dog", "dogs", "animal", "cat"]])
def test_nearest_leaves_out_the_forms_of_a_node_without_a_label(taxonomy_of, query, among):
    pets = taxonomy_of([("dog", "animal"), ("cat", "animal")])
    assert [term for term, _ in pets.nearest(query, measure="path", among=among)] == ["animal", "cat"]
