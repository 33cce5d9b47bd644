import zlib

import numpy as np
import pytest
from scipy.stats import spearmanr

import wordkin
from wordkin import UnknownTerm, UnknownTermWarning, WordkinError, WordkinWarning
from wordkin.conventions import DEFAULT
from wordkin.ratings import read_ratings
from wordkin.ratings.evaluation import measure_names

TERMS = [
    "dog",
    "puppies",
    "smartphone",
    "selfie",
    "cheap",
    "expensive",
    "bank.n.01",
    "bank.n.02",
    "run#v",
    "hot dog",
] * 2


class Noise:
    def encode(self, texts):
        return [np.random.default_rng(zlib.crc32(text.encode())).normal(size=16) for text in texts]


def test_each_source_gives_what_it_knows(minilm):
    assert minilm.similarity("smartphone", "cellphone") > 0.8 > 0.2 > minilm.similarity("smartphone", "banana")
    assert minilm.similarity("cheap", "expensive") < 0.2 < 0.75 < minilm.similarity("cheap", "expensive", "embedding")
    assert minilm.similarity("bank.n.01", "bank.n.02", "related") < minilm.similarity("dog", "cat", "related") / 2


@pytest.mark.parametrize("measure", ["similar", "related", "embedding"])
def test_every_form_of_a_job_agrees(minilm, measure):
    matrix = minilm.matrix(TERMS, measure=measure)
    pairs = minilm.pairs([a for a in TERMS for _ in TERMS], TERMS * len(TERMS), measure)
    np.testing.assert_allclose(matrix.ravel(), pairs, atol=2e-5)
    np.testing.assert_allclose(matrix, matrix.T, atol=2e-5)
    assert (matrix.diagonal() == 1).all()
    for _ in range(4):  # past the point at which single calls are compiled
        np.testing.assert_allclose([minilm.similarity("dog", b, measure) for b in TERMS], matrix[0], atol=2e-5)
    found = dict(minilm.nearest("smartphone", 20, measure, among=TERMS))
    np.testing.assert_allclose([found[each] for each in TERMS], matrix[2], atol=2e-5)


def test_the_classic_measures_do_not_change(minilm):
    assert minilm.similarity("dog", "cat", "wup") == wordkin.similarity("dog", "cat", "wup")
    with pytest.raises(UnknownTerm):
        minilm.similarity("smartphone", "cat", "lin")
    with pytest.raises(WordkinError, match="--embedding"):
        wordkin.similarity("dog", "cat", "embedding")


@pytest.mark.parametrize("term", ["", "dog.n.99", "n99999999", "dog%1:99:99::"])
def test_what_is_no_word_stays_unknown(minilm, term):
    with pytest.raises(UnknownTerm):
        minilm.similarity(term, "cat")
    with pytest.warns(UnknownTermWarning):
        assert np.isnan(minilm.pairs([term], ["cat"])).all()


def test_the_option_pos_still_rules_words_out(minilm):
    with pytest.raises(UnknownTerm):
        minilm.similarity("happy", "run", pos="v")
    assert minilm.similarity("text#v", "message") > minilm.similarity("text#v", "banana")  # WordNet has only the noun


def test_an_explanation_shows_what_each_source_gave(minilm):
    why = minilm.explain("giraffe", "zoo", "related")
    parts = why.parts
    assert parts["blended cosine"] == pytest.approx(sum(weight * parts[name] for name, weight in why.weights.items()))
    assert why.score == pytest.approx(parts["closeness"] * parts["affinity"] * parts["contrast"], abs=1e-5)
    assert "alone" in str(minilm.explain("smartphone", "phone"))


def test_a_useless_embedding_does_no_harm():
    noisy = wordkin.load(embedding=Noise())
    with pytest.warns(WordkinWarning, match="agrees too little"):
        assert noisy.similarity("dog", "cat") == wordkin.similarity("dog", "cat")
    with pytest.raises(UnknownTerm):
        noisy.similarity("smartphone", "cat")
    assert noisy.match("red lorry", ["vehicle", "food"]) == wordkin.match("red lorry", ["vehicle", "food"])
    assert noisy.disambiguate("river bank loans") == wordkin.disambiguate("river bank loans")


