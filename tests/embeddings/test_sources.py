import gzip
import json
import os
import pickle
import shutil
import sys

import numpy as np
import pytest

import wordkin
from wordkin import WordkinError
from wordkin.embeddings.embedding import open_embedding
from wordkin.embeddings.onnx import OnnxModel

WORDS = ["dog", "cat", "Paris", "hot_dog", "café", "3"]
VECTORS = np.random.default_rng(0).normal(size=(len(WORDS), 5)).astype(np.float32)


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


@pytest.fixture(scope="module")
def keyed():
    vectors = pytest.importorskip("gensim.models").KeyedVectors(5)
    vectors.add_vectors(WORDS, VECTORS)
    return vectors


@pytest.mark.parametrize("zipped", [False, True])
@pytest.mark.parametrize("layout", [{}, {"binary": True}, {"write_header": False}], ids=["word2vec", "binary", "glove"])
def test_files_that_gensim_writes(keyed, tmp_path, layout, zipped):
    path = tmp_path / "vectors"
    keyed.save_word2vec_format(str(path), **layout)
    if zipped:
        path.write_bytes(gzip.compress(path.read_bytes()))
    found = open_embedding(path).vectors([*WORDS, "hot dog", "paris", "DOG", "xyzzy", ""])
    np.testing.assert_allclose(found[:-2], unit(VECTORS[[0, 1, 2, 3, 4, 5, 3, 2, 0]]), atol=2e-3)
    assert np.isnan(found[-2:]).all()


def test_a_fasttext_model_gives_gensim_s_vectors_for_new_words_too(tmp_path):
    models = pytest.importorskip("gensim.models")
    model = models.FastText([WORDS] * 5, vector_size=8, min_count=1, bucket=200, min_n=2, max_n=4, workers=1, epochs=1)
    models.fasttext.save_facebook_model(model, str(tmp_path / "model.bin"))
    words = ["dog", "café", "doggés"]
    np.testing.assert_allclose(open_embedding(tmp_path / "model.bin").vectors(words), unit(model.wv[words]), atol=3e-3)


def test_mappings_and_phrases(keyed):
    for mapping in keyed, dict(zip(WORDS, VECTORS.tolist(), strict=True)):
        dog, phrase, half_known = open_embedding(mapping).vectors(["dog", "The dog, and a cat!", "dog xyzzy"])
        np.testing.assert_allclose(
            [dog, phrase], unit(np.array([VECTORS[0], unit(VECTORS[:2]).sum(axis=0)])), atol=2e-3
        )
        assert np.isnan(half_known).all()


def test_a_glove_word_may_hold_spaces(write):
    found = open_embedding(write("glove.txt", "dog 1 0\r\n. . . 0 2\r\n\r\n")).vectors(["dog", ". . ."])
    assert found.tolist() == [[1, 0], [0, 1]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("dog 0.1 0.2\ncat 0.1\n", "'cat' does not hold 2 numbers"),
        ("dog 0.1 0.2\ncat 0.1 0.2 0.3\n", "'cat' does not hold 2 numbers"),
        ("3 2\ndog 0.1 0.2\n", "promises 3 words"),
        ("dog 0.1 nan\n", "NaN"),
        ("word1,word2\ndog,cat\n", "not a file of word vectors"),
        ("a dog barks\n", "not a file of word vectors"),
        (b"2 2\ndog \x00\x00\x80?\x00\x00", "damaged"),
        ("", "not a file of word vectors"),
    ],
)
def test_a_faulty_file_is_refused(write, content, message):
    with pytest.raises(WordkinError, match=message):
        wordkin.load(embedding=write("vectors.txt", content))


class Ragged:
    def encode(self, texts):
        return [[1.0] * len(text) for text in texts]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"dog": [1, 2], "cat": [1, 2, 3]}, "differ in length"),
        ({"dog": "hound"}, "not a vector"),
        ({}, "must map words"),
        (Ragged(), "differ in length"),
        ("missing/vectors.txt", "no embedding at"),
        ("MiniLM", "no embedding at"),
        (42, "an embedding is"),
    ],
)
def test_other_mistakes(given, message):
    with pytest.raises(WordkinError, match=message):
        wordkin.load(embedding=given).similarity("dog", "mouse", "embedding")


