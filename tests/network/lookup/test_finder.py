"""Forms of terms and batches, and bad input."""

import pickle
import warnings
from types import SimpleNamespace

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import wordkin
from wordkin import UnknownTerm, UnknownTermWarning, WordkinError
from wordkin.network.lookup.finder import Finder
from wordkin.network.lookup.spelling import fold, fold_all


def names(term, **options):
    return [sense.name for sense in wordkin.senses(term, **options)]


@pytest.mark.parametrize(
    "term",
    [
        "dog#n#1",
        "dog.n.01",
        "DOG.N.1",
        " dog#n#01 ",
        "n02084071",
        "02084071-n",
        "2084071n",
        "dog%1:05:00::",
        "domestic dog",
        "dog%1:05:00",
        "ENG30-02084071-n",
        "eng-30-02084071-n",
        "omw-en-02084071-n",
        "wn:02084071n",
        "Synset('dog.n.01')",
        "dog.n.01.domestic_dog",
        SimpleNamespace(text="domestic dog", pos_="NOUN"),
    ],
)
def test_ways_to_name_a_sense(term):
    assert names(term) == ["dog.n.01"]


@pytest.mark.parametrize(
    ("term", "same"),
    [
        ("Dogs", "dog"),
        ("hot  dog", "hot_dog"),
        ("ice-cream", "ice cream"),
        ("dogs#v", "dog#v"),
        ("wine glass", "wineglass"),
        ("tooth-brushes", "toothbrush"),
        ("polarbears", "polar bear"),
        ("Trashcan#n", "trash can"),
        ("mother in-law", "mother-in-law"),
        ("cell phones#n", "cellphone"),
        ("emergent%3:00:00:nascent:00", "emergent%5:00:00:nascent:00"),
        ("happy.s.04", "happy.a.04"),
        ("Café", "cafe"),
        ("o\u2019clock", "o'clock"),
    ],
)
def test_ways_to_spell_a_word(term, same):
    assert names(term) == names(same)


def test_another_spacing_never_makes_another_word():
    assert wordkin.similarity("cell phone", "cellphone", "wup") == 1
    assert not set(names("go on")) & set(names("goon"))
    assert [term for term in ("a head", "legit", "1-2", "-able") if term in wordkin.load()] == []


def test_a_lone_term_is_paired_with_each_of_a_batch():
    assert wordkin.pairs(pd.Series(["dog", "cat"]), "dog", "path").tolist() == [1, 0.2]
    assert wordkin.pairs("dog", iter(["dog", "cat"]), "path").tolist() == [1, 0.2]


def test_suggestions_are_sought_only_when_read(monkeypatch):
    with pytest.raises(UnknownTerm) as caught, monkeypatch.context() as patched:
        patched.delattr(Finder, "_near_spellings")
        wordkin.senses("violn")
    assert caught.value.suggestions[0] == "violin"
    assert caught.value.args == pickle.loads(pickle.dumps(caught.value)).args == (str(caught.value),)


@pytest.mark.parametrize(("tag", "pos"), [("NOUN", "n"), ("NNS", "n"), ("PROPN", "n"), ("VB", "v"), ("VBZ", "v")])
def test_a_taggers_tags(tag, pos):
    assert names("dog", pos=tag) == names("dog", pos=pos)


def test_pos_limits_plain_words_only():
    assert names("dog", pos="v") == names("dog", pos=["verb"]) == ["chase.v.01"]
    assert names("dog#n", pos="v") == names("dogs#n", pos="v") == names("dog", pos="n")
    assert names("dog.n.01", pos="v") == ["dog.n.01"]


@pytest.mark.parametrize(
    "batch",
    [tuple, iter, np.array, pd.Series, pd.Index, pl.Series, lambda x: pd.Series(x, dtype="category", index=[7, 3])],
)
def test_kinds_of_batch(batch):
    scores = wordkin.pairs(batch(["car", "dog"]), batch(["auto", "cat"]), "path")
    assert scores.dtype == np.float64
    assert scores.tolist() == [1, 0.2]


def test_a_mapping_gives_the_side_that_holds_words():
    for mapping in {0: "car", 1: "dog"}, {"0": "car", "1": "dog"}, {"car": 3, "dog": 1}:
        assert wordkin.pairs(mapping, ["auto", "cat"], "path").tolist() == [1, 0.2]
        assert wordkin.nearest("poodle", 1, "path", among=mapping) == [("dog", 0.5)]
    for mapping in {"n02084071": "dog"}, {1: 2}:
        with pytest.raises(WordkinError, match="keys or its values"):
            wordkin.matrix(mapping, measure="path")


def test_unknown_terms_in_a_batch_warn_once():
    left = ["dog", "qqq", None, "dog.n.99", "a\0b", float("nan"), "x" * 5000] * 5000
    with pytest.warns(UnknownTermWarning, match="5 unknown terms.*'qqq'") as caught:
        scores = wordkin.pairs(left, ["cat"] * len(left), "path")
    assert len(caught) == 1
    assert caught[0].filename == __file__
    np.testing.assert_array_equal(scores, ([0.2] + [np.nan] * 6) * 5000)


