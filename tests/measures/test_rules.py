"""What holds for every measure."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordkin
from wordkin.measures import MEASURES
from wordkin.measures.rules import RULES

pytestmark = pytest.mark.filterwarnings("ignore::wordkin.UnknownTermWarning")

UNBOUNDED = {"lch", "res", "lesk", "hso"}
ANY_POS = {"lesk", "vector", "vector_pairs", "hso", "hybrid", "similar", "related"}
NAMES = wordkin.load().network.names
senses = st.integers(0, len(NAMES) - 1).map(NAMES.__getitem__)


@pytest.fixture(scope="module")
def mixed(pools):
    """Enough terms of every kind for a matrix to take its fast path."""
    every_pos = [NAMES[index] for index in range(0, len(NAMES), 4000)]
    return [
        *pools.common_words[300:330],
        *every_pos,
        "entity.n.01",
        "quickly",
        "Dogs",
        "dog#v",
        "qqq",
        "",
        "dog",
        "dog",
    ]


@pytest.mark.parametrize("measure", MEASURES)
@given(a=senses, b=senses)
def test_symmetric_finite_and_bounded(measure, a, b):
    score = wordkin.similarity(a, b, measure)
    np.testing.assert_equal(score, wordkin.similarity(b, a, measure))
    defined = measure in ANY_POS or (a.split(".")[-2] == b.split(".")[-2] in "nv")
    assert np.isfinite(score) if defined else np.isnan(score)
    assert not (score < 0 or (score > 1 and measure not in UNBOUNDED))


@pytest.mark.parametrize("measure", sorted(MEASURES.keys() - UNBOUNDED))
def test_every_sense_scores_one_with_itself(measure):
    names = [name for name in NAMES.tolist() if measure in ANY_POS or name.split(".")[-2] in "nv"]
    assert (wordkin.pairs(names, names, measure) == 1).all()
    assert (wordkin.matrix(names[::900], measure=measure).diagonal() == 1).all()


@pytest.mark.parametrize(
    ("measure", "options"),
    [(measure, {}) for measure in MEASURES]
    + [(measure, {"senses": rule}) for measure in ("wup", "hybrid", "similar") for rule in RULES]
    + [(measure, {"convention": tool}) for measure in ("wup", "res", "jcn") for tool in ("perl", "nltk")]
    + [("lin", {"ic": "sanchez", "pos": "v"}), ("lin", {"ic": "semcor", "exact": True})],
    ids=str,
)
def test_all_forms_agree(mixed, measure, options):
    scores = wordkin.pairs([a for a in mixed for _ in mixed], mixed * len(mixed), measure, **options)
    scores = scores.reshape(len(mixed), -1)
    if "convention" not in options:
        np.testing.assert_array_equal(scores, scores.T)
    np.testing.assert_allclose(wordkin.matrix(mixed, measure=measure, **options), scores, rtol=1e-6, atol=1e-7)
    np.testing.assert_allclose(wordkin.matrix(mixed[:1], mixed, measure, **options), scores[:1], rtol=1e-6)
    row = mixed.index("dog#v")
    for column in np.flatnonzero(np.isfinite(scores[row]))[:3]:
        assert wordkin.similarity("dog#v", mixed[column], measure, **options) == scores[row, column]
        assert wordkin.explain("dog#v", mixed[column], measure, **options).score == scores[row, column]
    for term, score in wordkin.nearest("dog#v", 5, measure, mixed, **options):
        assert score == pytest.approx(scores[row, mixed.index(term)], rel=1e-6)


@pytest.mark.slow
@pytest.mark.parametrize(("a", "b"), [("bank", "shore"), ("eat", "drink"), ("running", "light")])
def test_sense_rules(wordnet, a, b):
    def counts(word):
        return [sense.count + 1 for sense in wordkin.senses(word)]

    grid = np.array([[wordkin.similarity(x.name, y.name, "wup") for y in wordkin.senses(b)] for x in wordkin.senses(a)])
    scores, weights = grid[np.isfinite(grid)], np.outer(counts(a), counts(b))[np.isfinite(grid)]
    expected = {
        "max": scores.max(),
        "min": scores.min(),
        "mean": scores.mean(),
        "first": scores[0],
        "weighted": np.average(scores, weights=weights),
    }
    assert {rule: wordkin.similarity(a, b, "wup", senses=rule) for rule in RULES} == pytest.approx(expected)
    assert wordkin.senses(a)[0].count == wordnet.lemmas(a)[0].count()


def test_threads_change_nothing(pools):
    left, right = pools.pairs(pools.common_words, 40_000)
    np.testing.assert_array_equal(wordkin.pairs(left, right, "lin", threads=1), wordkin.pairs(left, right, "lin"))
    np.testing.assert_array_equal(wordkin.matrix(left[:900], threads=1), wordkin.matrix(left[:900]))
