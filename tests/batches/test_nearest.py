"""The nearest terms, against plain pairs."""

import numpy as np
import pytest

import wordkin


@pytest.mark.slow
def test_nearest_words_are_the_best_of_all(wordnet):
    words = sorted(set(wordnet.all_lemma_names()) - {"violin"})
    scores = wordkin.pairs(["violin"] * len(words), words, "wup")
    found = wordkin.nearest("Violins", 30, "wup", everyday=False)
    np.testing.assert_allclose([score for _, score in found], -np.sort(-scores)[:30], rtol=1e-6)
    assert all(score == pytest.approx(wordkin.similarity("violin", word, "wup")) for word, score in found)


def test_nearest_leaves_out_the_forms_of_the_query():
    assert not {"glass", "glasses"} & dict(wordkin.nearest("glasses", 60, "path", everyday=False)).keys()
    assert not {"glass", "glasses"} & dict(wordkin.nearest("glass", 60, "path", everyday=False)).keys()


@pytest.mark.slow
def test_ties_go_by_frequency_then_spelling(wordnet):
    def frequency(word):
        return sum(lemma.count() for lemma in wordnet.lemmas(word))

    synonyms = [word for word, score in wordkin.nearest("car", 20, "path", everyday=False) if score == 1]
    assert len(synonyms) == 10
    assert synonyms == sorted(synonyms, key=lambda word: (-frequency(word), word))
    assert [word for word, _ in wordkin.nearest("car", 20, "path", among=synonyms[::-1])] == synonyms


def test_nearest_answers_each_query_in_kind():
    with pytest.warns(wordkin.UnknownTermWarning):
        sense, unknown, word, adverb = wordkin.nearest(["violin.n.01", "qqq", "violin", "quickly"], 1, "path")
    assert (sense, unknown, word, adverb) == ([("bowed_stringed_instrument.n.01", 0.5)], [], [("fiddle", 1)], [])


@pytest.mark.parametrize("query", ["dog", "dogs", "Dog#n"])
def test_nearest_leaves_out_the_forms_of_a_node_without_a_label(taxonomy_of, query):
    pets = taxonomy_of([("dog", "animal"), ("cat", "animal")])
    assert [term for term, _ in pets.nearest(query, measure="path")] == ["animal", "cat"]


def test_a_list_is_never_filtered_and_the_query_wins_its_ties():
    answers = wordkin.nearest(["food", "animals", "auto"], 1, "lin", among=["animal", "beast", "car", "auto", "food"])
    assert answers == [[("food", 1)], [("animal", 1)], [("auto", 1)]]
    assert len(wordkin.nearest("German", measure="wup", among=["Kraut", "Canis familiaris"])) == 2


@pytest.mark.slow
def test_neighbours_are_everyday_words():
    from wordfreq import top_n_list, zipf_frequency

    queries = [word for word in top_n_list("en", 6000)[300::20] if word.isalpha() and word in wordkin.load()]
    found = [word for neighbours in wordkin.nearest(queries) for word, _ in neighbours]
    assert len(found) == 10 * len(queries)
    assert np.mean([word.isalpha() and zipf_frequency(word, "en") >= 2.5 for word in found]) >= 0.85


@pytest.mark.parametrize("measure", ["similar", "wup"])
def test_neighbours_come_by_well_known_senses_and_keep_their_scores(measure):
    found = dict(wordkin.nearest("dog", measure=measure))
    assert "puppy" in found
    assert not {"Canis_familiaris", "chase", "frank", "heel"} & found.keys()
    assert list(found.values()) == pytest.approx(wordkin.pairs("dog", list(found), measure))


@pytest.mark.parametrize("everyday", [True, False])
@pytest.mark.parametrize(
    ("query", "slur"),
    [("German", "kraut"), ("Italian", "wop"), ("Jew", "kike"), ("anus", "arse"), ("Irishman", "paddy")],
)
def test_slurs_and_obscenities_come_only_when_asked(query, slur, everyday):
    def offered(**options):
        return [word.lower() for word, _ in wordkin.nearest(query, 100, "path", everyday=everyday, **options)]

    assert slur not in offered()
    assert slur in offered(offensive=True)


def test_a_sense_is_not_answered_with_a_slur():
    assert "kraut.n.01" not in dict(wordkin.nearest("german.n.01", 30, "path"))
    assert "kraut.n.01" in dict(wordkin.nearest("german.n.01", 30, "path", offensive=True))