def test_a_tiny_embedding_scores_only_what_the_lexicon_lacks():
    tiny = wordkin.load(embedding={"dog": [1, 0], "cat": [0, 1], "pupper": [1, 0.1]})
    with pytest.warns(WordkinWarning, match="too few words"):
        assert tiny.similarity("dog", "cat") == pytest.approx(wordkin.similarity("dog", "cat"))
    assert tiny.similarity("pupper", "dog") > 0.9 > 0.3 > tiny.similarity("pupper", "cat")
    assert np.isnan(tiny.similarity("pupper", "violin"))


def test_texts_labels_and_senses_listen_too(minilm):
    assert [each[0][0] for each in minilm.match(["selfie", "netflix", "my poodle"], ["photo", "movies", "animal"])] == [
        "photo",
        "movies",
        "animal",
    ]
    with_it, without = (x.disambiguate("Click the mouse to open the file.")[1] for x in (minilm, wordkin))
    assert with_it.sense.name == "mouse.n.04"
    assert with_it != without
    assert minilm.disambiguate_list(["crane", "heron"])[0].sense.name == "crane.n.05"


def test_the_forms_of_a_text_job_agree(minilm):
    texts = ["He took a selfie.", "She photographed herself.", "Stocks fell 5%.", ""]
    with pytest.warns(WordkinWarning, match="empty"):
        matrix = minilm.text_matrix(texts)
    why = minilm.explain_text(*texts[:2])
    cosine, share = why.embedding
    assert why.score == pytest.approx(share * cosine + (1 - share) * wordkin.text_similarity(*texts[:2]))
    np.testing.assert_allclose(matrix[0], [minilm.text_similarity(texts[0], each) for each in texts], atol=1e-5)
    assert matrix[0, 0] == 1 > matrix[0, 1] > wordkin.text_similarity(*texts[:2])
    assert minilm.text_similarity(*texts[:2], "embedding") == pytest.approx(
        minilm.similarity(*texts[:2], "embedding"), abs=1e-5
    )


def test_a_brain_space_and_the_list_of_all_measures(minilm):
    features = wordkin.brain.features("embedding", ["dog", "selfie"], lexicon=minilm)
    assert features.values.shape == (2, 384)
    assert measure_names("all", minilm, DEFAULT)[-1] == "embedding" not in measure_names("all", wordkin.load(), DEFAULT)


@pytest.mark.filterwarnings("ignore::wordkin.UnknownTermWarning")
def test_together_they_beat_each_alone(minilm, shared):
    men = read_ratings(shared / "data" / "ratings" / "fit" / "MEN_dataset_lemma_form.dev")[np.arange(2000) % 4 == 0]
    ways = (minilm, "related"), (minilm, "embedding"), (wordkin, "related")
    scores = [lexicon.pairs(men.left, men.right, measure) for lexicon, measure in ways]
    both, *alone = (spearmanr(each, men.human, nan_policy="omit")[0] for each in scores)
    assert both > max(alone) + 0.02


def test_joined_vectors(minilm):
    joined = minilm.vectors(["dog", "cat", "smartphone"])
    own = wordkin.vectors(["dog", "cat"])
    why = minilm.explain("dog", "cat").parts
    assert joined.shape == (3, own.shape[1] + 384)
    np.testing.assert_allclose(np.linalg.norm(joined, axis=1), 1, atol=1e-5)
    assert joined[0] @ joined[1] == pytest.approx(0.6 * why["topic cosine"] + 0.4 * why["embedding cosine"], abs=1e-4)


def test_the_vectors_in_memory_are_bounded_and_those_dropped_come_back_the_same(monkeypatch):
    monkeypatch.setattr("wordkin.measures.blended.blend._MOST_BYTES_KEPT", 20 * 8 * 4)
    vectors = np.random.default_rng(0).normal(size=(200, 8))
    words = [f"word{each}" for each in range(200)]
    lexicon = wordkin.load(embedding=dict(zip(words, vectors, strict=True)))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    for start in [*range(0, 190, 5), 0]:
        part = slice(start, start + 10)
        found = lexicon.pairs(words[part], words[0], "embedding")
        np.testing.assert_allclose(found, vectors[part] @ vectors[0], atol=2e-3)
        assert lexicon._plan("embedding", {}).blend._rows <= 20


def test_a_taxonomy_without_definitions_listens_in_match(minilm_folder, write):
    shop = wordkin.load(write("shop.csv", "child,parent\npets,shop\ntools,shop\n"), embedding=minilm_folder)
    assert [each[0][0] for each in shop.match(["hamster", "screwdriver"], ["pets", "tools"])] == ["pets", "tools"]
