import csv
from itertools import groupby

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordkin
from tests.network.shop import SHOP
from wordkin import UnknownTermWarning, WordkinError, explain_match, match
from wordkin.scoring.matches import explain_matches

KINDS = ["animal", "vehicle", "food"]
WORDS = [
    "poodle",
    "red",
    "lorries",
    "of",
    "the",
    "ice cream",
    "bananna",
    "xyzzy",
    "5",
    "%",
    "&",
    "cold",
    "é",
    "dog.n.01",
]
phrases = st.lists(st.sampled_from(WORDS), min_size=1, max_size=4).map(" ".join)
quietly = pytest.mark.filterwarnings("ignore::wordkin.UnknownTermWarning")


def best(item, labels):
    [(label, _)] = match(item, labels)
    return label


@pytest.mark.parametrize(
    ("item", "label"),
    [
        ("poodle", "animal"),
        ("lorries", "vehicle"),
        ("dog food", "food"),
        ("food truck", "vehicle"),
        ("a bag of apples", "food"),
        ("I drove my old truck to work", "vehicle"),
        ("dog.n.01", "animal"),
        ("n02690373", "vehicle"),
        (wordkin.senses("hot_dog.n.02")[0], "food"),
    ],
)
def test_an_item_goes_under_its_kind(item, label):
    assert best(item, KINDS) == label


def test_a_label_may_be_a_sense_and_comes_back_as_it_was_given():
    bird, machine = (wordkin.senses(name)[0] for name in ("crane.n.05", "crane.n.04"))
    assert [each[0][0] for each in match(["heron", "hoist"], [machine, bird])] == [bird, machine]


def test_an_opposite_is_no_match():
    assert [best(item, ["good", "bad"]) for item in ("awful", "excellent")] == ["bad", "good"]
    assert best("cold", ["hot", "freezing"]) == "freezing"


@pytest.mark.parametrize(
    ("item", "label", "score"),
    [
        ("FOOD", "food", 1),
        ("icecream", "Ice cream", 1),
        ("Home and garden", "Home & Garden", 1),
        ("no", "No", 1),
        ("c#", "C#", 1),
        ("glasses", "glasses", 1),
        ("animals", "animal", 0.99),
        ("leaves", "leaf", 0.99),
        ("ice-creams", "Ice cream", 0.99),
        ("smartphones", "smartphone", 0.99),
        ("anmial", "animal", 0.99),
    ],
)
def test_an_item_that_is_a_label_gets_it(item, label, score):
    labels = [
        "C++",
        "glass",
        "foliage",
        "beast",
        *KINDS,
        "Ice cream",
        "Home & Garden",
        "No",
        "C#",
        "glasses",
        "leaf",
        "smartphone",
    ]
    assert match(item, labels) == [(label, score)]


@pytest.mark.parametrize(("wrong", "right"), [("bananna", "banana"), ("vehcile", "vehicle"), ("elephnts", "elephants")])
def test_a_misspelling_is_mended_and_the_explanation_says_so(wrong, right):
    why = explain_match(f"big {wrong}", "food")
    assert why.notes == [f"Read {wrong!r} as {right!r}."]
    assert why.score == explain_match(f"big {right}", "food").score
    assert why.notes[0] in str(why)


def test_a_word_with_several_close_spellings_is_left_alone():
    assert explain_match("bxll", "toy").notes == []


def test_every_item_keeps_its_row():
    with pytest.warns(UnknownTermWarning, match="matched no label") as caught:
        found = match(["poodle", "xyzzy", None, "poodle"], KINDS, k=2)
    assert [len(each) for each in found] == [2, 0, 0, 2]
    assert found[0] == found[3]
    assert found[0] is not found[3]
    assert len(caught) == 1
    assert match([], KINDS) == []


def test_an_unknown_word_matches_itself():
    assert best("my Zorblax account", ["account", "Zorblax", "food"]) == "Zorblax"


def test_k_and_threshold():
    [(first, high), (_, low)] = match("salmon", KINDS, k=2)
    assert match("salmon", KINDS, k=3, threshold=(high + low) / 2) == [(first, high)]
    assert match("salmon", KINDS, threshold=1) == []
    assert len(match("salmon", ["fish", "fish"], k=2)) == 1


@pytest.mark.parametrize(("labels", "more"), [([], {}), ([""], {}), (KINDS, {"k": 0}), (KINDS, {"threshold": 50})])
def test_mistakes(labels, more):
    with pytest.raises(WordkinError):
        match(["dog"], labels, **more)


@quietly
@given(st.lists(phrases, min_size=1, max_size=4), st.lists(phrases, min_size=1, max_size=4, unique=True))
def test_a_score_is_bounded_explained_and_independent_of_the_rest(items, labels):
    for item, found in zip(items, match(items, labels, k=len(labels)), strict=True):
        scores = [score for _, score in found]
        assert scores == sorted(scores, reverse=True)
        assert all(0 < score <= 1 for score in scores)
        assert scores[:1] == [1] or item not in labels
        for label, score in found[:2]:
            assert explain_match(item, label).score == pytest.approx(score, abs=1e-3)


def test_the_formula_by_its_parts():
    why = explain_match("poodle", "animal")
    cosine, kind, opposite = why.parts.values()
    assert (kind > 0.3, opposite) == (True, 0)
    assert why.score == pytest.approx(cosine**0.5 + (0.98 - cosine**0.5) * 0.9 * kind, abs=1e-5)


def test_a_taxonomy(taxonomy):
    found = taxonomy(SHOP).match(["cheap laptops", "old violin"], ["instrument", "computer"])
    assert [each[0][0] for each in found] == ["computer", "instrument"]


@quietly
@pytest.mark.parametrize(("name", "item", "least"), [("protoqa", "answer", 0.62), ("products", "item", 0.30)])
def test_published_labels(shared, name, item, least):
    with (shared / "data" / "labels" / f"{name}.csv").open(encoding="utf-8") as file:
        questions = [list(rows) for _, rows in groupby(csv.DictReader(file), lambda row: row.get("question"))]
    right = []
    for rows in questions:
        asked = [row for row in rows if row[item] != row["label"]]
        found = match([row[item] for row in asked], [row["label"] for row in rows])
        right += [bool(each) and each[0][0] == row["label"] for each, row in zip(found, asked, strict=True)]
    assert np.mean(right) >= least


def test_a_batch_of_explanations_equals_each_by_itself(monkeypatch):
    monkeypatch.setattr("wordkin.scoring.matches._EXPLAINED_AT_ONCE", 4)
    items = ["ripe bananna", "Foods", "cheap", "qwzx", "my poodle", "FOOD"]
    labels = ["food", "food", "expensive", "vehicel", "animal", "food"]
    plan = wordkin.load()._plan("related", {})
    assert list(map(str, explain_matches(plan, items, labels))) == list(
        map(str, map(wordkin.explain_match, items, labels))
    )
