"""Against NLTK, run live on the same files."""

import random

import numpy as np
import pytest

import wordkin
from tests.nltk_oracle import nltk_counts, nltk_measure

pytestmark = pytest.mark.slow


def near(synset, draw):
    for _ in range(draw.randint(0, 3)):
        up, down = synset.hypernyms() + synset.instance_hypernyms(), synset.hyponyms() + synset.instance_hyponyms()
        synset = draw.choice(sorted(draw.choice([up or down, down or up])) or [synset])
    return synset


@pytest.fixture(scope="module", params=["n random", "n close", "v random", "v close"])
def synset_pairs(wordnet, request):
    pos, kind = request.param.split()
    draw, every = random.Random(0), list(wordnet.all_synsets(pos))
    counted = [synset for synset in every if nltk_counts()[pos].get(synset.offset())]
    left = draw.choices(every, k=500) + draw.choices(counted, k=500)
    return left, [near(synset, draw) for synset in left] if kind == "close" else left[1:] + left[:1]


@pytest.mark.parametrize("measure", ["path", "wup", "lch", "res", "lin", "jcn"])
def test_scores(synset_pairs, measure):
    def theirs(a, b):
        counts = nltk_counts()[a.pos()]
        if measure in ("res", "lin", "jcn") and not (counts.get(a.offset()) and counts.get(b.offset())):
            return np.nan
        score = 1 if measure == "lin" and a == b else nltk_measure(measure)(a, b)
        return np.nan if score == 1e300 else score

    ours = wordkin.pairs(*synset_pairs, measure, convention="nltk")
    np.testing.assert_allclose(ours, list(map(theirs, *synset_pairs)), rtol=1e-9, atol=1e-12)


def test_synsets_and_their_names(wordnet):
    synsets = list(wordnet.all_synsets())[::7]
    ids = [f"{synset.offset():08}-{synset.pos()}" for synset in synsets]
    for terms in (synsets, [synset.name() for synset in synsets], [synset.lemmas()[-1] for synset in synsets]):
        assert (wordkin.pairs(terms, ids, "vector") == 1).all()


def test_synsets_in_a_loop(wordnet):
    dog, cat = wordnet.synset("dog.n.01"), np.str_("cat")
    assert {wordkin.similarity(dog, cat, "path") for _ in range(50)} == {0.2}


def test_morphology(wordnet, pools):
    words = pools.common_words[::20]
    for form in [word + ending for word in words for ending in ("", "s", "es", "ed", "ing", "er")] + ["boss", "wolves"]:
        expected = {synset.offset() for synset in wordnet.synsets(form)}
        found = wordkin.senses(form, convention="nltk") if expected or form in wordkin.load() else []
        assert {int(sense.id[:8]) for sense in found} == expected, form
