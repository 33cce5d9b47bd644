import csv

import numpy as np
import pytest

import wordkin
from wordkin import UnknownTerm, UnknownTermWarning, WordkinError
from wordkin.cli import main


def test_the_cosine_is_the_topic_cosine():
    with pytest.warns(UnknownTermWarning, match="got no vector: 'xyzzy'"):
        car, road, unknown = vectors = wordkin.vectors(["car", "road.n.01", "xyzzy"])
    assert vectors.dtype == np.float32
    assert car @ car == pytest.approx(1, abs=1e-5)
    assert car @ road == pytest.approx(wordkin.explain("car", "road.n.01").parts["topic cosine"], abs=1e-5)
    assert np.isnan(unknown).all()
    np.testing.assert_array_equal(wordkin.vectors("car"), car)
    assert wordkin.vectors([]).shape == (0, len(car))


def test_mistakes():
    with pytest.raises(UnknownTerm):
        wordkin.vectors("xyzzy")
    with pytest.raises(WordkinError, match="have vectors"):
        wordkin.vectors(["dog"], "wup")


def test_texts():
    car, sentence, other = wordkin.vectors(["car", "We drove the old truck home.", "She plays the violin."], texts=True)
    np.testing.assert_array_equal(car, wordkin.vectors("car"))
    assert car @ sentence > car @ other + 0.1


def test_the_command_s_formats(write, tmp_path):
    terms = ["dog", "hot dog", "xyzzy", "cat.n.01", "dog"]
    listed = write("terms.txt", "\n".join(terms))
    for name in "out.npy", "out.csv", "out.vec":
        assert main(["vectors", str(listed), "-o", str(tmp_path / name)]) == 0
    expected = np.load(tmp_path / "out.npy")
    np.testing.assert_array_equal(expected[[0, 1, 3]], wordkin.vectors(["dog", "hot dog", "cat.n.01"]))
    _, *rows = csv.reader((tmp_path / "out.csv").read_text().splitlines())
    assert [row[0] for row in rows] == terms
    np.testing.assert_allclose(np.array([row[1:] for row in rows], float), expected, atol=1e-6)
    keyed = pytest.importorskip("gensim.models").KeyedVectors.load_word2vec_format(tmp_path / "out.vec")
    assert keyed.index_to_key == ["dog", "hot_dog", "cat.n.01"]
    np.testing.assert_allclose(keyed.vectors, expected[[0, 1, 3]], atol=1e-6)


def test_a_pipeline_classifies_words_and_texts():
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline

    from wordkin.sklearn import MeaningVectors

    train = ["dog", "a wild horse", "cats", "truck", "the red bus", "fast cars"]
    model = make_pipeline(MeaningVectors(), LogisticRegression()).fit(train, [0, 0, 0, 1, 1, 1])
    with pytest.warns(UnknownTermWarning):
        assert model.predict(["my old poodle", "a taxi", "xyzzy"])[:2].tolist() == [0, 1]
    assert len(model[0].get_feature_names_out()) == model[1].coef_.shape[1]
