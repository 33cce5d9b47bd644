import re
from functools import cache

import numpy as np
import pytest

import wordkin
from tests.nltk_oracle import nltk_wordnet

SHAPES = {"U+|D+|H+": 0, "U+D+|U+H+|D+H+|H+D+": 1, "U+H+D+": 2}
LINKS = {
    "U": "hypernyms instance_hypernyms member_meronyms substance_meronyms part_meronyms",
    "D": "hyponyms instance_hyponyms member_holonyms substance_holonyms part_holonyms entailments causes",
    "H": "attributes similar_tos also_sees",
}


@cache
def neighbours(synset):
    found = {
        (kind, other) for kind, names in LINKS.items() for name in names.split() for other in getattr(synset, name)()
    }
    by_word = (each for lemma in synset.lemmas() for each in lemma.antonyms() + lemma.pertainyms() + lemma.also_sees())
    return found | {("H", lemma.synset()) for lemma in by_word}


@cache
def penalty(shape):
    return next((turns for pattern, turns in SHAPES.items() if re.fullmatch(pattern, shape)), None)


@cache
def plain_search(start):
    """Every walk from one end, over NLTK's links."""
    best, walks = {}, {("", start)}
    for length in range(1, 6):
        walks = {
            (shape + kind, to)
            for shape, at in walks
            for kind, to in neighbours(at)
            if penalty(shape + kind) is not None
        }
        for shape, at in walks if length > 1 else ():
            best[at] = max(best.get(at, 0), 8 - length - penalty(shape))
    for kind, other in neighbours(start):
        words = sorted((each.lemma_names()[0].lower() for each in (start, other)), key=len)
        if kind == "H" or words[0] in words[1]:
            best[other] = 16
    return best | {start: 16}


@pytest.mark.slow
def test_the_default_equals_a_plain_search_in_the_better_direction():
    wordnet, seen = nltk_wordnet(), set()
    for name in "snore.v.01", "tepid.s.01", "violin.n.01", "quickly.r.01":
        start = wordnet.synset(name)
        reached = sorted(plain_search(start), key=lambda each: (plain_search(start)[each], each.name()))
        others = [*reached[:: len(reached) // 12 + 1], *reached[-3:], wordnet.synset("igloo.n.01")]
        expected = [max(plain_search(start).get(each, 0), plain_search(each).get(start, 0)) for each in others]
        assert wordkin.pairs([start] * len(others), others, "hso").tolist() == expected
        assert wordkin.pairs(others, [start] * len(others), "hso").tolist() == expected
        seen.update(expected)
    assert seen >= {0, 2, 3, 4, 5, 6, 16}


@pytest.mark.parametrize(
    ("a", "b", "score"),
    [
        ("dog.n.01", "dog.n.01", 16),
        ("hot.a.01", "cold.a.01", 16),  # antonyms
        ("school.n.01", "private_school.n.01", 16),  # a compound and its word
        ("dog.n.01", "carnivore.n.01", 6),  # up, up
        ("dog.n.01", "wolf.n.01", 5),  # up, down
        ("dog.n.01", "cat.n.01", 3),  # up, up, down, down
        ("dog.n.01", "idea.n.01", 0),
    ],
)
@pytest.mark.parametrize("convention", [None, "perl"])
def test_by_hand(a, b, score, convention):
    assert wordkin.similarity(a, b, "hso", convention=convention) == score


@pytest.mark.parametrize("convention", [None, "perl"])
def test_a_matrix_equals_its_pairs(convention):
    words = "person city school private_school snore sleep hot cold warm temperature quickly quick entity Europe good"
    senses = [sense.name for word in words.split() for sense in wordkin.senses(word)]
    for terms in words.split(), senses:
        rows, cols = np.meshgrid(terms, terms, indexing="ij")
        expected = wordkin.pairs(rows.ravel(), cols.ravel(), "hso", convention=convention).reshape(rows.shape)
        assert np.array_equal(wordkin.matrix(terms, measure="hso", convention=convention), expected)
    assert np.array_equal(expected, expected.T) == (convention is None)


def test_explain_shows_the_walk():
    why = wordkin.explain("dog.n.01", "cat.n.01", "hso")
    assert " ".join(why.notes[:5]).split() == [
        *("dog.n.01", "up", "canine.n.02", "up", "carnivore.n.01", "down", "feline.n.01", "down", "cat.n.01")
    ]
    assert why.parts == {"links": 4, "penalty for turns": 1}
    assert "No walk" in str(wordkin.explain("dog.n.01", "idea.n.01", "hso"))


@pytest.mark.slow
def test_every_explanation_is_a_real_walk_with_its_score():
    wordnet = nltk_wordnet()
    names = [sense.name for word in ("snore", "sleep", "warm", "temperature") for sense in wordkin.senses(word)]
    scores = wordkin.matrix(names, measure="hso")
    for row, column in np.argwhere(scores > 0):
        why = wordkin.explain(names[row], names[column], "hso")
        steps = [note.split() for note in why.notes[1:-1]]
        walk = [wordnet.synset(name) for name in (why.notes[0], *(name for _, name in steps))]
        shape = "".join({"up": "U", "down": "D", "across": "H"}[direction] for direction, _ in steps)
        assert {walk[0], walk[-1]} == {wordnet.synset(names[row]), wordnet.synset(names[column])}
        assert all((kind, to) in neighbours(at) for kind, at, to in zip(shape, walk, walk[1:], strict=False))
        assert why.score in (16, 8 - len(shape) - (penalty(shape) or 0))
