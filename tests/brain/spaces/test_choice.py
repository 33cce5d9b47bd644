import warnings

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import wordkin
from wordkin import WordkinError, WordkinWarning, brain
from wordkin.brain.readers.mitchell import VERBS


@pytest.fixture
def read(tmp_path):
    def read(name, text, words=("hot dog", "Null")):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return brain.features(tmp_path / name, words)

    return read


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("table.csv", "word,a,b\nnull,3,4\ncat,0,\nHot_Dog,1,-2.5\n"),
        ("table.csv", "My norms\n\nWord;a;b\nhot dog;1;-2,5\n;;\nnull;3;4\n"),
        ("table.csv", ",0,1\nhot dog,1,-2.5\nnull,3,4\n"),
        ("table.tsv", "hot dog\t1\t-2.5\nnull\t3\t4\n"),
        ("table.txt", "word a b\nhot_dog 1 -2.5\nnull 3 4\n"),
        ("glove.txt", ', 0.1 0.2\n" 0.3 0.4\nhot 9 9\nhot dog 1 -2.5e0\nnull 8 8\nNull 3 4\n'),
        ("word2vec.vec", "3 2\n</s> 0 0 \nhot_dog 1 -2.5 \nnull 3 4 \n"),
    ],
)
@pytest.mark.filterwarnings("ignore:.*skipped 'My norms'")
def test_files_are_matched_by_word(read, name, text):
    found = read(name, text)
    assert (found.name, found.values.tolist()) == (name.partition(".")[0], [[1, -2.5], [3, 4]])


def test_true_and_false_are_1_and_0(read):
    assert read("x.csv", "word,alive,edible\nhot dog,False,Yes\nnull,TRUE,no\n").values.tolist() == [[0, 1], [1, 0]]


def test_row_numbers_and_text_are_not_features(read):
    with pytest.warns(WordkinWarning, match="left out the column ('category', as text|'', which numbers the rows)"):
        found = read("frame.csv", ",word,category,a\n0,hot dog,food,0.5\n1,null,none at all,2\n")
    assert (found.columns, found.values.tolist()) == (["a"], [[0.5], [2]])


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("x.csv", "word,a\nnull,1\n", "has no row for 'hot dog'"),
        ("x.csv", "word,a\nnull,1\nhot dog,2\nhot dog,3\n", "duplicate rows for 'hot dog'"),
        ("x.csv", "word,a,b\nnull,1,NA\nhot dog,2,3\n", "missing or infinite features for 'Null'"),
        ("x.csv", "word,a\nnull,1\nhot dog,two\ncat,3\n", "'two' is not a number"),
        ("x.csv", "word,kind\nnull,big\nhot dog,small\n", "no columns of numbers"),
        ("x.txt", "hot_dog 1 2\nnull 3", "the line for 'null' does not hold 2 numbers"),
        ("x.bin", "2 2\n", "unpacked word2vec or GloVe text"),
        ("x.txt", "cat 1 2\n", "has no row for 'hot dog', 'Null'"),
        ("x.txt", 'Features for <a name="cat">cat:</a>\nsee sees (0.5),', "truncated or damaged in its section"),
    ],
)
def test_file_refusals(read, name, text, message):
    with pytest.raises(WordkinError, match=message):
        read(name, text)


PIECES = ["dog", "cat", " ", "\n", "1", "2 2", "-.5", "1e999", "nan", ",", "\t", '"', "٣", "(0.5)", "\xa0", "word"]
PAGE = 'Features for <a name="dog">\n' + "".join(f"{verb} (0.100),\n" for verb in VERBS)


@given(st.sampled_from(["", "dog 1 2\n", "1 2\n", "0 0\n", PAGE]), st.lists(st.sampled_from([*PIECES, PAGE[:20]])))
@example("dog 1 2\n", [])
@example(PAGE, [])
def test_any_text_gives_finite_features_or_a_refusal(tmp_path_factory, start, pieces):
    path = tmp_path_factory.getbasetemp() / "fuzzed.txt"
    path.write_text(start + "".join(pieces), encoding="utf-8")
    with warnings.catch_warnings(action="ignore"):
        try:
            found = brain.features(path, ["dog"])
        except WordkinError as error:
            assert pieces or "dog" not in start, "an intact file was refused"
            assert "fuzzed" in str(error)
        else:
            assert found.values.shape == (1, len(found.columns))
            assert np.isfinite(found.values).all()


def test_a_measure_compares_noun_senses_with_the_anchors():
    anchors = ["animal", "carry", "quickly"]
    scores = np.array([wordkin.similarity("bear#n", "animal", "wup"), wordkin.similarity("bear#n", "carry", "wup"), 0])
    found = brain.features("wup", ["bear", "deceive"], anchors=anchors)
    assert found.columns == anchors
    np.testing.assert_allclose(found.values, [scores / np.linalg.norm(scores), [0, 1, 0]], rtol=1e-6)
    with pytest.warns(WordkinWarning, match="against every anchor for 'slowly'"):
        assert not brain.features("lin", ["slowly"]).values.any()


def test_blends_and_unions():
    words = ["dog", "hammer"]
    jcn, lesk, blend, union = (brain.features(name, words) for name in ("jcn", "lesk", "jcn+lesk", "jcn,lesk"))
    mixed = 0.7 * jcn.values + 0.3 * lesk.values
    np.testing.assert_allclose(blend.values, mixed / np.linalg.norm(mixed, axis=1, keepdims=True))
    np.testing.assert_array_equal(union.values, np.hstack([jcn.values, lesk.values]))
    assert (union.name, union.columns[25]) == ("jcn,lesk", "lesk:see")


def test_the_wordnet_space_serves_every_part_of_speech():
    pairs = [("violin", "cello"), ("deceive", "cheated"), ("angry", "furious"), ("carefully", "cautiously")]
    left, right = (brain.features("wordnet", side).values for side in zip(*pairs, strict=True))
    assert (left @ right.T).argmax(axis=1).tolist() == [0, 1, 2, 3]
    np.testing.assert_array_equal(brain.features("wordnet", ["angry"]).values[0], left[2])
    named = brain.features("wordnet", ["bat.n.01", "bat.n.05"])
    assert named.values[:, named.columns.index("is:mammal")].astype(bool).tolist() == [True, False]


@pytest.mark.parametrize(
    ("space", "options", "message"),
    [
        ("wordnet", {}, "no features for 'zzzq'"),
        ("lin", {"anchors": ["qqqz"]}, "no features for 'zzzq', 'qqqz'"),
        ("lin", {"anchors": []}, "anchors is empty"),
        ("absent.csv", {}, "neither a file nor a feature space"),
        (np.eye(2), {}, "a feature space is a name"),
        (brain.Features("x", ["dog", "zzzq"], np.eye(3)), {}, "2 words, and values of shape"),
    ],
)
def test_space_refusals(space, options, message):
    with pytest.raises(WordkinError, match=message):
        brain.features(space, ["dog", "zzzq"], **options)


def test_features_that_a_model_cannot_use(study):
    with pytest.raises(WordkinError, match="the same features"):
        brain.evaluate(study.recordings, brain.Features("x", study.words, np.ones((15, 2))), voxels=20)
    with pytest.warns(WordkinWarning, match="anchors were not used"):
        brain.evaluate(study.recordings, study.true, anchors=["eat"], voxels=20)
