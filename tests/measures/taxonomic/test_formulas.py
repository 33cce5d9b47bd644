"""The taxonomy measures against arithmetic done by hand, and against a plain reading of the formulas."""

import math
import random
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordkin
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


def plain_scorer(links):
    parents = {node: [] for link in links for node in link}
    for child, parent in links:
        parents[child].append(parent)
    nodes, tops = list(parents), [node for node in parents if not parents[node]]
    if len(tops) > 1:
        parents |= {top: ["*"] for top in tops} | {"*": []}

    @cache
    def up(node):
        steps = {node: 0}
        for parent in parents[node]:
            for ancestor, count in up(parent).items():
                steps[ancestor] = min(steps.get(ancestor, math.inf), count + 1)
        return steps

    @cache
    def depth(node):
        return 1 + max(map(depth, parents[node]), default=0)

    below = {each: sum(each in up(node) for node in nodes) for each in parents}
    seco = {each: 1 - math.log(count) / math.log(len(nodes)) for each, count in below.items()}
    deepest = max(map(depth, nodes))

    def score(a, b):
        common = up(a).keys() & up(b).keys()
        length = min(up(a)[c] + up(b)[c] for c in common)
        m = max(common, key=lambda c: (seco[c], depth(c)))
        distance = seco[a] + seco[b] - 2 * seco[m]
        lin = 1 if a == b else 2 * seco[m] / (seco[a] + seco[b])
        c, x, y = len(common), len(up(a)) - len(common), len(up(b)) - len(common)
        return {
            "path": 1 / (length + 1),
            "wup": max(2 * depth(c) / (2 * depth(c) + up(a)[c] + up(b)[c]) for c in common),
            "lch": -math.log((length + 1) / (2 * deepest)),
            "res": seco[m],
            "lin": lin,
            "jcn": 1 - distance / 2,
            "li": 1 if a == b else math.exp(-0.2 * length) * math.tanh(0.6 * depth(m)),
            "wpath": 1 / (1 + length * 0.8 ** math.log(len(nodes) / below[m])),
            "zhou": max(0, 1 - math.log(length + 1) / (2 * math.log(2 * deepest - 1)) - distance / 4),
            "meng": lin ** (math.exp(0.08 * length) - 1),
            "his": 1 if a == b else c**0.2 / (c**0.3 + (x**0.3 + y**0.3) / 2),
        }

    return nodes, score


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


@pytest.mark.parametrize(
    ("options", "lean"),
    [({}, (12 - 6) / 14), ({"depth_factor": 16}, (12 - 16) / 16), ({"depth_factor": 2, "max_depth": 10}, 1)],
)
def test_hybrid(wordnet, options, lean):
    pair = "furnace.n.01", "stove.n.01"
    furnace, stove, artifact = (wordnet.synset(name).max_depth() for name in (*pair, "artifact.n.01"))
    assert furnace + stove - 2 * artifact == 12
    j, v = wordkin.similarity(*pair, "jcn"), wordkin.similarity(*pair, "vector")
    assert wordkin.similarity(*pair, "hybrid", **options) == pytest.approx((j + v) / 2 + lean * (v - j) / 4)


def test_hybrid_is_vector_where_jcn_is_undefined():
    assert wordkin.similarity("dog.n.01", "bark.v.04", "hybrid") == wordkin.similarity(
        "dog.n.01", "bark.v.04", "vector"
    )
