"""The taxonomy measures against arithmetic done by hand, and against a plain reading of the formulas."""

import math
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.measures.taxonomic.oracle import plain_scorer
from wordkin.measures.taxonomic.formula import Formula
from wordkin.measures.taxonomic.power import power

#        thing
#       /     \
#   animal    toy
#   /    \    /
# cat    robodog
#  |
# kitten
TINY = [
    ("animal", "thing"),
    ("toy", "thing"),
    ("cat", "animal"),
    ("kitten", "cat"),
    ("robodog", "animal"),
    ("robodog", "toy"),
]
ANIMAL = 1 - math.log(4) / math.log(6)
LIN = 2 * ANIMAL / (1 + 1)
BY_HAND = {
    "path": 1 / 4,
    "wup": 2 * 2 / (2 * 2 + 3),
    "lch": math.log(2 * 4 / 4),
    "res": ANIMAL,
    "lin": LIN,
    "jcn": 1 - (2 - 2 * ANIMAL) / 2,
    "li": math.exp(-0.2 * 3) * math.tanh(0.6 * 2),
    "wpath": 1 / (1 + 3 * 0.8 ** math.log(6 / 4)),
    "zhou": 1 - math.log(4) / (2 * math.log(7)) - (2 - 2 * ANIMAL) / 4,
    "meng": LIN ** (math.exp(0.08 * 3) - 1),
    "his": 2**0.2 / (2**0.3 + 2**0.3),
}


@pytest.mark.parametrize("measure", BY_HAND)
def test_kitten_and_robodog(taxonomy_of, measure):
    assert taxonomy_of(TINY).similarity("kitten", "robodog", measure) == pytest.approx(BY_HAND[measure], rel=1e-12)


def test_sanchez(taxonomy_of):
    # animal has 2 of the 2 leaves below it, and 2 ancestors with itself.
    assert taxonomy_of(TINY).similarity("kitten", "robodog", "res", ic="sanchez") == pytest.approx(-math.log(2 / 3))


@pytest.mark.parametrize(("seed", "roots", "most_parents"), [(0, 1, 1), (1, 1, 3), (2, 4, 2), (3, 2, 4)])
def test_random_taxonomies(taxonomy_of, seed, roots, most_parents):
    draw = random.Random(seed)
    links = [
        (f"k{node}", f"k{parent}")
        for node in range(roots, 70)
        for parent in draw.sample(range(node), draw.randint(1, min(node, most_parents)))
    ]
    draw.shuffle(links)
    lexicon, (nodes, score) = taxonomy_of(links), plain_scorer(links)
    left, right = [a for a in nodes for _ in nodes], nodes * len(nodes)
    plain = list(map(score, left, right))
    for measure in BY_HAND:
        expected = [scores[measure] for scores in plain]
        np.testing.assert_allclose(lexicon.pairs(left, right, measure), expected, atol=1e-12, err_msg=measure)
        np.testing.assert_allclose(lexicon.matrix(nodes, measure=measure).ravel(), expected, atol=1e-6, err_msg=measure)


@given(st.floats(1e-9, 1), st.floats(0, 30))
def test_power(x, y):
    assert power(x, y) == pytest.approx(x**y, rel=1e-12)


def test_a_formula_must_declare_exactly_spelt_fields():
    def decay(m, a, b, scale):
        return 1 / (1 + m.length**2)

    Formula(decay, reads=("length",))
    with pytest.raises(ValueError, match="lenght"):
        Formula(decay, reads=("lenght",))
    with pytest.raises(AttributeError, match="length"):
        Formula(decay, reads=("rank",))