def test_a_folder_without_a_model_and_a_missing_extra(tmp_path, monkeypatch):
    with pytest.raises(WordkinError, match=r"no onnx/model\.onnx"):
        wordkin.load(embedding=tmp_path)
    monkeypatch.setitem(sys.modules, "huggingface_hub", None)
    with pytest.raises(WordkinError, match=r"wordkin\[embeddings\]"):
        wordkin.load(embedding="some/model")


def test_a_model_that_the_hub_does_not_give(monkeypatch):
    def refuse(name, **more):
        raise OSError("404 Client Error\nmore")

    monkeypatch.setattr(pytest.importorskip("huggingface_hub"), "snapshot_download", refuse)
    with pytest.raises(WordkinError, match=r"did not give it: 404 Client Error$"):
        wordkin.load(embedding="some/model")


def test_minilm_gives_its_published_cosines(minilm):
    """The example in the documentation of sentence-transformers."""
    texts = ["The weather is lovely today.", "It's so sunny outside!", "He drove to the stadium."]
    np.testing.assert_allclose(minilm.matrix(texts, measure="embedding")[0], [1, 0.6660, 0.1046], atol=1e-3)


def test_a_folder_s_own_pooling_and_length_are_honoured(minilm_folder, tmp_path):
    shutil.copytree(minilm_folder, tmp_path, copy_function=os.symlink, dirs_exist_ok=True)
    texts = ["a big dog", "a big dog ran away"]
    plain = OnnxModel(tmp_path, "copy").encode(texts)
    (tmp_path / "sentence_bert_config.json").write_text(json.dumps({"max_seq_length": 5}))
    np.testing.assert_allclose(OnnxModel(tmp_path, "copy").encode(texts), plain[[0, 0]], atol=1e-5)
    (tmp_path / "1_Pooling").mkdir()
    (tmp_path / "1_Pooling" / "config.json").write_text(
        json.dumps({"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": True})
    )
    first, mean = OnnxModel(tmp_path, "copy").encode(texts[:1]).reshape(2, -1)
    np.testing.assert_allclose(mean, plain[0], atol=1e-5)
    assert unit(first) @ unit(mean) < 0.9
    (tmp_path / "modules.json").write_text(
        json.dumps([{"type": "sentence_transformers.models.Dense", "path": "2_Dense"}])
    )
    with pytest.raises(WordkinError, match="'Dense' outside"):
        OnnxModel(tmp_path, "copy").encode(texts)


def test_what_was_encoded_is_kept_and_survives_damage(minilm_folder, tmp_path, monkeypatch):
    monkeypatch.setenv("WORDKIN_CACHE", str(tmp_path))
    texts = [f"secret number {k}" for k in range(40)]
    embedding = open_embedding(minilm_folder)
    first = embedding.vectors(texts)
    [store] = tmp_path.glob("encodings/*")
    content = store.read_bytes()
    assert b"secret" not in content
    with monkeypatch.context() as patch:
        patch.delattr(OnnxModel, "encode")
        np.testing.assert_array_equal(open_embedding(minilm_folder).vectors(texts), first)
    for place in 0, 4200, len(content) // 2:
        store.write_bytes(content[:place] + b"\x55" * 2000 + content[place + 2000 :])
        np.testing.assert_allclose(embedding.vectors(texts), first, atol=1e-3)


def test_a_lexicon_with_a_file_pickles_small_and_sees_a_change(write):
    path = write("vectors.txt", "dog 1 0\ncat 1 1\n")
    stored = pickle.dumps(wordkin.load(embedding=path))
    assert len(stored) < 500
    assert pickle.loads(stored).similarity("dog", "cat", "embedding") == pytest.approx(0.5**0.5, abs=1e-3)
    path.write_text("dog 1 0\ncat -1 0\n")
    assert wordkin.load(embedding=path).similarity("dog", "cat", "embedding") == -1