def test_empty_batches():
    assert wordkin.pairs([], []).shape == (0,)
    assert wordkin.matrix([]).shape == wordkin.matrix([], distance=True).shape == (0, 0)
    assert wordkin.matrix(["dog"], []).shape == wordkin.sparse_matrix(["dog"], [], k=1).shape == (1, 0)
    assert wordkin.nearest([]) == wordkin.nearest("dog", among=[]) == []


@pytest.mark.parametrize(
    ("term", "options", "message"),
    [
        ("violn", {}, "did you mean violin"),
        ("dog.n.99", {}, "'dog' has 7 noun senses"),
        ("dog#n#0", {}, "'dog' has 7 noun senses"),
        ("eat", {"pos": "n"}, "no noun sense"),
        ("dogs", {"exact": True}, "only as a form of 'dog'"),
        ("n00000001", {}, "not in WordNet 3.0"),
        (" ", {}, "empty"),
        ("x" * 1001, {}, "at most 1,000 characters"),
    ],
)
def test_unknown_terms(term, options, message):
    with pytest.raises(UnknownTerm, match=message) as caught:
        wordkin.similarity(term, "cat", "path", **options)
    assert pickle.loads(pickle.dumps(caught.value)).term == term


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"measure": "linn"}, "unknown measure 'linn'; choose from path"),
        ({"mesure": "lin"}, "unknown option 'mesure'"),
        ({"pos": "x"}, "pos must be"),
        ({"pos": 3}, "pos must be"),
        ({"senses": "best"}, "unknown senses rule"),
        ({"exact": "no"}, "True or False"),
        ({"ic": "missing.dat"}, "no file 'missing.dat'"),
        ({"stopwords": "missing.txt"}, "missing.txt"),
        ({"stopwords": [1]}, "list of words"),
        ({"convention": "java"}, "unknown convention"),
        ({"convention": "nltk", "measure": "lesk"}, "has no measure 'lesk'"),
        ({"depth_factor": 30}, "less than max_depth"),
        ({"max_depth": float("nan")}, "positive number"),
        ({"threads": 0}, "whole number"),
        ({"lang": "spa"}, "not loaded"),
    ],
    ids=str,
)
def test_bad_options(options, message):
    with pytest.raises((WordkinError, FileNotFoundError), match=message):
        wordkin.similarity("dog", "cat", **options)


def test_bad_batches():
    with pytest.raises(WordkinError, match="not 2 and 1"):
        wordkin.pairs(["dog", "cat"], ["cow"])
    with pytest.raises(WordkinError, match="one dimension"):
        wordkin.matrix(pd.DataFrame({"dog": ["cat"]}))
    with pytest.raises(WordkinError, match="not the list"):
        wordkin.similarity(["dog"], "cat")


@given(st.text(max_size=12) | st.from_regex(r"(dog|é|1)?[#.%-]?[nsx]?[#.]?\d{0,12}", fullmatch=True))
@example("dog")
@example("dog\0cat")
@example("\ud800")
def test_any_text_is_scored_or_unknown_alike_in_every_form(term):
    with warnings.catch_warnings(record=True, action="always") as caught:
        in_batch = wordkin.pairs([term], ["cat"], "path")[0]
    try:
        np.testing.assert_equal(wordkin.similarity(term, "cat", "path"), in_batch)
        assert not caught
    except UnknownTerm:
        assert term != "dog"
        assert caught
        assert np.isnan(in_batch)


def test_a_changed_file_is_read_again(tmp_path, taxonomy_of):
    counts = tmp_path / "counts.dat"
    for carnivores in (10, 500):
        counts.write_text(f"wnver::x\n1740n 1000000 ROOT\n2075296n {carnivores * 1000}\n")
        expected = -np.log((carnivores * 1000 + 366) / (1_000_000 + 82_115))  # smoothed by their numbers of synsets
        assert wordkin.similarity("dog.n.01", "cat.n.01", "res", ic=counts) == pytest.approx(expected)


def test_a_column_of_numbers_with_a_gap(taxonomy_of):
    tree = taxonomy_of([(2, 1), (3, 1)])
    with pytest.warns(UnknownTermWarning, match="'', '2.5'"):
        scores = tree.pairs(pd.Series([2, None, 1, 2.5]), [3] * 4, "path")
    np.testing.assert_allclose(scores, [1 / 3, np.nan, 1 / 2, np.nan])


def test_a_missing_stop_list_is_a_mistake_like_any_other():
    with pytest.raises(WordkinError, match="list of words or a file of them; english"):
        wordkin.similarity("dog", "cat", "lesk", stopwords="english")


@given(st.lists(st.text(" aB_\t", max_size=4), max_size=3))
def test_folding_many_is_folding_each(terms):
    assert fold_all(terms) == list(map(fold, terms))
